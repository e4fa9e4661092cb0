# PTXFE_PARTIAL_LINK
# Finds what it takes to join objects into one and make its hidden symbols local.
AC_DEFUN([PTXFE_PARTIAL_LINK],
[AC_ARG_VAR([OBJCOPY], [the objcopy command])
AC_CHECK_TOOLS([OBJCOPY], [objcopy llvm-objcopy])
AS_IF([test -z "$OBJCOPY"], [AC_MSG_ERROR([objcopy is needed; on Debian, install binutils])])
PARTIAL_LINK_FLAGS='-r -nostdlib'
# Under -flto, GCC would keep its intermediate code, whose symbols objcopy cannot change.
AS_IF([$CC -flinker-output=nolto-rel -E - </dev/null >/dev/null 2>&1],
  [AS_VAR_APPEND([PARTIAL_LINK_FLAGS], [' -flinker-output=nolto-rel'])])
AC_SUBST([PARTIAL_LINK_FLAGS])
])
