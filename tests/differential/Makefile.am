# docs/conformance.md describes these tests.
check_PROGRAMS += tests/differential/forms_test tests/differential/verdicts_test
tests_differential_forms_test_SOURCES = tests/differential/forms_test.c \
	tests/differential/instances.c tests/differential/instances.h

EXTRA_PROGRAMS += tests/differential/generate
CLEANFILES += tests/differential/generate$(EXEEXT) check-ptxas.tsv
tests_differential_generate_SOURCES = tests/differential/generate.c \
	tests/differential/instances.c tests/differential/instances.h
tests_differential_generate_LDADD = libptxfe-core.la

EXTRA_DIST += tests/differential/cases.py tests/differential/compare.py \
	tests/differential/judges.py tests/differential/frame.ptx tests/differential/instructions.tsv \
	tests/differential/fixes.py tests/differential/intended.tsv

PTXAS ?= ptxas
SEED = 1
CASES = 5000
ONLY = .
EXAMPLES = 0

# $(value) keeps make from expanding a $ in the regular expression.
.PHONY: check-ptxas
check-ptxas: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) ptxfe$(EXEEXT) tests/differential/generate$(EXEEXT)
	python3 -B $(srcdir)/tests/differential/compare.py --generate=tests/differential/generate$(EXEEXT) \
		--ptxfe=ptxfe$(EXEEXT) --ptxas='$(PTXAS)' --seed='$(SEED)' --cases='$(CASES)' \
		--only='$(value ONLY)' --log=check-ptxas.tsv

.PHONY: check-fixes
check-fixes: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) ptxfe$(EXEEXT) tests/differential/generate$(EXEEXT)
	python3 -B $(srcdir)/tests/differential/fixes.py --generate=tests/differential/generate$(EXEEXT) \
		--ptxfe=ptxfe$(EXEEXT) --ptxas='$(PTXAS)' --seed='$(SEED)' --cases='$(CASES)' \
		--only='$(value ONLY)' --examples='$(EXAMPLES)'
