# PTXFE_GENERATOR(VARIABLE, PROGRAM, VERSION, OUTPUT)
# Finds Flex or Bison. A release tarball ships OUTPUT, so there the program may be missing.
AC_DEFUN([PTXFE_GENERATOR],
[AC_ARG_VAR([$1], [the $2 command, needed only to build from git])
AC_PATH_PROG([$1], [$2], [false])
ptxfe_found=`$$1 --version 2>/dev/null | sed -n '1s/.* //p'`
AS_VERSION_COMPARE([${ptxfe_found:-0}], [$3],
  [AS_IF([test -f "$srcdir/$4"],
     [$1='$(error $2 $3 or later is needed to remake $4)'],
     [AC_MSG_ERROR([$2 $3 or later is needed to build from git; on Debian, install $2])])])
])
