# PTXFE_LINKER_FLAG(CONDITIONAL, NAME, FLAG)
# Sets an Automake conditional by whether a program links with FLAG.
AC_DEFUN([PTXFE_LINKER_FLAG],
[AC_MSG_CHECKING([whether the linker has $2])
ptxfe_saved_ldflags=$LDFLAGS
LDFLAGS="$LDFLAGS $3"
AC_LINK_IFELSE([AC_LANG_PROGRAM], [ptxfe_found=yes], [ptxfe_found=no])
LDFLAGS=$ptxfe_saved_ldflags
AC_MSG_RESULT([$ptxfe_found])
AM_CONDITIONAL([$1], [test "$ptxfe_found" = yes])
])
