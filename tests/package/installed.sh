#!/bin/sh
# installed.sh PREFIX BINDIR LIBDIR: uses an installed ptxfe as its users do, through pkg-config and
# through CMake. `make installcheck` runs it.
. "$srcdir/tests/package/kit.sh"
prefix=$1 PTXFE=$2/ptxfe libdir=$3
export PKG_CONFIG_PATH="$libdir/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
example=$srcdir/examples/emit_saxpy.c
describe_libraries "$builddir/libptxfe.la"

emits_saxpy() {
    gives 0 "$@"
    cp "$out" saxpy.ptx
    gives 0 ptxfe --dump-ast saxpy.ptx
    holds "$out" 'instruction fma' 1
}

# shellcheck disable=SC2046,SC2086
if [ -n "$dlname" ]; then
    gives 0 $CC -o shared "$example" $($PKG_CONFIG --cflags --libs ptxfe) -Wl,-rpath,"$libdir"
    emits_saxpy ./shared
fi
# shellcheck disable=SC2046,SC2086
if [ -n "$old_library" ]; then
    gives 0 $CC -o static "$example" $($PKG_CONFIG --cflags ptxfe) "$libdir/$old_library" \
        $($PKG_CONFIG --static --libs ptxfe | sed 's/-lptxfe//')
    emits_saxpy ./static
fi

command -v cmake >/dev/null || { echo "CMake is not here, so its package is not tested" && finish; }

unset MAKEFLAGS # a silent make would hide the commands

# builds_with_cmake PREFIX FOLDER OPTION...
builds_with_cmake() {
    from=$1 folder=$2
    shift 2
    gives 0 cmake -S "$srcdir/tests/package" -B "$folder" -DCMAKE_PREFIX_PATH="$from" "$@"
    gives 0 cmake --build "$folder" --verbose
    holds "$out" "$from.*/include"
    emits_saxpy "$folder/emit_saxpy"
    if $CXX --version >/dev/null 2>&1; then
        gives 0 "$folder/user"
        holds "$out" 'sub.s32 *%count, %count, -1;' 1
    fi
    undefined_names "$folder/emit_saxpy" >imported
}

if [ -n "$dlname" ]; then
    builds_with_cmake "$prefix" cmake-shared
    holds imported '^ptxfe_print$'
fi

# A copy of the package works from its new place.
mkdir -p "moved${libdir#"$prefix"}/cmake" moved/include
cp -R "$libdir"/libptxfe.* "moved${libdir#"$prefix"}"
cp -R "$libdir/cmake/ptxfe" "moved${libdir#"$prefix"}/cmake"
cp -R "$prefix/include/ptxfe" moved/include
builds_with_cmake "$PWD/moved" cmake-moved ${old_library:+-Dptxfe_USE_STATIC_LIBS=ON}
[ -z "$old_library" ] || holds imported '^ptxfe_' 0

# asking_for STATUS VERSION
asking_for() {
    rm -rf asking && mkdir asking
    printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(asking NONE)' \
        "find_package(ptxfe $2 REQUIRED PATHS \"$libdir/cmake\" NO_DEFAULT_PATH)" \
        'find_package(ptxfe REQUIRED)' >asking/CMakeLists.txt
    gives "$1" cmake -S asking -B asking/build
}
version=$($PKG_CONFIG --modversion ptxfe)
asking_for 0 "$version EXACT"
asking_for 0 "${version%%.*}"
asking_for 1 "${version%%.*}.99"
asking_for 1 99
finish
