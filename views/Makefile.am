libptxfe_core_la_SOURCES += \
	views/demangle.c \
	views/demangle.h \
	views/diff/diff.c \
	views/diff/diff.h \
	views/diff/digest.c \
	views/diff/match.c \
	views/dot.c \
	views/explain/directives.c \
	views/explain/directives.h \
	views/explain/example.c \
	views/explain/example.h \
	views/explain/explain.c \
	views/explain/forms.c \
	views/explain/forms.h \
	views/explain/page.c \
	views/explain/page.h \
	views/explain/subset.c \
	views/explain/subset.h \
	views/explain/wording.c \
	views/explain/wording.h \
	views/mangled_size.c \
	views/mangled_size.h \
	views/matching.c \
	views/report/github.c \
	views/report/json.c \
	views/report/report.c \
	views/report/report.h \
	views/report/sarif.c \
	views/report/text.c \
	views/summary/facts.c \
	views/summary/json.c \
	views/summary/summary.c \
	views/summary/summary.h \
	views/summary/tables.c \
	views/summary/text.c \
	views/summary/totals.c \
	views/summary/totals.h \
	views/summary/usage.c

dist_check_SCRIPTS += tests/views/reports.sh
check_PROGRAMS += tests/views/views_test
tests_views_views_test_LDADD = tests/analysis/libkit.la $(LDADD)
check_PROGRAMS += tests/views/diff_test
dist_check_SCRIPTS += tests/cli/questions.sh
EXTRA_DIST += docs/diff.md
check_PROGRAMS += tests/views/totals_test
