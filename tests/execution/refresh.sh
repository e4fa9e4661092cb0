#!/bin/sh
# Compiles the kernels with nvcc, and writes their PTX into ptx/ beside this script.
set -eu
cd "$(dirname "$0")"

# DWARF is most of what -G writes, and it holds paths of this machine. Line information stays.
without_dwarf() {
    sed -e '/^[[:space:]]*\.section[[:space:]]*\.debug_/,/^[[:space:]]*}/d' \
        -e '/^\.target/s/, debug//' -e '/^[[:space:]]*\.file/s|"[^"]*/|"|' -e '/^[[:space:]]*$/d'
}

compile() {
    name=$1 level=$2
    shift 2
    nvcc -ptx "-$level" "$@" "$name.cu" -o "ptx/$name.new"
    without_dwarf <"ptx/$name.new" >"ptx/$name-$level.ptx"
    rm "ptx/$name.new"
}

# From sm_100 on, nvcc has another code generator.
compile numbers O3 -arch=sm_100
compile numbers G -arch=sm_75
compile programs O3 -arch=sm_75
compile programs G -arch=sm_100
compile watched O3 -arch=sm_80
compile watched G -arch=sm_80
compile probe O3 -arch=sm_80 -rdc=true
