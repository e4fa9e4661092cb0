#!/bin/sh
# --lint beside errors, choices of warnings, comments and other inputs.
. "$srcdir/tests/kit.sh"

kernel k 'bar.warp.sync 0;' >bug.ptx
gives 0 ptxfe --lint bug.ptx
holds "$errors" '^bug.ptx:6:15: warning: .*\[-Wmember-mask\]$' 1
gives 1 ptxfe --lint -Werror bug.ptx
gives 0 ptxfe --lint -Werror -Wno-member-mask bug.ptx
gives 1 ptxfe --lint -Werror -Wno-member-mask -Wmember-mask bug.ptx
gives 0 ptxfe --check -Werror -Wmember-mask bug.ptx
gives 2 ptxfe --lint -o out bug.ptx
gives 0 ptxfe --json -o bug.json bug.ptx
gives 0 ptxfe --lint --from-json bug.json
holds "$errors" 'warning: directives\[3\].body\[[0-9]\].operands\[0\]: this member mask'

# An error anywhere leaves only the check's diagnostics.
{ cat bug.ptx && echo '.entry other() { mov.u32 a, 0; }'; } >faulty.ptx
gives 1 ptxfe --lint faulty.ptx
holds "$errors" 'error:' 1
holds "$errors" 'warning:' 0
gives 0 ptxfe --lint --function=k faulty.ptx
holds "$errors" 'warning:' 1

# An unknown instruction may write any register that it names.
kernel k 'blend.b32 %r0; bar.warp.sync %r0; bar.warp.sync %r1;' >unknown.ptx
gives 0 ptxfe --lint -Wall --allow-unknown unknown.ptx
holds "$errors" 'uninitialized' 1
holds "$errors" "'%r1' is read before"

cat >gates.ptx <<'END'
.version 8.0
.target sm_80
.address_size 64
.func wide();
.func round_about() { call round_about; call wide; ret; }
.func narrow() { .reg .b64 a; .local .u32 unused; mov.b64 a, 1; ret; }
.global .u64 table[] = {wide};
.entry direct() { .reg .f32 a; .reg .f64 b; cvt.f64.f32 b, a; }
.entry recursive() { call round_about; }
.entry pointer() { .reg .b64 f; ld.global.u64 f, [table]; any: .callprototype _ (); call f, any; }
.entry clean() { call narrow; }
// ptxfe-allow: f64
.entry allowed() { call wide; }
.entry stack() { .reg .b64 a; alloca.u64 a, 16; }
.func wide() { .reg .f64 a; mov.f64 a, 1.0; ret; }
END
kernels() { sed -n "s/.*warning: kernel '\([a-z]*\)'.*/\1/p" "$errors" | tr '\n' ' ' >kernels; }
gives 1 ptxfe -Wf64 -Werror gates.ptx
gives 0 ptxfe --check -Wf64 -Werror gates.ptx
gives 0 ptxfe --lint -Wall -Werror gates.ptx
gives 0 ptxfe --lint -Wf64 gates.ptx
kernels
holds kernels '^direct recursive pointer $'
gives 0 ptxfe --lint -Wlocal-memory gates.ptx
kernels
holds kernels '^stack $'
gives 0 ptxfe --lint -Wf64 -Wlocal-memory -Werror --function=clean gates.ptx
finish
