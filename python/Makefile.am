# The Python package. pip builds it through setup.py, which reads the lists of sources here and in
# the other fragments. `make python` builds it from this build's library, for the tests and the
# benchmarks, in build/python. No other target needs Python.
PYTHON = python3
python_include = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')

EXTRA_LTLIBRARIES = python/_core.la
python__core_la_SOURCES = \
	python/blocks.c \
	python/calls.c \
	python/code.c \
	python/convert.c \
	python/copy.c \
	python/core.h \
	python/declarations.c \
	python/diagnostics.c \
	python/errors.c \
	python/flow.c \
	python/flow.h \
	python/handle.c \
	python/hold.c \
	python/init.c \
	python/input.c \
	python/instruction.c \
	python/isa.c \
	python/loop.c \
	python/module.c \
	python/module_edit.c \
	python/node.c \
	python/node_edit.c \
	python/printing.c \
	python/search.c \
	python/symbol.c \
	python/types.c \
	python/values.c \
	python/views.c
python__core_la_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(python_include)
python__core_la_LDFLAGS = -module -shared -avoid-version -rpath $(abs_builddir)/python
python__core_la_LIBADD = libptxfe-core.la
$(python__core_la_OBJECTS): | $(BUILT_SOURCES)

python_files = python/ptxfe/__init__.py python/ptxfe/_core.pyi python/ptxfe/py.typed
staged_python = $(python_files:%=build/%) build/python/ptxfe/_core.abi3.so
CLEANFILES += python/_core.la $(staged_python)
EXTRA_DIST += $(python_files) MANIFEST.in pyproject.toml setup.py tests/python

.PHONY: python check-python
python: python/_core.la
	@$(MKDIR_P) build/python/ptxfe
	@rm -f $(staged_python)
	@cp $(python_files:%=$(srcdir)/%) build/python/ptxfe
	@cp python/.libs/_core.so build/python/ptxfe/_core.abi3.so

# A sanitizer writes its report to the descriptor, so pytest must leave that alone.
check-python: python ptxfe$(EXEEXT) tests/input/make_binary$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) PYTHONPATH=$(abs_builddir)/build/python $(PYTEST_ENVIRONMENT) \
		$(PYTHON) -B -m pytest -q -p no:cacheprovider --capture=sys $(srcdir)/tests/python $(PYTEST_FLAGS)
