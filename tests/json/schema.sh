#!/bin/sh
# The JSON Schema against real output and wrong trees, and the Python example.
set -eu
python=${PYTHON:-/usr/bin/python3}
if ! "$python" -c 'from jsonschema import Draft202012Validator' 2>/dev/null; then
    echo "SKIPPED: this needs Python's jsonschema 4; on Debian, install python3-jsonschema"
    exit 77
fi

"$python" "$srcdir/tests/json/fits.py" "$PTXFE" "$builddir/json/ptxfe.schema.json" \
    "$srcdir/tests/json/sample.ptx" "$srcdir/tests/data/everything.ptx" \
    "$srcdir"/tests/stored/*/*.json

rewritten=$(echo '.func f { { div.rn.f32 a, b, c; } div.rn.f64 x, y, z; }' | "$PTXFE" --json |
    "$python" "$srcdir/examples/rewrite_json.py" | "$PTXFE" --from-json --print | tr -s ' \n' ' ')
echo "$rewritten"
[ "$rewritten" = '.func f { { div.approx.f32 a, b, c; } div.rn.f64 x, y, z; } ' ]
