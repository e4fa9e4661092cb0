#!/bin/sh
# Each warning has an example in docs/warnings.md that gives it, and can be chosen and allowed.
. "$srcdir/tests/kit.sh"
page=$srcdir/docs/warnings.md

# Writes CODE.ptx for each example, and CODE.options with the option that its part of the page names.
awk -F '`' '/^## / { options = $2 } /^### / { code = $2; print options >(code ".options") }
    $0 == "```" { on = 0 } on { print >(code ".text") } $0 == "```ptx" { on = 1 }' "$page"
header() { printf '.version 8.0\n.target sm_80\n.address_size 64\n'; }

sed -n 's/.*"\(.*\)", WARN_.*/\1/p' "$srcdir/support/codes.h" | sort >codes
sed -n 's/^### `\(.*\)`$/\1/p' "$page" | sort >sections
same codes sections
holds codes '^shift-count$'

while read -r code; do
    {
        grep -q '\.version' "$code.text" || header
        printf '%b' "$(sed 's/<BOM>/\\0357\\0273\\0277/; s/<CR>/\\r/; s/<NUL>/\\0000/' "$code.text")"
    } >"$code.ptx"
    # shellcheck disable=SC2046
    set -- $(cat "$code.options") "$code.ptx"
    gives 0 ptxfe "-W$code" "$@"
    holds "$errors" "warning: .* \[-W$code\]\$"
    gives 1 ptxfe "-W$code" -Werror --diagnostics=json "$@"
    holds "$errors" "\"severity\":\"error\",\"code\":\"$code\""
    gives 0 ptxfe "-W$code" "-Wno-$code" -Wall "$@"
    holds "$errors" "\[-W$code\]" 0
done <codes

gives 0 ptxfe -Wno-shift-count -Wshift-count shift-count.ptx
holds "$errors" 'warning:'
gives 0 ptxfe --syntax-only --allow-unknown -Wno-unknown-instruction -Werror unknown-instruction.ptx
gives 2 ptxfe -Wno-undeclared shift-count.ptx
gives 2 ptxfe -Wshift shift-count.ptx

{ header && grep -E '^    (// ptxfe-allow|\.global .u64 (mask|wide))' "$page"; } >allowed.ptx
holds allowed.ptx ptxfe-allow 2
gives 0 ptxfe -Werror allowed.ptx

# A comment covers one statement and the codes that it names, and never an error.
{
    header
    echo '.global .u64 a = 1 << 64; // ptxfe-allow: shift-count'
    echo '.global .u64 b = 1 << 65;'
    echo '/* ptxfe-allow: shift, shift-counts, division-by-zero */'
    echo '.global .u64 c = 1 << 66, d = 1 / 0;'
} >partly.ptx
gives 1 ptxfe partly.ptx
holds "$errors" '^partly.ptx:[57]:.*shift-count' 2
holds "$errors" 'warning:' 2
holds "$errors" 'error: division'
echo 'blend a; // ptxfe-allow: unknown-instruction' >fragment.ptx
gives 0 ptxfe --syntax-only --allow-unknown -Werror fragment.ptx
finish
