libptxfe_core_la_SOURCES += \
	fixes/fixes.c \
	fixes/fixes.h \
	fixes/habits.c \
	fixes/mnemonics.c \
	fixes/operands.c \
	fixes/propose.h \
	fixes/trial.c \
	fixes/trial.h

check_PROGRAMS += tests/fixes/fixes_test
