libptxfe_core_la_SOURCES += \
	transform/comments.c \
	transform/comments.h \
	transform/keep.c \
	transform/nearest.c \
	transform/nearest.h \
	transform/removal.c \
	transform/removal.h \
	transform/strip.c
