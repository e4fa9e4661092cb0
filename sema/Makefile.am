libptxfe_core_la_SOURCES += \
	sema/check.c \
	sema/checker.h \
	sema/gates.c \
	sema/names.c \
	sema/origins.c \
	sema/publish.c \
	sema/report.c \
	sema/resources.c \
	sema/statements.c \
	sema/undeclared.c \
	sema/units.c \
	sema/directives/aliases.c \
	sema/directives/bytes.c \
	sema/directives/declarations.h \
	sema/directives/dwarf.c \
	sema/directives/functions.c \
	sema/directives/header.c \
	sema/directives/initializers.c \
	sema/directives/labels.c \
	sema/directives/locations.c \
	sema/directives/pragmas.c \
	sema/directives/properties.c \
	sema/directives/qualifiers.c \
	sema/directives/sections.c \
	sema/directives/signature.c \
	sema/directives/tuning.c \
	sema/directives/variables.c \
	sema/instructions/addresses.c \
	sema/instructions/calls.c \
	sema/instructions/instruction.c \
	sema/instructions/instruction.h \
	sema/instructions/operands.c \
	sema/instructions/rules.c \
	sema/instructions/rules_general.c \
	sema/instructions/rules_memory.c \
	sema/instructions/rules_tensor.c \
	sema/instructions/vectors.c

check_PROGRAMS += \
	tests/sema/instruction_test \
	tests/sema/memory_instructions_test \
	tests/sema/sema_test \
	tests/sema/tensor_instructions_test
dist_check_SCRIPTS += tests/sema/warnings.sh
EXTRA_DIST += tests/sema/modules.cases tests/sema/rules.txt
