libptxfe_core_la_SOURCES += \
	sema/aliases.c \
	sema/bytes.c \
	sema/calls.c \
	sema/check.c \
	sema/checker.h \
	sema/declarations.h \
	sema/dwarf.c \
	sema/functions.c \
	sema/header.c \
	sema/initializers.c \
	sema/labels.c \
	sema/locations.c \
	sema/names.c \
	sema/origins.c \
	sema/pragmas.c \
	sema/properties.c \
	sema/publish.c \
	sema/qualifiers.c \
	sema/report.c \
	sema/resources.c \
	sema/sections.c \
	sema/signature.c \
	sema/statements.c \
	sema/tuning.c \
	sema/undeclared.c \
	sema/units.c \
	sema/variables.c

include sema/instructions.am

check_PROGRAMS += tests/sema_test
EXTRA_DIST += tests/sema
