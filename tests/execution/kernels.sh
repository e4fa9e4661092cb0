#!/bin/sh
# nvcc's PTX, lowered and run on the CPU, gives the results of its source compiled for the host.
. "$srcdir/tests/execution/kit.sh"

kernels=$(sed -n 's/^KERNEL(\(.*\))$/X(\1)/p' "$here/numbers.cu" "$here/programs.cu" | xargs)
"$clang" -c -DKERNELS="$kernels" -DWITH_PARAMETERS "$here/launch.c" || exit 99
"$clang" -std=c++17 -O0 -frounding-math -ffp-contract=off -fno-rtti -fno-exceptions launch.o \
    -x c++ "$here/numbers.cu" "$here/programs.cu" -lm -o host && ./host >expected || exit 99
[ "$(awk 'NF > 2 { print $1 }' expected | uniq | wc -l)" -ge 12 ] || fail "a kernel gives only zeros"

for level in O3 G; do
    set -- "$here/ptx/numbers-$level.ptx" "$here/ptx/programs-$level.ptx"
    agrees "-$level as it is" "$@"
    ptxfe --print --link "$@" >"$level.ptx" || fail "-$level: linking failed"
    agrees "-$level after link" "$level.ptx"
    agrees_after "$level.ptx" inline renumber edges blocks addresses
done
agrees_after G.ptx strip-debug dead

optimize=-O2
agrees_after O3.ptx addresses+edges+inline+dead+renumber
finish
