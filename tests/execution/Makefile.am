# Tests that lower PTX with examples/to_llvm, and run it. They need clang 16 or later, but no CUDA.
dist_check_SCRIPTS += \
	tests/execution/instructions.sh \
	tests/execution/kernels.sh \
	tests/execution/random.sh \
	tests/execution/refusals.sh \
	tests/execution/tools.sh

EXTRA_DIST += \
	tests/execution/instructions.txt tests/execution/kit.sh tests/execution/launch.c \
	tests/execution/numbers.cu tests/execution/portable.h tests/execution/probe.cu \
	tests/execution/programs.cu tests/execution/ptx tests/execution/refresh.sh \
	tests/execution/watch.c tests/execution/watched.cu

execution_tools = tests/execution/random_program$(EXEEXT) tests/execution/rewrite$(EXEEXT)
EXTRA_PROGRAMS += tests/execution/random_program tests/execution/rewrite
check_DATA += $(execution_tools)
CLEANFILES += $(execution_tools) tests/execution/probe_guide.h
tests_execution_random_program_SOURCES = tests/execution/random_program.c tests/execution/launch.h
tests_execution_random_program_LDADD =
tests_execution_rewrite_LDADD = libptxfe.la
tests_execution_rewrite_LDFLAGS = -no-install

# The C block of the guide to probes.
$(tests_execution_rewrite_OBJECTS): tests/execution/probe_guide.h
tests/execution/probe_guide.h: $(srcdir)/docs/transforms.md
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)sed -n '/^## A probe/,/^## /{/^```c$$/,/^```$$/{/^```/!p;};}' $< >$@

.PHONY: refresh-kernels
refresh-kernels:
	$(SHELL) $(srcdir)/tests/execution/refresh.sh
