#!/bin/sh
# The header compiles as C++17, every function keeps its C name, and user.cpp needs no casts.
. "$srcdir/tests/package/kit.sh"
$CXX --version >/dev/null 2>&1 || exit 77
list=$srcdir/tests/package/exports.txt

{
    echo '#include <ptxfe/ptxfe.h>'
    sed 's/.*/auto address_of_& = &;/' "$list"
} >names.cpp
# shellcheck disable=SC2086
gives 0 $CXX -std=c++17 -pedantic -Wall -Wextra -Wcast-qual -Wold-style-cast -Wshadow -Werror \
    -I"$srcdir/include" -I"$builddir/include" -c names.cpp "$srcdir/tests/package/user.cpp"
undefined_names names.o | grep ptxfe >wanted
same "$list" wanted
finish
