#!/bin/sh
# Each case in tests/lint/*.cases gets just the warnings that it marks with "// expect: CODE".
#
# A case starts with a line "//// NAME", and is a module less the header below. Two words save
# space: KERNEL, with any directives after it, starts a kernel and its body; MMA(A) is a
# wgmma.mma_async that adds to %A0 to %A3, and MMA(A, OPERANDS) one that ends in other operands.
. "$srcdir/tests/kit.sh"

awk '/^\/\/\/\/ / {
        close(file)
        file = FILENAME
        sub(/.*\//, "", file)
        sub(/\.cases$/, "-" $2 ".ptx", file)
        print ".version 8.7 .target sm_90a .address_size 64 .shared .align 16 .b8 tile[256];" >file
        line = 1
        next
    }
    /^KERNEL/ {
        $0 = ".visible .entry k(.param .u64 out, .param .u32 n" (/^KERNEL,/ ? substr($0, 7) : ")" substr($0, 7)) \
            " { .reg .pred %p<8>; .reg .b16 %h<4>; .reg .b32 %r<12>; .reg .f32 %f<4>, %g<4>; .reg .b64 %rd<8>;" \
            " ld.param.u64 %rd0, [out]; cvta.to.global.u64 %rd0, %rd0; mov.u32 %r0, %tid.x; ld.param.u32 %r11, [n];"
    }
    match($0, /MMA\(.[^)]*\)/) {
        d = "%" substr($0, RSTART + 4, 1)
        rest = RLENGTH > 6 ? substr($0, RSTART + 7, RLENGTH - 8) : "%rd0, %rd0, 1, 1, 1, 0, 0"
        $0 = substr($0, 1, RSTART - 1) "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {" \
            d "0, " d "1, " d "2, " d "3}, " rest substr($0, RSTART + RLENGTH)
    }
    { print >file; line++ }
    /\/\/ expect: / { print file ":" line ": " $NF }' "$srcdir"/tests/lint/*.cases | sort >expected
holds expected ' misaligned$'

found() { sed -n 's/^\([^:]*:[0-9]*\):.* warning: .*\[-W\(.*\)\]$/\1: \2/p' "$errors" | sort; }

gives 0 ptxfe --lint -Wall ./*.ptx
found | sed 's|^\./||' >with_all
same expected with_all
cp "$errors" streamed

# --arch needs the whole tree from the start.
gives 0 ptxfe --lint -Wall --arch=sm_90a ./*.ptx
same streamed "$errors"

gives 0 ptxfe --lint ./*.ptx
found | sed 's|^\./||' >by_default
grep -Ev '(uninitialized|divergent-barrier)$' expected >always
same always by_default

gives 0 ptxfe -Wall ./*.ptx
empty "$errors"
finish
