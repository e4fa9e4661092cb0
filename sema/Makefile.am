libptxfe_core_la_SOURCES += \
	sema/check.c \
	sema/checker.c \
	sema/checker.h \
	sema/gates.c \
	sema/gates.h \
	sema/names.c \
	sema/names.h \
	sema/origins.c \
	sema/origins.h \
	sema/publish.c \
	sema/publish.h \
	sema/report.c \
	sema/report.h \
	sema/resources.c \
	sema/resources.h \
	sema/statements.c \
	sema/statements.h \
	sema/types.h \
	sema/undeclared.c \
	sema/undeclared.h \
	sema/units.c \
	sema/units.h \
	sema/directives/aliases.c \
	sema/directives/aliases.h \
	sema/directives/architectures.c \
	sema/directives/architectures.h \
	sema/directives/bytes.c \
	sema/directives/bytes.h \
	sema/directives/dwarf.c \
	sema/directives/dwarf.h \
	sema/directives/functions.c \
	sema/directives/functions.h \
	sema/directives/header.c \
	sema/directives/header.h \
	sema/directives/initializers.c \
	sema/directives/initializers.h \
	sema/directives/labels.c \
	sema/directives/labels.h \
	sema/directives/locations.c \
	sema/directives/locations.h \
	sema/directives/pragmas.c \
	sema/directives/pragmas.h \
	sema/directives/properties.c \
	sema/directives/properties.h \
	sema/directives/qualifiers.c \
	sema/directives/qualifiers.h \
	sema/directives/sections.c \
	sema/directives/sections.h \
	sema/directives/signature.c \
	sema/directives/signature.h \
	sema/directives/tuning.c \
	sema/directives/tuning.h \
	sema/directives/variables.c \
	sema/directives/variables.h \
	sema/instructions/addresses.c \
	sema/instructions/addresses.h \
	sema/instructions/calls.c \
	sema/instructions/calls.h \
	sema/instructions/instruction.c \
	sema/instructions/instruction.h \
	sema/instructions/operands.c \
	sema/instructions/operands.h \
	sema/instructions/rules.c \
	sema/instructions/rules.h \
	sema/instructions/rules_general.c \
	sema/instructions/rules_memory.c \
	sema/instructions/rules_tensor.c \
	sema/instructions/vectors.c \
	sema/instructions/vectors.h

check_PROGRAMS += \
	tests/sema/instruction_test \
	tests/sema/memory_instructions_test \
	tests/sema/sema_test \
	tests/sema/tensor_instructions_test
dist_check_SCRIPTS += tests/sema/warnings.sh
EXTRA_DIST += tests/sema/modules.cases tests/sema/rules.txt
