#!/bin/sh
# The header compiles as C++17, and every function keeps its C name.
. "$srcdir/tests/package/kit.sh"
$CXX --version >/dev/null 2>&1 || exit 77
list=$srcdir/tests/package/exports.txt

{
    echo '#include <ptxfe/ptxfe.h>'
    sed 's/.*/auto address_of_& = &;/' "$list"
} >user.cpp
# shellcheck disable=SC2086
gives 0 $CXX -std=c++17 -pedantic -Wall -Wextra -Werror -I"$srcdir/include" -I"$builddir/include" \
    -c user.cpp
undefined_names user.o | grep ptxfe >wanted
same "$list" wanted
finish
