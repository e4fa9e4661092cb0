libptxfe_core_la_SOURCES += \
	json/format.h \
	json/text.c \
	json/text.h \
	json/write.c
