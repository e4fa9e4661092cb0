#!/bin/sh
# The command on binaries and listings: --list, --extract, --module, and -j within one file.
. "$srcdir/tests/kit.sh"

make_binary() { $EMULATOR "$builddir/tests/input/make_binary" "$@"; }
size_of() { wc -c <"$1" | tr -d ' '; }
files_in() { (cd "$1" && echo *); }
lists() { tr -s ' ' <"$out" >found && printf '%s\n' "$@" >expected && same expected found; }

for name in first second third; do kernel $name 'ret;' >$name.ptx; done
kernel undeclared 'mov.b32 %r9, 0;' >undeclared.ptx
kernel broken 'mov.b32 %r1 0;' >broken.ptx
make_binary fatbin plain 80 first.ptx cubin 90 broken.ptx plain 90a second.ptx >two.fatbin
make_binary fatbin plain 80 undeclared.ptx plain 86 broken.ptx plain 89 third.ptx >bad.fatbin
make_binary fatbin cubin 90 broken.ptx cubin 80 broken.ptx >cubins.fatbin
head -c 200 two.fatbin >cut.fatbin
listing >listing.txt
first=$(size_of first.ptx) second=$(size_of second.ptx)

# Each mode shows of a binary what it shows of the modules, from a file or a pipe.
for mode in --check --syntax-only --dump-tokens --dump-ast --print --json --dump-cfg; do
    { ptxfe $mode <first.ptx && ptxfe $mode <second.ptx; } | sed 's/<stdin>/NAME/' >expected
    for call in "ptxfe $mode <two.fatbin" "cat two.fatbin | ptxfe $mode"; do
        gives 0 eval "$call"
        sed 's/<stdin>#[12]@sm_[0-9a]*/NAME/' "$out" >found
        same expected found
    done
done
gives 2 eval "cat two.fatbin | TMPDIR=missing '$PTXFE'"
holds "$errors" 'cannot copy <stdin> to a temporary file: No such file.*TMPDIR' 1
gives 1 ptxfe --from-json two.fatbin
holds "$errors" 'a binary, not JSON'

# Names say where a module came from, and one module's errors do not stop the next.
gives 1 ptxfe bad.fatbin
holds "$errors" '^bad.fatbin#1@sm_80:6:9: error: '
holds "$errors" '^bad.fatbin#2@sm_86:6:13: error: '
gives 1 ptxfe --summary bad.fatbin listing.txt
holds "$out" '^module bad.fatbin#3@sm_89$'
holds "$out" '^module listing.txt#2@sm_80$'
for mode in --check --list --dump-tokens --extract=nothing; do
    gives 1 ptxfe $mode cubins.fatbin cut.fatbin
    empty "$out"
    holds "$errors" '^cubins.fatbin:.*no PTX, only cubins for sm_80, sm_90;'
    holds "$errors" '^cut.fatbin:.*cut short or corrupt'
done
rmdir nothing || fail "--extract wrote something for a bad binary"

# A link passes over no input.
: >empty.ptx
for refused in cubins.fatbin cut.fatbin empty.ptx; do
    for inputs in "first.ptx $refused" "$refused first.ptx"; do
        # shellcheck disable=SC2086
        gives 1 ptxfe --link --print $inputs
        empty "$out"
        holds "$errors" "^$refused:1:1: error: " 1
    done
done

# A thin archive names its members from its own directory.
thin_archive() {
    printf '!<thin>\n%-48s%-10s`\n' // 40
    printf '%-39s\n' "$1/
first.ptx/
"
    printf '%-48s%-10s`\n' /$((${#1} + 2)) 9 /0 9
}
mkdir thin && cp first.ptx thin && mkfifo thin/pipe
thin_archive ../two.fatbin >thin/k.a
gives 0 ptxfe -j2 --summary thin/k.a
holds "$out" '^module thin/k.a(../two.fatbin)#2@sm_90a$'
holds "$out" '^entry \(first\|second\)$' 2
gives 1 eval 'ptxfe <thin/k.a'
holds "$errors" 'thin archive.*give its path'
for size in 30 90 150; do
    head -c $size thin/k.a >thin/cut.a
    gives 1 ptxfe thin/cut.a
    holds "$errors" 'cut short or corrupt'
done
for member in missing.o pipe; do
    thin_archive $member >thin/bad.a
    gives 1 ptxfe thin/bad.a
    holds "$errors" "cannot read the member '$member'"
done

# --list.
gives 0 ptxfe --list two.fatbin
lists "1 sm_80 8.7 $first" "2 sm_90a 8.7 $second"
{ echo '// .version 1.0' && cat first.ptx && printf '\0'; } >saved.ptx
printf 'ret;' >fragment.ptx
gives 0 ptxfe --list --module=1 two.fatbin listing.txt saved.ptx fragment.ptx
lists "1 sm_80 8.7 $first two.fatbin" "1 sm_80 8.0 $((first + 2)) listing.txt" \
    "1 sm_80 8.0 $((first + 16)) saved.ptx" '1 - - 4 fragment.ptx'
gives 1 ptxfe --list "$srcdir/examples/saxpy.cu"
holds "$errors" 'this is CUDA C++'

# --module.
ptxfe --print second.ptx >tidy.ptx
for file in two.fatbin listing.txt; do
    gives 0 ptxfe --print --module=2 -o picked.ptx $file
    same tidy.ptx picked.ptx
    gives 1 ptxfe --module=3 $file
    holds "$errors" 'there is no module 3: the file has 2'
    gives 1 ptxfe --module=1 --function=second $file
    holds "$errors" "the module has no function 'second'"
done
gives 0 ptxfe --module=3 bad.fatbin
gives 1 ptxfe --module=2 first.ptx
gives 0 ptxfe --dump-tokens --module=2 listing.txt
holds "$out" '^21:8.identifier.second$'
holds "$out" 'first\|Fatbin' 0
gives 1 ptxfe --function=secnd two.fatbin
holds "$errors" "the binary has no function 'secnd'; the nearest: 'second'"
for call in --module=0 '--module=1 --module=2' --extract= '--extract=a --extract=b' \
    '--extract=a -o b' '--list --function=first' '--extract=a --strip-comments'; do
    # shellcheck disable=SC2086
    gives 2 ptxfe $call two.fatbin
    holds "$errors" "^Try 'ptxfe --help'"
done

# --extract.
mkdir other && cp bad.fatbin other/two.a
gives 0 ptxfe --extract=new/ptx -j2 two.fatbin other/two.a - <saved.ptx
empty "$out"
[ "$(files_in new/ptx)" = "stdin.1.sm_80.ptx two.1.sm_80.ptx two.2.sm_90a.ptx two~2.1.sm_80.ptx \
two~2.2.sm_86.ptx two~2.3.sm_89.ptx" ] || fail "--extract wrote $(files_in new/ptx)"
same second.ptx new/ptx/two.2.sm_90a.ptx
same broken.ptx new/ptx/two~2.2.sm_86.ptx
gives 0 ptxfe -Werror new/ptx/stdin.1.sm_80.ptx
mkdir taken linked full && echo precious >taken/two.1.sm_80.ptx
ln -s ../outside linked/two.1.sm_80.ptx
for directory in taken linked; do
    gives 2 ptxfe --extract=$directory two.fatbin
    holds "$errors" 'two.1.sm_80.ptx: File exists; --extract replaces nothing' 1
done
holds taken/two.1.sm_80.ptx precious
[ ! -e outside ] || fail "--extract followed a link"
gives 2 ptxfe --extract=first.ptx two.fatbin
holds "$errors" 'cannot make the directory first.ptx: Not a directory'
kernel big "$(repeated 5000 'mov.b32 %r1, 0;')" >big.ptx
make_binary fatbin plain 80 big.ptx >big.fatbin
gives 2 eval "(ulimit -f 8 && ptxfe --extract=full big.fatbin)"
rmdir full || fail "--extract left a part of a file"

# No binary is ever overwritten, be it an input or not.
for binary in two.fatbin big.fatbin cubins.fatbin; do
    cp $binary target
    gives 1 ptxfe --print -i target
    gives 1 ptxfe --print --module=1 -i target
    for call in '--print --module=1 target' '--print first.ptx' '--list first.ptx' --explain=add; do
        # shellcheck disable=SC2086
        gives 2 ptxfe -o target $call
        holds "$errors" 'target is a binary'
    done
    cmp $binary target || fail "$binary was changed"
done
make_binary fatbin plain 80 first.ptx plain 90 first.ptx >twice.fatbin
for call in --print '--print --function=first -j2'; do
    # shellcheck disable=SC2086
    gives 1 ptxfe $call -o never twice.fatbin
    holds "$errors" 'gives several; pick one with .*--module' 1
    [ ! -e never ] || fail "two modules went into one file"
done

# Threads change nothing: not the order, and not where the limit on errors falls.
kernel warns 'frobnicate %r1;' >warns.ptx
group='plain 80 big.ptx plain 80 warns.ptx plain 80 undeclared.ptx plain 80 first.ptx'
# shellcheck disable=SC2086
make_binary fatbin $group $group plain 80 broken.ptx $group $group >many.fatbin
for call in --check --max-errors=1 --max-errors=3 '--max-errors=2 -Werror' --max-errors=0 --print \
    --list '--summary --function=first' '--json --max-errors=1 -Werror'; do
    for threads in 1 2 7; do
        # shellcheck disable=SC2086
        gives 1 ptxfe --allow-unknown $call -j$threads many.fatbin cut.fatbin listing.txt many.fatbin
        cat "$out" "$errors" >with-$threads
        same with-1 with-$threads
    done
done
gives 1 ptxfe --allow-unknown --max-errors=1 -j7 many.fatbin
holds "$errors" ': warning: ' 2
holds "$errors" ': error: ' 1
holds "$errors" 'more errors from here on' 1

# Archives, if this build reads them. A member's name has no say in where a file goes.
make_binary elf .nv_fatbin two.fatbin >two.o
make_binary archive ../../a_long_way_out.o two.o >libtwo.a
ptxfe --list two.o 2>&1 | grep -q 'without libelf' && finish
gives 0 ptxfe --list libtwo.a
holds "$out" "^2  *sm_90a  *8.7  *$second  \.\." 1
gives 0 ptxfe --extract=members libtwo.a
[ "$(files_in members)" = "libtwo.1.sm_80.ptx libtwo.2.sm_90a.ptx" ] ||
    fail "--extract wrote $(files_in members)"
finish
