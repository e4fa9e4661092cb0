# shellcheck shell=sh
# What the shell tests share. It moves to an empty directory, which goes when the test ends.
# A failed expectation is counted and the test goes on; `finish` gives the verdict.
set -u
export LC_ALL=C
scratch=$(mktemp -d) || exit 99
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/work" && cd "$scratch/work" || exit 99
out=$scratch/out errors=$scratch/errors failures=0

ptxfe() { "$PTXFE" "$@"; }

fail() {
    echo "FAIL: $*"
    failures=$((failures + 1))
}

# gives STATUS COMMAND...: leaves what the command wrote in $out and $errors.
gives() {
    wanted=$1
    shift
    latest=$*
    "$@" >"$out" 2>"$errors"
    status=$?
    [ "$status" -eq "$wanted" ] || fail "$latest: status $status, not $wanted: $(cat "$errors")"
}

# holds FILE PATTERN [COUNT]: some lines match, or just that many.
holds() {
    count=$(grep -c -e "$2" "$1")
    if [ $# -eq 3 ]; then [ "$count" -eq "$3" ]; else [ "$count" -gt 0 ]; fi ||
        fail "${latest:-}: $count lines match '$2' in: $(head -n 20 "$1")"
}

empty() { holds "$1" '' 0; }
same() { diff -u "$1" "$2" || fail "${latest:-}: $1 and $2 differ"; }
finish() { exit $((failures > 0)); }

# kernel NAME STATEMENT: an untidy module that has the statement on line 6.
kernel() {
    printf '%s\n' '.version 8.0' '.target sm_80' '.address_size 64' ".entry $1() {" \
        '.reg .b32 %r<2>; // two registers' "$2" '}'
}

# repeated COUNT TEXT
repeated() { awk -v count="$1" -v text="$2" 'BEGIN { while (count--) print text }'; }

# A file as `cuobjdump -ptx` writes it, with two modules.
listing() {
    for name in first second; do
        printf '%s\n' '' 'Fatbin ptx code:' '================' 'arch = sm_80' ''
        kernel $name 'ret;'
    done
}
