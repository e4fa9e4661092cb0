libptxfe_core_la_SOURCES += \
	stream/lint.c \
	stream/outline.c \
	stream/outline.h \
	stream/passes.c

check_PROGRAMS += tests/stream/stream_test
