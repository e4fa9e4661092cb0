# PTXFE_CC_FOR_BUILD
# Chooses the compiler for the ISA generator, which runs on the build machine.
AC_DEFUN([PTXFE_CC_FOR_BUILD],
[AC_ARG_VAR([CC_FOR_BUILD], [C compiler for programs that run during the build])
AC_ARG_VAR([CFLAGS_FOR_BUILD], [flags for CC_FOR_BUILD])
AS_IF([test "$cross_compiling" = yes],
  [AC_CHECK_PROGS([CC_FOR_BUILD], [cc gcc clang])
   AS_IF([test -z "$CC_FOR_BUILD"],
     [AC_MSG_ERROR([cross-compiling needs a native C compiler too; set CC_FOR_BUILD])])],
  [: "${CC_FOR_BUILD=$CC}"])
: "${CFLAGS_FOR_BUILD=-O1}"
])
