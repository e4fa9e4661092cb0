#!/bin/sh
# The headers, the library and the Debian packages all name the same release.
. "$srcdir/tests/kit.sh"

printf '%s\n' '#include <ptxfe/ptxfe.h>' \
    'release PTXFE_VERSION_MAJOR PTXFE_VERSION_MINOR PTXFE_VERSION_PATCH' >macros.c
# shellcheck disable=SC2086
gives 0 $CC -E -P -I"$srcdir/include" -I"$builddir/include" macros.c
version=$(awk '$1 == "release" { print $2 "." $3 "." $4 }' "$out")

gives 0 ptxfe --version
holds "$out" "^ptxfe $version\$"
head -n 1 "$srcdir/packaging/debian/changelog" >debian
holds debian "^ptxfe ($version) "
holds "$srcdir/CHANGELOG.md" "^## $version\$"
finish
