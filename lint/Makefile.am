libptxfe_core_la_SOURCES += \
	lint/address_space.c \
	lint/addresses.c \
	lint/async_fence.c \
	lint/async_hazard.c \
	lint/async_hazard.h \
	lint/async_in_flight.c \
	lint/barrier_count.c \
	lint/comparisons.c \
	lint/comparisons.h \
	lint/conditions.c \
	lint/conditions.h \
	lint/divergent_barrier.c \
	lint/function.c \
	lint/gates.c \
	lint/good_bits.c \
	lint/good_bits.h \
	lint/lint.c \
	lint/lint.h \
	lint/linter.h \
	lint/member_mask.c \
	lint/misaligned.c \
	lint/missing_result.c \
	lint/out_of_bounds.c \
	lint/questions.c \
	lint/ranges.c \
	lint/ranges.h \
	lint/trail.c \
	lint/uninitialized.c \
	lint/unset_argument.c \
	lint/unwritten.c \
	lint/unwritten.h

dist_check_SCRIPTS += tests/lint/cases.sh tests/lint/options.sh
EXTRA_DIST += $(srcdir)/tests/lint/*.cases tests/lint/plant.py
