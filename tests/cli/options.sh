#!/bin/sh
# The command: its statuses, inputs, options and diagnostics. files.sh has -o and -i.
. "$srcdir/tests/kit.sh"

kernel good 'ret;' >good.ptx
kernel other 'exit;' >other.ptx
kernel undeclared 'mov.b32 %r9, 0;' >undeclared.ptx
kernel broken 'mov.b32 %r1 0;' >broken.ptx
kernel unknown 'frobnicate %r1;' >unknown.ptx
kernel many "$(repeated 25 'frobnicate %r1;')" >many.ptx
kernel newer 'redux.sync.add.s32 %r0, %r1, 1;' >newer.ptx
kernel big "$(repeated 5000 'mov.b32 %r1, 0;')" >big.ptx
listing >listing.txt

# Verdicts.
gives 0 ptxfe good.ptx
empty "$out"
empty "$errors"
gives 1 ptxfe undeclared.ptx
empty "$out"
holds "$errors" '^undeclared.ptx:6:9: error: '
gives 0 ptxfe --syntax-only undeclared.ptx
for mode in --check --syntax-only --dump-ast --print --json --summary --dump-cfg; do
    gives 1 ptxfe $mode broken.ptx
    empty "$out"
    holds "$errors" '^broken.ptx:6:[0-9]*: error: ' 1
done
gives 0 ptxfe --dump-tokens broken.ptx
holds "$out" '^6:9.register.%r1$'
gives 0 ptxfe newer.ptx
gives 1 ptxfe --target=sm_75 newer.ptx
gives 1 ptxfe --ptx-version=6.5 good.ptx

# Wrong calls.
for call in --frobnicate '--print --json' --dump-ast=wide --summary=xml --color=blue \
    --diagnostics=xml --max-errors=-1 --max-errors=few -j0 -Wsome --target=sm_1 --ptx-version=0.1 \
    -i --verify '--print -i --verify' '--print -i -o x' '--print --verify -o x' '--print -i -' \
    '--print -i --from-json' '-o x' --explain=add '--target=sm_80 --target=sm_90' \
    '--ptx-version=8.0 --ptx-version=8.1' '--print --target=sm_90 --ptx-version=7.0' \
    '--print -o x -o y'; do
    # shellcheck disable=SC2086
    gives 2 ptxfe $call good.ptx </dev/null
    empty "$out"
    holds "$errors" "^Try 'ptxfe --help'"
done
gives 0 ptxfe --version
holds "$out" '^ptxfe [0-9]*\.[0-9]*\.[0-9]*$'
gives 0 ptxfe --explain=abs
holds "$out" '^abs.f64 d, a;$'
gives 1 ptxfe --explain=elect --target=sm_80
holds "$errors" "sm_80 has no 'elect'"
gives 2 ptxfe --explain=add.sat.u16
holds "$errors" 'needs a 32-bit type'
gives 2 ptxfe --explain=shlf
holds "$errors" 'did you mean'

# Every file is processed, and the status is the worst.
gives 1 ptxfe broken.ptx good.ptx undeclared.ptx
holds "$errors" ': error: ' 2
gives 2 ptxfe --print missing.ptx broken.ptx good.ptx
holds "$errors" 'cannot read missing.ptx: No such file'
holds "$out" '^\.entry good'
mkdir folder
gives 2 ptxfe folder
holds "$errors" 'folder is a directory'
gives 0 ptxfe --print listing.txt
holds "$out" '^\.entry' 2
gives 0 ptxfe --print --function=first listing.txt
holds "$out" '^\.entry' 1
gives 1 ptxfe --print --function=third listing.txt
holds "$errors" "no function 'third'" 1
gives 1 ptxfe --function=frist listing.txt
holds "$errors" "no function 'frist'; the nearest: 'first'$" 1
gives 0 ptxfe --print --function=second --function=first --function=second listing.txt
holds "$out" '^\.entry' 2

# An unknown name is the only error, and only the first ones get suggestions.
for mode in --check --print; do
    gives 1 ptxfe $mode --function=undeclard undeclared.ptx
    empty "$out"
    holds "$errors" '' 1
    holds "$errors" "^undeclared.ptx:1:1: error: .*the nearest: 'undeclared'"
done
gives 1 ptxfe --diagnostics=json --function=x good.ptx
holds "$errors" '^{"file": *"good.ptx",.*no function .x.*}$' 1
misspelt=$(awk 'BEGIN { while (n++ < 30) print "--function=first" n }')
# shellcheck disable=SC2086
gives 1 ptxfe --max-errors=0 $misspelt listing.txt
holds "$errors" 'no function' 30
holds "$errors" 'the nearest' 20

# --target and --ptx-version take the header's place in every mode.
printf '%s\n' '// licence' '' '.version 7.0 // old' '.target sm_80, /* why */ texmode_unified' \
    '.address_size 64' '.entry k(.param .u8 a, .param .align 64 .b8 b[64]) { ret; }' >header.ptx
sed 's|7\.0|7.8|; s|sm_80.*|sm_90, texmode_unified /* why */|' header.ptx >newer-header.ptx
for mode in --print --summary --summary=json; do
    ptxfe $mode <newer-header.ptx >expected
    gives 0 ptxfe $mode --target=sm_90 --ptx-version=7.8 --target=sm_90 <header.ptx
    same expected "$out"
done
holds "$out" '"offset":48'
for mode in --json --dump-tokens --dump-ast; do
    gives 0 ptxfe $mode --target=sm_75 header.ptx
    holds "$out" sm_75 1
    holds "$out" sm_80 0
done
for mode in --print --json; do
    gives 1 ptxfe $mode --target=sm_90 header.ptx
    empty "$out"
    holds "$errors" 'sm_90 needs .version 7.8 or later, not 7.0'
done
gives 1 ptxfe --print --ptx-version=6.5 header.ptx
echo '.entry k() { ret; }' | ptxfe --print --target=sm_80 --ptx-version=7.0 | head -n 2 >added
printf '%s\n' '.version 7.0' '.target sm_80' >expected
same expected added

# Standard input.
gives 1 ptxfe <undeclared.ptx
holds "$errors" '^<stdin>:6:9: error: '
ptxfe --print good.ptx other.ptx good.ptx >expected
gives 0 ptxfe --print good.ptx - good.ptx <other.ptx
same expected "$out"
gives 1 ptxfe </dev/null

# What is left out, and the way back from JSON.
gives 0 ptxfe --print --strip-comments good.ptx
holds "$out" 'two registers' 0
{ cat good.ptx && echo '.entry spare() { ret; }'; } >two.ptx
gives 0 ptxfe --print --function=spare two.ptx
holds "$out" '^\.entry' 1
holds "$out" '^\.entry spare'
gives 1 ptxfe --print --function=spar two.ptx
holds "$errors" "'spare'"
ptxfe --json good.ptx >good.json
ptxfe --print good.ptx >expected
gives 0 ptxfe --from-json --print good.json
same expected "$out"
holds "$out" 'two registers' 1
gives 1 ptxfe good.json
holds "$errors" '' 1
holds "$errors" 'read it with --from-json'

# A message names the place in the JSON where its statement starts.
cat >placed.json <<END
{"kind": "module", "format_version": 1, "directives": [
  {"kind": "function", "directive": "entry", "name": "placed", "body": [

      {"kind": "instruction", "opcode": "bra", "operands": ["nowhere"]}]}]}
END
header='--target=sm_80 --ptx-version=8.0'
for call in "$header" "$header --link good.json"; do
    # shellcheck disable=SC2086
    gives 1 ptxfe --from-json $call placed.json
    holds "$errors" '^placed.json:4:7: error: .*nowhere' 1
    holds "$errors" '^ *bra *nowhere;$' 1
done
# shellcheck disable=SC2086
gives 1 ptxfe --from-json $header --diagnostics=sarif placed.json
holds "$errors" '"startLine": *4, *"startColumn": *7'
for fault in 's/"bra"/"brah"/' 's/"nowhere"/{"kind": "list", "elements": []}/' 's/"operands"/"args"/'; do
    sed "$fault" placed.json >faulty.json
    gives 1 ptxfe --from-json faulty.json
    holds "$errors" '^faulty.json:4:7: error: directives\[0\].body\[0\]' 1
done

# Warnings.
gives 1 ptxfe unknown.ptx
gives 0 ptxfe --allow-unknown unknown.ptx
holds "$errors" '^unknown.ptx:6:1: warning: '
gives 0 ptxfe --allow-unknown -w unknown.ptx
empty "$errors"
gives 1 ptxfe --allow-unknown -Werror --print unknown.ptx
empty "$out"
holds "$errors" '^unknown.ptx:6:1: error: '

# The limit on errors is for each file.
gives 1 ptxfe many.ptx
holds "$errors" ': error: ' 20
gives 1 ptxfe --max-errors=3 many.ptx many.ptx
holds "$errors" ': error: ' 6
gives 1 ptxfe --max-errors=0 many.ptx
holds "$errors" ': error: ' 25
listing | sed 's/^ret;/mov.b32 %r9, %r8;/' >faulty.txt
for limit in 1 2 3; do
    gives 1 ptxfe --max-errors=$limit faulty.txt
    holds "$errors" ': error: ' $limit
    holds "$errors" 'more errors from here on; --max-errors=0 shows them all' 1
done

gives 1 ptxfe --diagnostics=json --color=always undeclared.ptx
holds "$errors" '^{"file": *"undeclared.ptx", *"line": *6, *"column": *9,.*"severity": *"error".*}$' 1
holds "$errors" '^[^{]' 0

# Colour. Util-linux's `script` lends a terminal.
escape=$(printf '\033')
gives 1 ptxfe broken.ptx
holds "$errors" "$escape" 0
gives 1 env NO_COLOR=1 "$PTXFE" --color=always broken.ptx
holds "$errors" "$escape"
colors_on_terminal() {
    gives 1 env NO_COLOR= TERM=xterm "$2" script -qec "'$PTXFE' ${3:-} broken.ptx" /dev/null </dev/null
    holds "$out" "$escape.*error" "$1"
}
if script -qec true /dev/null </dev/null >/dev/null 2>&1; then
    colors_on_terminal 1 NO_COLOR=
    colors_on_terminal 0 NO_COLOR=1
    colors_on_terminal 0 TERM=dumb
    colors_on_terminal 0 NO_COLOR= --color=never
else
    echo "no terminal to be had, so NO_COLOR is not tested"
fi

# Threads change nothing, though the first file is the last to be done.
files='big.ptx broken.ptx good.ptx missing.ptx listing.txt undeclared.ptx other.ptx'
for mode in --check --print --json --summary; do
    # shellcheck disable=SC2086
    for threads in 1 2 16; do
        gives 2 ptxfe $mode -j$threads $files
        cat "$out" "$errors" >with-$threads
        same with-1 with-$threads
    done
done

# --keep-layout changes only what is asked for.
printf '\357\273\277.version 8.0\r\n.target  sm_80 // old\r\n.entry a() {\r\n\t.loc 1 2 3\r\n\tret ;\r\n}' >odd.ptx
gives 0 ptxfe --print --keep-layout --verify odd.ptx
gives 0 ptxfe --print --keep-layout odd.ptx
same odd.ptx "$out"
printf '\r\n.entry b() {}' >>odd.ptx
gives 0 ptxfe --print --keep-layout -i --function=a --strip-debug --strip-comments odd.ptx
printf '\357\273\277.version 8.0\r\n.target  sm_80\r\n.entry a() {\r\n\tret ;\r\n}\r\n' >expected.ptx
same expected.ptx odd.ptx
gives 2 ptxfe --json --keep-layout odd.ptx
gives 2 ptxfe --print --keep-layout --from-json odd.ptx

# The first file is written as it goes, and the output behind it is held back only up to a limit:
# `late` is not opened while `slow` is unfinished, as the one other thread is waiting with huge.ptx.
kernel huge "$(repeated 150000 'mov.b32 %r1, 0;')" >huge.ptx
mkfifo slow late
ptxfe --json -j2 slow huge.ptx late >held &
{ cat good.ptx && : >late-was-opened; } >late &
sleep 1
[ ! -e late-was-opened ] || fail "all the output of huge.ptx was held in memory"
cat good.ptx >slow
wait
ptxfe --json good.ptx huge.ptx good.ptx | cmp - held || fail "waiting changed the output"
finish
