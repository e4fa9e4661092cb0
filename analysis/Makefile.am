libptxfe_core_la_SOURCES += \
	analysis/call_graph.c \
	analysis/callees.c \
	analysis/callees.h \
	analysis/cfg.c \
	analysis/cfg.h \
	analysis/dominators.c \
	analysis/dominators.h \
	analysis/flow.c \
	analysis/index.c \
	analysis/index.h \
	analysis/keep.c \
	analysis/layout.c \
	analysis/liveness.c \
	analysis/liveness.h \
	analysis/nearest.c \
	analysis/nearest.h \
	analysis/search.c \
	analysis/sets.c \
	analysis/sets.h \
	analysis/strip.c \
	analysis/tree.c \
	analysis/tree.h \
	analysis/uses.c \
	analysis/uses.h
