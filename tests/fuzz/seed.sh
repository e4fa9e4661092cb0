#!/bin/sh
# Fills DIRECTORY/text and DIRECTORY/json with the fuzzers' first inputs, made from the tests' own.
set -eu
mkdir -p "$1/text" "$1/json"
cp -f "$srcdir"/tests/golden/*/*.ptx "$srcdir"/tests/data/*.ptx "$srcdir"/examples/*.ptx "$1/text"

# Small inputs run fastest, so each statement of the widest test is one too.
number=0
grep ';' "$srcdir/tests/data/everything.ptx" | while read -r statement; do
    number=$((number + 1))
    echo "$statement" >"$1/text/statement$number.ptx"
done
for module in "$1"/text/*.ptx; do
    "$PTXFE" --json -o "$1/json/$(basename "$module" .ptx).json" "$module" 2>/dev/null || [ $? -eq 1 ]
done
