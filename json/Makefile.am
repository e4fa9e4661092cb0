libptxfe_core_la_SOURCES += \
	json/compare.c \
	json/draft.c \
	json/format.h \
	json/path.c \
	json/path.h \
	json/read.c \
	json/reader.h \
	json/text.c \
	json/text.h \
	json/values.c \
	json/write.c
