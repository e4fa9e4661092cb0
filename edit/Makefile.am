libptxfe_core_la_SOURCES += \
	edit/draft.c \
	edit/edit.h \
	edit/instruction.c \
	edit/make.c \
	edit/names.c \
	edit/place.c
