libptxfe_core_la_SOURCES += \
	input/input.c
