libptxfe_core_la_SOURCES += \
	views/demangle.c \
	views/demangle.h \
	views/diff.c \
	views/diff.h \
	views/diff_digest.c \
	views/diff_match.c \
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
	views/facts.c \
	views/mangled_size.c \
	views/mangled_size.h \
	views/matching.c \
	views/report.c \
	views/report.h \
	views/report_github.c \
	views/report_json.c \
	views/report_sarif.c \
	views/report_text.c \
	views/summary.c \
	views/summary.h \
	views/summary_json.c \
	views/summary_text.c \
	views/tables.c \
	views/totals.c \
	views/totals.h \
	views/usage.c

dist_check_SCRIPTS += tests/views/reports.sh
check_PROGRAMS += tests/views/views_test
tests_views_views_test_LDADD = tests/analysis/libkit.la $(LDADD)
check_PROGRAMS += tests/views/diff_test
dist_check_SCRIPTS += tests/cli/questions.sh
EXTRA_DIST += docs/diff.md
check_PROGRAMS += tests/views/totals_test
