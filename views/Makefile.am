libptxfe_core_la_SOURCES += \
	views/demangle.c \
	views/demangle.h \
	views/dot.c \
	views/facts.c \
	views/mangled_size.c \
	views/mangled_size.h \
	views/report.c \
	views/summary.c \
	views/summary.h \
	views/summary_json.c \
	views/summary_text.c \
	views/tables.c

check_PROGRAMS += tests/views/views_test
tests_views_views_test_LDADD = tests/analysis/libkit.la $(LDADD)
