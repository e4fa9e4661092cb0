#!/bin/sh
# Each row of instructions.txt gives its result, whether LLVM optimises it or not.
. "$srcdir/tests/execution/kit.sh"
grep '^[0-9a-f]' "$here/instructions.txt" >expected

{
    cat <<'PTX'
.version 8.8
.target sm_100
.address_size 64
.global .u32 word;
.const .u32 constants[2] = {6, 7};
.global .u64 pointer = generic(constants);
.global .align 8 .u8 packed[17] = {0, 0, 0, 0, 0, 0, 0, 0, 1,
PTX
    for zeros in '' 00 0000 000000 00000000 0000000000 000000000000; do
        echo "0xFF$zeros(generic(constants) + 4),"
    done
    echo '0xFF00000000000000(generic(constants) + 4)};
.visible .entry rows(.param .u64 results) {
.reg .b16 g, h; .reg .b32 r, t; .reg .b64 w, x, out; .reg .pred p, q;
.local .align 16 .b8 memory[16];
ld.param.u64 out, [results];'
    sed 's/^[^ ]* \(.*\)/mov.b16 h, 0; mov.b32 r, 0; mov.b64 x, 0; mov.pred p, 0; \1; \
        cvt.u64.u16 w, h; or.b64 x, x, w; cvt.u64.u32 w, r; or.b64 x, x, w; @p or.b64 x, x, 1; \
        st.global.u64 [out], x; add.u64 out, out, 8;/' expected
    echo '}'
} >rows.ptx

cat >driver.c <<C
#include <stdio.h>
void rows(unsigned long long *results);
int main(void)
{
    unsigned long long results[$(wc -l <expected)];
    rows(results);
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        printf("%llx\n", results[i]);
}
C

for optimize in -O0 -O2; do
    gives 0 run driver.c rows.ptx
    cut -d' ' -f2- expected | paste -d' ' "$out" - >found
    same expected found
done
finish
