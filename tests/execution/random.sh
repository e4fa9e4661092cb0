#!/bin/sh
# Random programs give the results of the same programs in C, before and after each transform.
# EXECUTION_SEEDS="1 2 3" runs others.
. "$srcdir/tests/execution/kit.sh"
generate() { "$builddir/tests/execution/random_program" "$@" || exit 99; }

for seed in ${EXECUTION_SEEDS:-1}; do
    for part in whole first second; do
        generate "$seed" $part >"$part-$seed.ptx"
    done
    generate "$seed" c >twin.c
    kernels=$(sed -n 's/^void \(kernel[0-9]*\).*/X(\1)/p' twin.c | xargs)
    [ -f launch.o ] || "$clang" -c -DKERNELS="$kernels" "$here/launch.c"
    "$clang" -w -I"$here" launch.o twin.c -o host && ./host >expected || exit 99
    holds expected '^kernel.* out\[0\]='

    agrees "seed $seed as it is" "whole-$seed.ptx"
    ptxfe --print --link "first-$seed.ptx" "second-$seed.ptx" >linked.ptx || fail "$seed: linking failed"
    agrees "seed $seed after link" linked.ptx
    agrees_after "whole-$seed.ptx" inline renumber strip-debug edges blocks addresses dead \
        addresses+edges+inline+dead+renumber
done
finish
