ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -I$(builddir) -I$(builddir)/include -I$(srcdir) -I$(srcdir)/include $(JANSSON_CFLAGS)
AM_CFLAGS = -Wall -Wextra -fvisibility=hidden

# Each folder's fragment adds to these.
BUILT_SOURCES =
CLEANFILES =
MAINTAINERCLEANFILES =
EXTRA_DIST = LICENSE bootstrap
nodist_pkginclude_HEADERS =
pkginclude_HEADERS =

# The whole library with its internal names showing, for the tests.
noinst_LTLIBRARIES = libptxfe-core.la
libptxfe_core_la_SOURCES =
nodist_libptxfe_core_la_SOURCES =
libptxfe_core_la_LIBADD = $(JANSSON_LIBS)

lib_LTLIBRARIES = libptxfe.la
libptxfe_la_SOURCES =
libptxfe_la_LIBADD = libptxfe-core.la
libptxfe_la_LDFLAGS = -version-info $(LIBPTXFE_VERSION_INFO) -no-undefined

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = ptxfe.pc

include tests/Makefile.am
include include/Makefile.am
include support/Makefile.am
include isa/Makefile.am
include lexer/Makefile.am
include ast/Makefile.am
include grammar/Makefile.am
include sema/Makefile.am
include input/Makefile.am
include unparse/Makefile.am
include json/Makefile.am
include report/Makefile.am
include query/Makefile.am
include edit/Makefile.am
include analysis/Makefile.am
include views/Makefile.am
include examples/Makefile.am
include cli/Makefile.am
include tests/differential/Makefile.am
include tests/fuzz/Makefile.am
include bench/Makefile.am
