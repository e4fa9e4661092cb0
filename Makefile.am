ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -I$(builddir) -I$(builddir)/include -I$(srcdir) -I$(srcdir)/include \
	$(JANSSON_CFLAGS) $(OPTIONAL_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -Wall -Wextra -fvisibility=hidden

# Each folder's fragment adds to these.
BUILT_SOURCES =
CLEANFILES =
MAINTAINERCLEANFILES =
EXTRA_DIST = .pre-commit-hooks.yaml LICENSE bootstrap
nodist_pkginclude_HEADERS =
pkginclude_HEADERS =

# The whole library under the names that its sources use, for the command and the tests.
noinst_LTLIBRARIES = libptxfe-core.la
libptxfe_core_la_SOURCES =
nodist_libptxfe_core_la_SOURCES =
libptxfe_core_la_LIBADD = $(JANSSON_LIBS) $(OPTIONAL_LIBS)

# Libtool compiles each file once, as position-independent code, which suits both kinds of library.
AM_LIBTOOLFLAGS = --tag=disable-static
libptxfe_la_LIBTOOLFLAGS =

lib_LTLIBRARIES = libptxfe.la
libptxfe_la_SOURCES =
libptxfe_la_DEPENDENCIES = $(installed_objects) Makefile
libptxfe_la_LIBADD = $(installed_objects) $(libptxfe_core_la_LIBADD)
libptxfe_la_LDFLAGS = -version-info $(LIBPTXFE_VERSION_INFO) -no-undefined
if HAVE_VERSION_SCRIPT
libptxfe_la_LDFLAGS += -Wl,--version-script=$(srcdir)/packaging/exports.map
endif

# A shared library hides its internal names, but a static one cannot. So that they never clash with
# a program's own, each file is compiled a second time, with ptxfe__ before them.
if STATIC_LIBRARY
installed_objects = $(libptxfe_core_la_OBJECTS:.lo=.prefixed.lo)
else
installed_objects = $(libptxfe_core_la_OBJECTS)
endif

# A new name in the list matters only to the files that use it, and those have changed anyway.
# GCC gives a function its prefix only if it is declared before it is defined.
%.prefixed.lo: %.c %.lo | prefixes.h
	$(AM_V_CC)$(LTCOMPILE) -include prefixes.h -Wno-pragmas -Werror=missing-prototypes -c -o $@ $<

# Once the command links, every name that a file uses has a definition, and so is in the list.
prefixes.h: $(srcdir)/packaging/prefixes.awk libptxfe-core.la ptxfe$(EXEEXT)
	$(AM_V_GEN)$(NM) -g .libs/libptxfe-core.a | \
		$(AWK) -f $< $(srcdir)/include/ptxfe/*.h - >$@.new && mv $@.new $@
CLEANFILES += prefixes.h

# Automake makes generated sources first only for `all`, `check` and `install`.
c_sources = $(filter %.c,$(SOURCES))
$(c_sources:.c=.$(OBJEXT)) $(c_sources:.c=.lo): | $(BUILT_SOURCES)

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = ptxfe.pc

dist_man_MANS = man/ptxfe.1 man/libptxfe.3

# These go into the tarball whole, less whatever a build has left in them.
EXTRA_DIST += CHANGELOG.md README.md docs examples packaging tests/fuzz tests/large
# The name of this folder is also that of the target that runs the benchmarks.
EXTRA_DIST += $(srcdir)/bench/*.py
dist-hook:
	chmod -R u+w $(distdir)
	cd $(distdir) && rm -rf $(noinst_PROGRAMS) $(EXTRA_PROGRAMS) $(nodist_cmake_DATA) tests/fuzz/corpus
	find $(distdir) \( -name .deps -o -name .libs -o -name .dirstamp -o -name __pycache__ -o \
		-name '*.o' -o -name '*.log' -o -name '*.trs' \) -prune -exec rm -r {} +

include tests/Makefile.am
include include/Makefile.am
include support/Makefile.am
include isa/Makefile.am
include lexer/Makefile.am
include ast/Makefile.am
include grammar/Makefile.am
include bind/Makefile.am
include sema/Makefile.am
include fixes/Makefile.am
include input/Makefile.am
include unparse/Makefile.am
include json/Makefile.am
include edit/Makefile.am
include analysis/Makefile.am
include lint/Makefile.am
include transform/Makefile.am
include views/Makefile.am
include stream/Makefile.am
include examples/Makefile.am
include cli/Makefile.am
include tests/edit/Makefile.am
include tests/execution/Makefile.am
include tests/differential/Makefile.am
include tests/fuzz/Makefile.am
include bench/Makefile.am
include python/Makefile.am
include packaging/cmake/Makefile.am
include tests/package/Makefile.am
