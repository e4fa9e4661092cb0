AC_PREREQ([2.71])
AC_INIT([ptxfe], [0.2.0])
AC_CONFIG_SRCDIR([grammar/grammar.y])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# Libtool's current:revision:age. Raise it with every release that changes the library.
AC_SUBST([LIBPTXFE_VERSION_INFO], [1:0:1])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT
AM_CONDITIONAL([STATIC_LIBRARY], [test "$enable_static" = yes])
AC_CHECK_TOOL([CXX], [c++], [false])
AC_ARG_VAR([CXX], [C++ compiler, only to test the headers])
AC_ARG_VAR([EMULATOR], [runs the tests of a cross-build, such as qemu-aarch64])

PTXFE_CC_FOR_BUILD
PTXFE_GENERATOR([FLEX], [flex], [2.6], [lexer/scanner.c])
PTXFE_GENERATOR([BISON], [bison], [3.8], [grammar/grammar.c])

AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.14], [],
  [AC_MSG_ERROR([Jansson 2.14 or later is needed; on Debian, install libjansson-dev])])
PTXFE_OPTIONAL_LIBRARY([LIBELF], [libelf], [ELF files and static archives])
PTXFE_OPTIONAL_LIBRARY([LIBZSTD], [libzstd], [PTX that is compressed with zstd])
PTXFE_OPTIONAL_LIBRARY([LIBLZ4], [liblz4], [PTX that is compressed with LZ4])
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

# Apple's linker has neither. Only the tests that make allocations fail need --wrap.
PTXFE_LINKER_FLAG([HAVE_VERSION_SCRIPT], [--version-script],
  [-Wl,--version-script=$srcdir/packaging/exports.map])
PTXFE_LINKER_FLAG([HAVE_LINKER_WRAP], [--wrap], [-Wl,--wrap=nothing])

AC_CONFIG_FILES([Makefile ptxfe.pc])
AC_OUTPUT

AS_IF([test "$have_check" = no],
  [AC_MSG_WARN([Check 0.15 or later was not found. Only 'make check' needs it; on Debian, install check])])
