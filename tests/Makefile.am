# A suite is tests/NAME_test.c, with `Suite *test_suite(void)`; tests/harness.c runs it.
check_PROGRAMS =
TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
EXTRA_PROGRAMS =
dist_check_SCRIPTS =
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
LOG_COMPILER = $(EMULATOR)
AM_TESTS_ENVIRONMENT = export srcdir=$(abs_srcdir) builddir=$(abs_builddir) \
	PTXFE=$(if $(EMULATOR),$(abs_srcdir)/tests/emulated-ptxfe,$(abs_builddir)/ptxfe) \
	EMULATOR='$(EMULATOR)' CC='$(CC)' CXX='$(CXX)' NM='$(NM)';
EXTRA_DIST += tests/emulated-ptxfe tests/kit.sh

# What every suite links, as it has no LDADD of its own.
LDADD = tests/libharness.la tests/libexercise.la tests/input/libcontainers.la \
	libptxfe-core.la $(CHECK_LIBS)
AM_DEFAULT_SOURCE_EXT = .c
check_LTLIBRARIES = tests/libharness.la tests/libexercise.la
tests_libexercise_la_SOURCES = tests/exercise.c tests/exercise.h tests/exercise_flow.c
tests_libharness_la_SOURCES = tests/harness.c tests/harness.h

if !HAVE_CHECK
tests/harness.lo: need-check
need-check:
	@echo "'make check' needs Check; on Debian, install check and run ./configure again" >&2; exit 1
endif

check_PROGRAMS += \
	tests/grammar/grammar_test \
	tests/grammar/runs_test \
	tests/input/input_test \
	tests/lexer/lexer_test \
	tests/ast/facts_test \
	tests/ast/node_test \
	tests/ast/packed_test \
	tests/support/support_test \
	tests/library/threads_test \
	tests/unparse/kept_test \
	tests/unparse/unparse_test

if HAVE_LINKER_WRAP
check_PROGRAMS += tests/library/allocation_test
endif
tests_library_allocation_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

# Locales whose decimal point is no dot. The test is skipped if they can be neither built nor found.
check_PROGRAMS += tests/library/locale_test
test_locales = tests/locales/de_DE.UTF-8 tests/locales/ps_AF.UTF-8
$(test_locales):
	@$(MKDIR_P) tests/locales
	$(AM_V_GEN)localedef -f UTF-8 -i $(basename $(@F)) $@ || { rm -rf $@; \
		echo "warning: cannot build the locale $(@F); on Debian, install locales" >&2; }
clean-local:
	rm -rf tests/locales

dist_check_SCRIPTS += tests/golden.sh
EXTRA_DIST += tests/data tests/golden

.PHONY: refresh-golden
refresh-golden: ptxfe$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) $(SHELL) $(srcdir)/tests/golden.sh --refresh

# The C blocks of the library's guide are one program, which tests/docs.sh runs.
EXTRA_PROGRAMS += tests/guide
check_DATA = tests/guide$(EXEEXT) $(test_locales)
nodist_tests_guide_SOURCES = tests/guide.c
tests_guide_LDADD = libptxfe.la
tests_guide_LDFLAGS = -no-install
CLEANFILES += tests/guide.c tests/guide$(EXEEXT)
dist_check_SCRIPTS += tests/docs.sh
tests/guide.c: $(srcdir)/docs/library.md
	$(AM_V_GEN)sed -n '/^```c$$/,/^```$$/{/^```/!p;}' $(srcdir)/docs/library.md >$@
