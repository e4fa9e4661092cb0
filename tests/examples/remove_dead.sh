#!/bin/sh
# The example must remove just the lines marked `// dead`, and leave a valid module.
set -eu
input=$srcdir/tests/examples/dead.ptx
output=$($EMULATOR examples/remove_dead "$input")
echo "$output" | "$PTXFE" --check

code() { "$PTXFE" --print --strip-comments | grep .; }
found=$(echo "$output" | code)
expected=$(grep -v '// dead' "$input" | code)
[ "$found" = "$expected" ] || { echo "$found"; exit 1; }
