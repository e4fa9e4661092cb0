libptxfe_core_la_SOURCES += \
	transform/address.c \
	transform/comments.c \
	transform/comments.h \
	transform/debug_data.c \
	transform/debug_data.h \
	transform/inline/channels.c \
	transform/inline/expand.c \
	transform/inline/inline.c \
	transform/inline/inliner.h \
	transform/inline/names.c \
	transform/inline/recursion.c \
	transform/inline/survey.c \
	transform/keep.c \
	transform/link/header.c \
	transform/link/link.c \
	transform/link/linker.h \
	transform/link/symbols.c \
	transform/nearest.c \
	transform/nearest.h \
	transform/plan.c \
	transform/plan.h \
	transform/removal.c \
	transform/removal.h \
	transform/renumber.c \
	transform/source_comments.c \
	transform/split.c \
	transform/strip.c \
	transform/synthesis.c \
	transform/synthesis.h

check_PROGRAMS += tests/transform/lowering_test
tests_transform_lowering_test_LDADD = tests/analysis/libkit.la $(LDADD)

check_PROGRAMS += tests/transform/transform_test
tests_transform_transform_test_LDADD = tests/analysis/libkit.la $(LDADD)

if HAVE_LINKER_WRAP
check_PROGRAMS += tests/transform/allocation_test
endif
tests_transform_allocation_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=realloc

dist_check_SCRIPTS += tests/transform/command.sh
EXTRA_DIST += docs/transforms.md
