libptxfe_core_la_SOURCES += \
	input/foreign.c \
	input/foreign.h \
	input/input.c \
	input/input.h \
	input/listing.c \
	input/listing.h \
	input/modules.c
