#!/bin/sh
# Fills a folder in DIRECTORY for each fuzzer with its first inputs, made from the tests' own.
set -eu
mkdir -p "$1/text" "$1/json" "$1/binary"
for module in "$srcdir"/tests/golden/*/*.ptx "$srcdir"/tests/data/*.ptx "$srcdir"/examples/*.ptx; do
    folder=${module%/*}
    cp -f "$module" "$1/text/${folder##*/}-${module##*/}"
done

# Small inputs run fastest, so each statement of the widest test is one too.
number=0
grep ';' "$srcdir/tests/data/everything.ptx" | while read -r statement; do
    number=$((number + 1))
    echo "$statement" >"$1/text/statement$number.ptx"
done
for module in "$1"/text/*.ptx; do
    "$PTXFE" --json -o "$1/json/$(basename "$module" .ptx).json" "$module" 2>/dev/null || [ $? -eq 1 ]
done

cd "$1/binary"
make_binary() { "$builddir/tests/input/make_binary" "$@"; }
printf '%s\n' '.version 8.0' '.target sm_80' '.entry k() { ret; ret; ret; ret; }' >k.ptx
for code in plain lz4 zstd cubin; do
    make_binary fatbin cubin 80 k.ptx $code 90a k.ptx >$code.fatbin
done
make_binary elf .nv_fatbin lz4.fatbin __nv_relfatbin zstd.fatbin >k.o
make_binary archive k.o k.o a_member_with_a_long_name plain.fatbin >k.a
printf '%s\n' 'member k.a:k.o:' 'Fatbin ptx code:' '====' 'arch = sm_80' 'code version = [8,0]' '' |
    cat - k.ptx >listing.txt
