#!/bin/sh
# The library has no way to exit, abort or print. Without optimisation even a call that can never
# happen stays in the object, so the generated scanner and parser are also compiled that way.
. "$srcdir/tests/package/kit.sh"

imports_nothing_fatal() {
    undefined_names "$1" >imported
    holds imported '^_*mem'
    grep -Ex '_*((quick_)?[eE]xit|abort|raise|assert_.*|stderrp?|perror|puts|v?printf(_chk)?)' \
        imported && fail "$1 refers to the names above"
}

imports_nothing_fatal "$builddir/.libs/libptxfe-core.a"
# shellcheck disable=SC2086
for source in lexer/scanner.c grammar/grammar.c; do
    [ -e "$builddir/$source" ] && folder=$builddir || folder=$srcdir
    gives 0 $CC -O0 -D_GNU_SOURCE -I"$builddir" -I"$builddir/include" -I"$srcdir" -I"$srcdir/include" \
        -c -o "${source#*/}.o" "$folder/$source"
    imports_nothing_fatal "${source#*/}.o"
done
finish
