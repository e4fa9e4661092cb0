#!/bin/sh
# The jq recipes of docs/json.md.
command -v jq >/dev/null || { echo "SKIPPED: this needs jq"; exit 77; }
. "$srcdir/tests/kit.sh"

cat >in.ptx <<'PTX'
.version 8.0
.target sm_80
.func helper() { ret; }
.entry k() {
    .reg .b64 %rd<3>; .reg .b32 a, b, c, d;
    .pragma "nounroll";
    ld.global.u32 a, [%rd1];
    ld.global.v2.u32 {b, c}, [%rd1+8];
    ld.shared.u32 d, [%rd1];
}
PTX

# recipe TITLE: runs the commands below that comment, and leaves their output on one line.
recipe() {
    commands=$(sed -n "/^# $1\$/,/^\(\`\`\`\)*\$/p" "$srcdir/docs/json.md" | sed '$d')
    gives 0 eval "$commands"
    tr -s ' \n' ' ' <"$out" >result
    empty "$errors"
    tried=$((${tried:-0} + 1))
}

recipe 'The kernels'
holds result '^k $'
recipe 'How often each opcode is used'
holds result '^{ "ld": 3, "ret": 1 } $'
recipe 'The registers that loads from global memory write'
holds result '^a b c $'
recipe 'Rename a register everywhere'
holds "$out" '\[%rd2' 3
recipe 'Remove every .pragma'
holds result 'a, b, c, d; ld.global.u32'

sed -n '/^## Recipes for jq/,$p' "$srcdir/docs/json.md" >recipes
holds recipes '^# ' "$tried"
finish
