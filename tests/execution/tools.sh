#!/bin/sh
# Instrumented kernels compute what they did, and the instruments read true.
. "$srcdir/tests/execution/kit.sh"
"$clang" -c -DCOUNTER=ptxfe_accesses "$here/watch.c" -o count.o || exit 99
"$clang" -c -DCOUNTER=lowest "$here/watch.c" -o probe.o || exit 99

for kernel in "$here"/ptx/watched-*.ptx; do
    # Five loads, two increments of odd items, and the atomic. Three increments are of the stack.
    "$builddir/examples/count_accesses" "$kernel" >counted.ptx
    gives 0 run count.o counted.ptx
    holds "$out" '^0 13 4 4 6 8 8 count 10$'

    rewrite probe "$kernel" "$here/ptx/probe-O3.ptx" >probed.ptx
    holds probed.ptx 'call.* probe' 0
    gives 0 run probe.o probed.ptx
    holds "$out" '^0 13 4 4 6 8 8 item 1$'
done

# The example in to_llvm's own page.
sed -n '/^```c$/,/^```$/{/^```/!p;}' "$srcdir/docs/to-llvm.md" >main.c
gives 0 run main.c "$srcdir/examples/saxpy.ptx"
holds "$out" '^13 26$'

# The probe above is the guide's.
sed -n '/^    extern "C" { __device__/,/^$/s/^    //p' "$srcdir/docs/transforms.md" >guide.cu
same guide.cu "$here/probe.cu"
finish
