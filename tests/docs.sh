#!/bin/sh
# Runs the examples in the docs.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

blocks() { awk -v fence="\`\`\`$1" '$0 == "```" { on = 0 } on; $0 == fence { on = 1 }' "$2"; }

# The guide's pieces are one program, which automake has built.
cat >"$work/divide.ptx" <<'PTX'
.version 8.0
.target sm_80
.entry k() {
    .reg .f32 x, y; .reg .pred p;
    @p div.rn.f32 x, y, 2.0;
}
PTX
$EMULATOR tests/guide "$work/divide.ptx" >"$work/out" 2>"$work/errors"
grep -q '@p div.approx.f32 *x, y, 2.0;' "$work/out"
grep -qx 'line 5: x is now approximate' "$work/errors"

# In a `console` block, each line after a command is a line of its output, or "...".
cd "$srcdir"
ptxfe() { "$PTXFE" "$@"; }
{ blocks console README.md; blocks console docs/command.md; blocks console docs/diagnostics.md; } >"$work/session"
[ -s "$work/session" ]
while IFS= read -r line; do
    case $line in
    '$ '*) eval "${line#??}" >"$work/out" 2>&1 </dev/null || [ $? -eq 1 ] ;;
    *...) ;;
    *) grep -qxF -- "$line" "$work/out" || { echo "not printed: $line"; exit 1; } ;;
    esac
done <"$work/session"
