#!/bin/sh
# Documents that earlier releases wrote still open whole. They are in tests/stored/RELEASE, each
# beside the PTX that it must print, and are never written again.
. "$srcdir/tests/kit.sh"

for document in "$srcdir"/tests/stored/*/*.json; do
    gives 0 ptxfe --from-json --print --allow-unknown "$document"
    same "${document%.json}.ptx" "$out"

    # The names of forms, slots and operands may change between releases.
    sed -E 's/"(form|slot|operand)":"[^"]*"/"\1":"forgotten"/g' "$document" >renamed.json
    holds renamed.json '"form":"forgotten"'
    gives 0 ptxfe --from-json --print --allow-unknown renamed.json
    same "${document%.json}.ptx" "$out"
done
finish
