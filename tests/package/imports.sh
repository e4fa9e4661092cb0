#!/bin/sh
# The library has no way to exit, abort or print. Without optimisation even a call that can never
# happen stays in the object, so the generated scanner and parser are also compiled that way.
. "$srcdir/tests/kit.sh"

# shellcheck disable=SC2086
imports_nothing_fatal() {
    gives 0 $NM --undefined-only "$1"
    holds "$out" ' mem[a-z]*$'
    grep -Ew '(_|quick_)?[eE]xit|abort|raise|__assert_fail|stderr|perror|puts|(__)?v?printf(_chk)?' \
        "$out" && fail "$1 refers to the names above"
}

imports_nothing_fatal "$builddir/libptxfe-sealed.o"
# shellcheck disable=SC2086
for source in lexer/scanner.c grammar/grammar.c; do
    [ -e "$builddir/$source" ] && folder=$builddir || folder=$srcdir
    gives 0 $CC -O0 -D_GNU_SOURCE -I"$builddir" -I"$builddir/include" -I"$srcdir" -I"$srcdir/include" \
        -c -o "${source#*/}.o" "$folder/$source"
    imports_nothing_fatal "${source#*/}.o"
done
finish
