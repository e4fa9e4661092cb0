libptxfe_core_la_SOURCES += \
	report/report.c
