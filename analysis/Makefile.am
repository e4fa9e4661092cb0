libptxfe_core_la_SOURCES += \
	analysis/accesses.c \
	analysis/accesses.h \
	analysis/call_graph.c \
	analysis/call_sites.c \
	analysis/call_sites.h \
	analysis/callees.c \
	analysis/callees.h \
	analysis/cfg.c \
	analysis/cfg.h \
	analysis/dominators.c \
	analysis/dominators.h \
	analysis/flow.c \
	analysis/initial_bytes.c \
	analysis/layout.c \
	analysis/layout.h \
	analysis/liveness.c \
	analysis/liveness.h \
	analysis/pending.c \
	analysis/pending.h \
	analysis/search.c \
	analysis/sets.c \
	analysis/sets.h \
	analysis/types.c \
	analysis/types.h \
	analysis/uses.c \
	analysis/uses.h

check_LTLIBRARIES += tests/analysis/libkit.la
tests_analysis_libkit_la_SOURCES = tests/analysis/kit.c tests/analysis/kit.h

check_PROGRAMS += \
	tests/analysis/flow_test \
	tests/analysis/giant_test \
	tests/analysis/module_test \
	tests/analysis/random_test
tests_analysis_flow_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_giant_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_module_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_random_test_LDADD = tests/analysis/libkit.la $(LDADD)

EXTRA_DIST += docs/analysis.md docs/cfg.png docs/facts.md
