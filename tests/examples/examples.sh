#!/bin/sh
# The examples do what they say, and write valid PTX. analysis/remove_dead.sh tests the last in depth.
. "$srcdir/tests/kit.sh"
saxpy=$srcdir/examples/saxpy.ptx

example() {
    name=$1
    shift
    # shellcheck disable=SC2086
    gives 0 $EMULATOR "$builddir/examples/$name" "$@"
    empty "$errors"
    cp "$out" result.ptx
    gives 0 ptxfe --check -Werror result.ptx
}

# Two loads and a store get a count just before them, and nothing else changes.
example count_accesses "$saxpy"
holds result.ptx '^\.visible \.global \.u64 ptxfe_accesses;' 1
holds result.ptx 'red\.global\.add\.u64.*\[ptxfe_accesses\], 1;' 3
sed -n '/red\.global/{n;p;}' result.ptx >counted
holds counted 'ld\.global' 2
holds counted 'st\.global' 1
ptxfe --print "$saxpy" | grep . >expected
grep -v ptxfe_accesses result.ptx | grep . >found
same expected found

kernel guarded '.reg .pred p; .reg .b64 a; @!p ld.global.b32 %r1, [a]; ld.shared.b32 %r1, [a];' >in.ptx
example count_accesses in.ptx
holds result.ptx 'red\.global' 1
holds result.ptx '@!p[[:space:]]*red\.global' 1

kernel copies '.reg .b64 a; cp.async.ca.shared.global [%r1], [a], 16; atom.global.add.u32 %r1, [a], 1;
    st.u32 [a], %r1; prefetch.global.L2 [a];' >in.ptx
example count_accesses in.ptx
holds result.ptx 'red\.global.*, 1;' 2
holds result.ptx 'isspacep\.global.*, a;' 1
holds result.ptx 'red\.global\.add' 3

example emit_saxpy
gives 0 ptxfe --summary result.ptx
holds "$out" '^visible entry saxpy$'
holds "$out" ' 16 *8 *8 *\.param \.u64 y$'
holds result.ptx 'ld\.global\.f32' 2
holds result.ptx 'fma\.rn\.f32' 1
holds result.ptx 'st\.global\.f32' 1

# Without its store, all of saxpy's arithmetic is dead.
grep -v 'st\.global' "$saxpy" >in.ptx
example remove_dead in.ptx
holds result.ptx 'fma' 0
holds result.ptx 'cvta' 0
holds result.ptx 'setp' 1
finish
