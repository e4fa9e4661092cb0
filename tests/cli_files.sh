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

# An input with an error.
spares old 1 ptxfe --print -o target good.ptx broken.ptx
spares old 2 ptxfe --print -o target good.ptx missing.ptx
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

# A full disk, met at the last flush or on the way.
onto_full_disk() { "$@" >/dev/full; }
if [ -c /dev/full ]; then
    for call in '--print good.ptx' '--print big.ptx' '--print -j2 big.ptx good.ptx' \
        '--print -j2 good.ptx big.ptx' '--json big.ptx' '--dump-ast big.ptx' '--dump-tokens big.ptx' \
        '--summary good.ptx' '--dump-cfg big.ptx' --explain=ld --help '--print -o /dev/full good.ptx'; do
        # shellcheck disable=SC2086
        gives 2 onto_full_disk ptxfe $call
        holds "$errors" 'No space left' 1
    done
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
    "$PTXFE" --print -o target big.ptx fifo &
    exec 3>fifo
    [ -s "$(temporaries)" ] || echo "nothing was being written"
    kill -s "$1" $!
    wait $!
    killed=$?
    exec 3>&-
    return "$killed"
}
spares old 143 killed_by TERM
empty "$out"
gives 137 killed_by KILL
same old target
finish
