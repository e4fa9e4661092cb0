# BENCH_FLAGS takes modules to time, --ptxas=PATH and --peer=COMMAND; see bench/run.py --help.
EXTRA_PROGRAMS += bench/library bench/edits
CLEANFILES += bench/library bench/edits
bench_edits_LDADD = libptxfe-core.la
bench_library_LDADD = libptxfe-core.la
EXTRA_PROGRAMS += bench/analyses
CLEANFILES += bench/analyses
bench_analyses_LDADD = libptxfe-core.la

EXTRA_PROGRAMS += bench/transforms
CLEANFILES += bench/transforms
bench_transforms_LDADD = libptxfe-core.la

.PHONY: bench bench-python check-large
bench: ptxfe$(EXEEXT) bench/library$(EXEEXT) bench/edits$(EXEEXT) bench/transforms$(EXEEXT) \
		bench/analyses$(EXEEXT)
	python3 -B $(srcdir)/bench/run.py ./ptxfe bench/library bench/edits $(BENCH_FLAGS)
	bench/transforms
	bench/analyses
	$(MAKE) $(AM_MAKEFLAGS) bench-python

# PYTHON_BENCH_FLAGS takes modules to time.
bench-python: ptxfe$(EXEEXT) python
	PYTHONPATH=build/python $(PYTHON) -B $(srcdir)/bench/package.py ./ptxfe $(PYTHON_BENCH_FLAGS)

# LARGE_FLAGS=--growth also measures how time and memory grow.
check-large: ptxfe$(EXEEXT)
	PYTHONPATH=$(srcdir)/bench python3 -B $(srcdir)/tests/large/linear.py ./ptxfe $(LARGE_FLAGS)
