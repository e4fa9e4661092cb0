#!/bin/sh
# -o and -i write a file whole or not at all, and a failed write is never status 0.
. "$srcdir/tests/kit.sh"

kernel good 'ret;' >good.ptx
kernel broken 'mov.b32 %r1 0;' >broken.ptx
kernel big "$(repeated 20000 'mov.b32 %r1, 0;')" >big.ptx
listing >listing.txt
ptxfe --print good.ptx >tidy.ptx
echo precious >old

has_mode() { [ -n "$(find "$1" -perm "$2")" ] || fail "$latest: $(ls -l "$1") is not $2"; }
temporaries() { find . -name '.ptxfe-*'; }
left_nothing() { [ -z "$(temporaries)" ] || fail "$latest: left $(temporaries)"; }

# spares OLD STATUS COMMAND...: the command fails, and `target`, a copy of OLD, stays as it was.
spares() {
    original=$1
    shift
    cp "$original" target
    gives "$@"
    same "$original" target
    left_nothing
}

umask 027
gives 0 ptxfe --print -o new good.ptx
empty "$out"
same tidy.ptx new
has_mode new 640
cp good.ptx own.ptx
gives 0 ptxfe --print -o own.ptx own.ptx
same tidy.ptx own.ptx
cp old appended
ptxfe --print -o /dev/stdout good.ptx >>appended
cat old tidy.ptx >expected
same expected appended

# An open descriptor is written where it stands, under any of its names.
ln -s /dev/fd/3 third
for name in /dev/stderr /dev/fd/2 /dev/fd/3 third; do
    cp old appended
    ptxfe --print -o $name good.ptx 2>>appended 3>&2
    same expected appended
    { cat old >&2 && ptxfe --print -o $name good.ptx && cat old >&2; } 2>between 3>&2
    cat old tidy.ptx old >whole && same whole between
done
on_descriptor_3() { "$@" 3<target; }
spares old 2 on_descriptor_3 ptxfe --print -o /dev/fd/3 good.ptx
spares good.ptx 2 on_descriptor_3 ptxfe --print -i /dev/fd/3

# A closed descriptor never becomes the output file.
kernel unknown 'frobnicate %r1;' >unknown.ptx
ptxfe --print --allow-unknown -w unknown.ptx >expected
for closed in '2>&-' '>&- 2>&-' '<&- 2>&-' '<&- >&- 2>&-'; do
    rm -f new
    gives 0 eval "ptxfe --print --allow-unknown -o new unknown.ptx $closed"
    same expected new
done
gives 2 eval 'ptxfe --print good.ptx >&-'
gives 2 eval 'ptxfe --print -o /dev/stdout good.ptx >&-'
spares old 2 eval 'ptxfe --print -o target <&-'
holds "$errors" 'cannot read <stdin>'

# An input is replaced only by its own PTX.
for mode in --summary --json --dump-ast --dump-tokens --dump-cfg; do
    spares good.ptx 2 ptxfe $mode -o target tidy.ptx ./target
    holds "$errors" 'target is also where the output goes'
done
ln -s target alias
spares good.ptx 2 ptxfe --summary -o alias target
spares good.ptx 2 eval 'ptxfe --summary -o target <target'
spares good.ptx 2 eval 'ptxfe --print target >>target'
ptxfe --json good.ptx >good.json
spares good.json 2 ptxfe --from-json --print -o target target
spares listing.txt 1 ptxfe --print --function=first -o target target

# A PTX file holds one module. A stream takes any number, as does a file in another format.
spares old 2 ptxfe --print -o target good.ptx tidy.ptx
holds "$errors" 'give each its own -o'
spares old 1 ptxfe --print -o target listing.txt
holds "$errors" 'pick one with --function' 1
gives 0 ptxfe --print --function=second -o new listing.txt
gives 0 ptxfe new
gives 0 ptxfe --print -o /dev/stdout good.ptx listing.txt
holds "$out" '^\.version' 3
gives 0 ptxfe --json -o new good.ptx listing.txt
holds new '' 3

# An input with an error.
spares old 1 ptxfe --json -o target good.ptx broken.ptx
spares old 2 ptxfe --json -o target good.ptx missing.ptx
spares broken.ptx 1 ptxfe --print -i target
spares listing.txt 1 ptxfe --print -i target
holds "$errors" 'is a cuobjdump listing'
gives 1 ptxfe --print -o never broken.ptx
[ ! -e never ] || fail "-o made a file from a broken input"
gives 2 ptxfe --print -o missing/new good.ptx
holds "$errors" 'cannot write missing/new: No such file'
gives 2 ptxfe --print -o . good.ptx

# -i and --verify take each file on its own.
for threads in 1 2; do
    cp good.ptx a.ptx
    cp good.ptx b.ptx
    gives 1 ptxfe --print --verify -j$threads a.ptx tidy.ptx b.ptx
    printf '%s\n' a.ptx b.ptx >expected
    same expected "$out"
    same good.ptx a.ptx
    spares broken.ptx 1 ptxfe --print -i -j$threads a.ptx target b.ptx
    same tidy.ptx a.ptx
    same tidy.ptx b.ptx
    gives 0 ptxfe --print --verify -j$threads a.ptx b.ptx
    empty "$out"
done
touch -t 200001010000 a.ptx long-ago
gives 0 ptxfe --print -i a.ptx
[ -z "$(find a.ptx -newer long-ago)" ] || fail "-i rewrote a tidy file"

# The mode is kept, and links are followed.
mkdir real links
ln -s ../real/file links/near
ln -s links/near far
for call in '-i far' '-o far good.ptx'; do
    cp good.ptx real/file
    chmod 705 real/file
    # shellcheck disable=SC2086
    gives 0 ptxfe --print $call
    same tidy.ptx real/file
    has_mode real/file 705
    [ -h far ] || fail "$call replaced a link"
done
rm real/file
gives 0 ptxfe --print -o far good.ptx
same tidy.ptx real/file
ln -s loop loop
gives 2 ptxfe --print -o loop good.ptx

# Every name of a file gets the new text, whether that is longer or shorter.
for text in good.ptx big.ptx; do
    rm -f one two
    { cat $text && repeated 100 ''; } >one
    ptxfe --print one >expected
    ln one two
    gives 0 ptxfe --print -i -j2 one two
    same expected one
    same expected two
done
left_nothing

# Extended attributes and the ACL stay, and only a new file takes its directory's default ACL.
mkdir shared
cp good.ptx shared/plain
cp good.ptx shared/listed
if { setfattr -n user.origin -v nvcc shared/listed && setfacl -m u:2001:rw shared/listed &&
    setfacl -d -m u:2002:rw shared; } 2>/dev/null; then
    : >shared/made
    getfattr -d -m - shared/plain shared/listed shared/made >before
    rm shared/made
    gives 0 ptxfe --print -i shared/plain shared/listed
    gives 0 ptxfe --print -o shared/made good.ptx
    getfattr -d -m - shared/plain shared/listed shared/made >after
    same before after
    same tidy.ptx shared/listed
else
    echo "no extended attributes to be had, so they are not tested"
fi

# So do the owner and the group, even for a caller who may not give a file away.
as_member() { setpriv --reuid=2002 --regid=2002 --groups=3000 "$@"; }
if [ -z "$EMULATOR" ] && chown 2001:3000 shared/plain 2>/dev/null && as_member true 2>/dev/null; then
    cp "$PTXFE" copy
    chmod 777 . shared copy
    for caller in env as_member; do
        cat good.ptx >shared/plain
        chmod 660 shared/plain
        gives 0 $caller ./copy --print -i shared/plain
        same tidy.ptx shared/plain
        [ -n "$(find shared/plain -user 2001 -group 3000 -perm 660)" ] ||
            fail "$latest: $(ls -ln shared/plain)"
    done
    left_nothing
else
    echo "no other user to be had, so owners are not tested"
fi

# A full disk, met at the last flush or on the way.
onto_full_disk() { "$@" >/dev/full; }
if [ -c /dev/full ]; then
    for call in '--print good.ptx' '--print big.ptx' '--print -j2 big.ptx good.ptx' \
        '--json big.ptx' '--dump-ast big.ptx' '--dump-tokens big.ptx' \
        '--summary good.ptx' '--dump-cfg big.ptx' --explain=ld --help '--print -o /dev/full good.ptx'; do
        # shellcheck disable=SC2086
        gives 2 onto_full_disk ptxfe $call
        holds "$errors" 'No space left' 1
    done
    # Each file may meet it, as musl does not buffer the first line.
    gives 2 onto_full_disk ptxfe --print -j2 good.ptx big.ptx
    holds "$errors" 'No space left'
fi

with_size_limit() (ulimit -f 8 && "$@")
spares old 2 with_size_limit ptxfe --print -o target big.ptx
holds "$errors" 'File too large'
spares big.ptx 2 with_size_limit ptxfe --print -i target
holds "$errors" 'File too large'

# A closed pipe. The output is more than a pipe holds.
into_closed_pipe() {
    { "$@"; echo $? >status; } | true
    return "$(cat status)"
}
ignoring_sigpipe() (trap '' PIPE && "$@")
into_closed_pipe ptxfe --dump-ast big.ptx && fail "a closed pipe gave status 0"
gives 2 into_closed_pipe ignoring_sigpipe ptxfe --dump-ast big.ptx
holds "$errors" 'Broken pipe'

# A signal during the write. When ptxfe opens the FIFO, it has written the first file's text.
mkfifo fifo
killed_by() {
    "$PTXFE" --json -o target big.ptx fifo &
    exec 3>fifo
    kill -s "$1" $!
    wait $!
    killed=$?
    exec 3>&-
    return "$killed"
}
spares old 143 killed_by TERM
spares old 142 killed_by ALRM
gives 137 killed_by KILL
same old target
case $(stat -f -c %T . 2>/dev/null) in ext2/ext3 | tmpfs | xfs | btrfs) left_nothing ;; esac
finish
