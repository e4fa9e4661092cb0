libptxfe_core_la_SOURCES += \
	transform/comments.c \
	transform/comments.h \
	transform/keep.c \
	transform/nearest.c \
	transform/nearest.h \
	transform/removal.c \
	transform/removal.h \
	transform/source_comments.c \
	transform/strip.c

check_PROGRAMS += tests/transform/lowering_test
tests_transform_lowering_test_LDADD = tests/analysis/libkit.la $(LDADD)
EXTRA_DIST += docs/transforms.md
