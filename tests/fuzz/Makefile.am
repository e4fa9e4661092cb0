# `make fuzz` runs each target for FUZZ_SECONDS. It needs a build configured by
# tests/fuzz/configure.sh. What it learns stays in tests/fuzz/corpus for the next run.
FUZZ_SECONDS = 30
FUZZ_SEED = 1
fuzz_targets = tests/fuzz/text tests/fuzz/json tests/fuzz/binary

EXTRA_PROGRAMS += $(fuzz_targets)
CLEANFILES += $(fuzz_targets)
tests_fuzz_text_SOURCES = tests/fuzz/text.c
tests_fuzz_text_LDADD = tests/libexercise.la libptxfe-core.la
tests_fuzz_text_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_json_SOURCES = tests/fuzz/json.c
tests_fuzz_json_LDADD = tests/libexercise.la libptxfe-core.la
tests_fuzz_json_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_binary_SOURCES = tests/fuzz/binary.c
tests_fuzz_binary_LDADD = tests/libexercise.la libptxfe-core.la
tests_fuzz_binary_LDFLAGS = -fsanitize=fuzzer

.PHONY: fuzz fuzz-text fuzz-json fuzz-binary fuzz-seeds
fuzz: fuzz-text fuzz-json fuzz-binary

fuzz-seeds: ptxfe$(EXEEXT) tests/input/make_binary$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) $(SHELL) $(srcdir)/tests/fuzz/seed.sh tests/fuzz/corpus

fuzz-text fuzz-json fuzz-binary: $(fuzz_targets) fuzz-seeds
	tests/fuzz/$(@:fuzz-%=%) -seed=$(FUZZ_SEED) -max_total_time=$(FUZZ_SECONDS) -timeout=60 \
		-max_len=8192 -print_final_stats=1 tests/fuzz/corpus/$(@:fuzz-%=%)
