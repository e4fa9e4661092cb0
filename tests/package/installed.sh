#!/bin/sh
# installed.sh BINDIR LIBDIR: uses an installed ptxfe as its users do. `make installcheck` runs it.
. "$srcdir/tests/kit.sh"
PTXFE=$1/ptxfe libdir=$2
export PKG_CONFIG_PATH="$libdir/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
example=$srcdir/examples/emit_saxpy.c

emits_saxpy() {
    gives 0 "$@"
    cp "$out" saxpy.ptx
    gives 0 ptxfe --dump-ast saxpy.ptx
    holds "$out" 'instruction fma' 1
}

# shellcheck disable=SC2046,SC2086
if [ -e "$libdir/libptxfe.so" ]; then
    gives 0 $CC -o shared "$example" $($PKG_CONFIG --cflags --libs ptxfe)
    emits_saxpy env LD_LIBRARY_PATH="$libdir" ./shared
fi
# shellcheck disable=SC2046,SC2086
if [ -e "$libdir/libptxfe.a" ]; then
    gives 0 $CC -o static "$example" $($PKG_CONFIG --cflags ptxfe) \
        $($PKG_CONFIG --static --libs ptxfe | sed 's/-lptxfe/-l:libptxfe.a/')
    emits_saxpy ./static
fi
[ -e saxpy.ptx ] || fail "$libdir has neither library"

if [ -e "$libdir/libptxfe.so" ] && command -v cmake >/dev/null; then
    gives 0 cmake -S "$srcdir/tests/package" -B cmake
    gives 0 cmake --build cmake
    emits_saxpy cmake/emit_saxpy
fi
finish
