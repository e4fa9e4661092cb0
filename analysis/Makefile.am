libptxfe_core_la_SOURCES += \
	analysis/accesses.c \
	analysis/accesses.h \
	analysis/ask_control.c \
	analysis/ask_registers.c \
	analysis/ask_values.c \
	analysis/block_uniformity.c \
	analysis/call_graph.c \
	analysis/call_sites.c \
	analysis/call_sites.h \
	analysis/callees.c \
	analysis/callees.h \
	analysis/cfg.c \
	analysis/cfg.h \
	analysis/crossings.c \
	analysis/crossings.h \
	analysis/dead.c \
	analysis/dominators.c \
	analysis/dominators.h \
	analysis/flow.c \
	analysis/flow.h \
	analysis/frontiers.c \
	analysis/initial_bytes.c \
	analysis/joins.c \
	analysis/joins.h \
	analysis/layout.c \
	analysis/layout.h \
	analysis/liveness.c \
	analysis/liveness.h \
	analysis/loops.c \
	analysis/loops.h \
	analysis/origin.c \
	analysis/origin.h \
	analysis/origins.c \
	analysis/pending.c \
	analysis/pending.h \
	analysis/search.c \
	analysis/sets.c \
	analysis/sets.h \
	analysis/ssa.h \
	analysis/ssa_link.c \
	analysis/ssa_list.c \
	analysis/tree.c \
	analysis/tree.h \
	analysis/types.c \
	analysis/types.h \
	analysis/uniformity.c \
	analysis/uniformity.h \
	analysis/uses.c \
	analysis/uses.h

check_LTLIBRARIES += tests/analysis/libkit.la
tests_analysis_libkit_la_SOURCES = \
	tests/analysis/kit.c \
	tests/analysis/kit.h \
	tests/analysis/random_function.c \
	tests/analysis/random_function.h

check_PROGRAMS += \
	tests/analysis/flow_test \
	tests/analysis/giant_test \
	tests/analysis/lock_step_test \
	tests/analysis/module_test \
	tests/analysis/random_test \
	tests/analysis/sets_test \
	tests/analysis/values_test
tests_analysis_flow_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_giant_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_lock_step_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_module_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_random_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_sets_test_LDADD = tests/analysis/libkit.la $(LDADD)
tests_analysis_values_test_LDADD = tests/analysis/libkit.la $(LDADD)

EXTRA_DIST += docs/analysis.md docs/cfg.png docs/facts.md
