# PTXFE_OPTIONAL_LIBRARY(VARIABLE, PACKAGE, PURPOSE)
# Adds PACKAGE to OPTIONAL_PACKAGES, OPTIONAL_CFLAGS and OPTIONAL_LIBS, or else defines
# WITHOUT_VARIABLE. --with-PACKAGE insists on it, and --without-PACKAGE leaves it out.
AC_DEFUN([PTXFE_OPTIONAL_LIBRARY],
[AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [do not read $3])])
ptxfe_found=no
AS_IF([test "$with_$2" != no], [PKG_CHECK_MODULES([$1], [$2], [ptxfe_found=yes], [:])])
AS_IF([test "$ptxfe_found" = yes],
  [AS_VAR_APPEND([OPTIONAL_PACKAGES], [" $2"])
   AS_VAR_APPEND([OPTIONAL_CFLAGS], [" $$1_CFLAGS"])
   AS_VAR_APPEND([OPTIONAL_LIBS], [" $$1_LIBS"])],
  [AC_DEFINE([WITHOUT_$1])
   AS_CASE([$with_$2],
     [yes], [AC_MSG_ERROR([$2 was not found; on Debian, install $2-dev])],
     [no], [],
     [AC_MSG_WARN([$2 was not found, so ptxfe will not read $3; on Debian, install $2-dev])])])
AC_SUBST([OPTIONAL_PACKAGES])
AC_SUBST([OPTIONAL_CFLAGS])
AC_SUBST([OPTIONAL_LIBS])
])
