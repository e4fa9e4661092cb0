libptxfe_core_la_SOURCES += \
	lint/address_space.c \
	lint/addresses.c \
	lint/barrier_count.c \
	lint/comparisons.c \
	lint/comparisons.h \
	lint/conditions.c \
	lint/conditions.h \
	lint/function.c \
	lint/gates.c \
	lint/lint.c \
	lint/lint.h \
	lint/linter.h \
	lint/member_mask.c \
	lint/misaligned.c \
	lint/out_of_bounds.c \
	lint/questions.c \
	lint/ranges.c \
	lint/ranges.h \
	lint/trail.c
