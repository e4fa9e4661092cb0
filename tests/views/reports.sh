#!/bin/sh
# Reports for programs, over directories of files.
. "$srcdir/tests/kit.sh"

mkdir -p tree/deep tree/.hidden empty
kernel k 'ret;' >tree/good.ptx
kernel k '/* é */ mul.s32 %r0, %r1, %r1;' >'tree/a, b.ptx'
kernel k 'mov.u64 %r0, 1 << 64; mov.u32 %r0, 1 << 64;' >tree/deep/c.ptx
echo nonsense >tree/.hidden/d.ptx
echo nonsense >tree/notes.txt
ln -s .. tree/deep/up

gives 1 ptxfe --diagnostics=json tree/
sed 's/{"file":"\([^"]*\)".*/\1/' "$errors" | uniq >files
printf '%s\n' 'tree/a, b.ptx' tree/deep/c.ptx >expected
same expected files
holds "$errors" '"fix":{"line":6,"column":10,"end_line":6,"end_column":17,"text":"mul.lo.s32"},"other_fixes":\[{[^}]*"mul.hi.s32"}\]'
gives 2 ptxfe empty tree/deep
holds "$errors" 'empty is a directory with no \*.ptx file'
holds "$errors" '^tree/deep/c.ptx:6:'

gives 1 ptxfe --diagnostics=github tree
holds "$errors" "^::error file=tree/a%2C b.ptx,line=6,endLine=6,col=10,endColumn=17,title=missing-modifier::'mul.s32'"
holds "$errors" "^::error .*'%25r0'.*%0Anote: line 5: "
holds "$errors" '^::warning .*title=shift-count::' 1
holds "$errors" '' 3

gives 0 ptxfe --diagnostics=sarif tree/good.ptx
holds "$errors" '"version":"2.1.0".*"results":\[\]}\]}$'
gives 1 ptxfe --diagnostics=sarif tree
cp "$errors" one.sarif
holds one.sarif '^{"ruleId":"missing-modifier","level":"error".*"uri":"tree/a%2C%20b.ptx"},"region":{"startLine":6,"startColumn":9,.*"insertedContent":{"text":"mul.hi.s32"}.*,$'
holds one.sarif '^{"ruleId":"operand-type".*"relatedLocations":.*"startLine":5'
holds one.sarif '^{"ruleId":"shift-count","level":"warning".*}\]}\]}$'
gives 1 ptxfe --diagnostics=sarif -j3 tree
same one.sarif "$errors"
command -v python3 >/dev/null && gives 0 python3 -m json.tool one.sarif

gives 0 ptxfe -h
holds "$out" '^Usage: ptxfe'

# Each hook's command runs.
sed -n 's/^  entry: ptxfe//p' "$srcdir/.pre-commit-hooks.yaml" >hooks
holds hooks '' 3
while read -r options; do
    # shellcheck disable=SC2086
    gives 0 ptxfe $options tree/good.ptx
done <hooks
finish
