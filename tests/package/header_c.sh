#!/bin/sh
# Each public header compiles by itself as strict C11.
. "$srcdir/tests/kit.sh"

for header in "$srcdir"/include/ptxfe/*.h; do
    printf '%s\n' "#include <ptxfe/${header##*/}>" 'int not_empty;' >"${header##*/}.c"
done
# shellcheck disable=SC2086
gives 0 $CC -std=c11 -pedantic -Wall -Wextra -Wconversion -Wstrict-prototypes -Werror -fsyntax-only \
    -I"$srcdir/include" -I"$builddir/include" ./*.c
finish
