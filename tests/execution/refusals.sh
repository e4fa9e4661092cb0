#!/bin/sh
# What to_llvm cannot lower, it refuses by name and place, and it prints no IR. This needs no clang.
. "$srcdir/tests/kit.sh"

# shellcheck disable=SC2086
to_llvm() { $EMULATOR "$builddir/examples/to_llvm" "$@"; }

# refused NAME STATEMENTS
refused() {
    kernel k ".reg .b16 h; .reg .b64 a; .reg .pred p, q; $2" >in.ptx
    gives 1 to_llvm in.ptx
    holds "$errors" "^in.ptx:6:[0-9]*: error: to_llvm cannot lower '$1'" 1
    empty "$out"
}

refused '.shared tile' '.shared .b8 tile[8];'
refused '.reg v' '.reg .v2 .b32 v; mov.b32 v.x, 1;'
refused ld.shared.u32 'ld.shared.u32 %r1, [a];'
refused cvta.shared.u64 'cvta.shared.u64 a, a;'
refused bar.sync 'bar.sync 0;'
refused shfl.sync.up.b32 'shfl.sync.up.b32 %r1, %r1, 1, 0, -1;'
refused add.f16 'add.f16 h, h, h;'
refused cvt.rn.bf16.f32 'cvt.rn.bf16.f32 h, %r1;'
refused prmt.b32.f4e 'prmt.b32.f4e %r1, %r1, %r1, %r1;'
refused setp.eq.s32 'setp.eq.s32 p|q, %r1, 0;'
refused ld.local.u32 'ld.local.u32 %r1, [%r0];'
refused %clock64 'mov.u64 a, %clock64;'

kernel k 'call elsewhere;' | sed '3s/$/ .extern .func elsewhere();/' >in.ptx
gives 1 to_llvm in.ptx
holds "$errors" "cannot lower 'elsewhere'"

kernel k 'mov.b32 %r1, nowhere;' >in.ptx
gives 1 to_llvm in.ptx
holds "$errors" "error: .*'nowhere'"
gives 2 to_llvm missing.ptx
gives 2 to_llvm

# Only the special registers that are read are declared, each once.
kernel k 'mov.u32 %r0, %tid.y; mov.u32 %r1, %tid.y; mov.u32 %r1, %laneid;' >in.ptx
gives 0 to_llvm in.ptx
holds "$out" '^@ptx_' 2
holds "$out" '^@ptx_\(tid_y\|laneid\) = external global i32$' 2
finish
