#!/bin/sh
# Golden tests. Each tests/golden/FOLDER/NAME.ptx has lines `// run: OPTION...`, and NAME.out holds
# what ptxfe prints for each, with its exit status. `make refresh-golden` rewrites the .out files.
set -u
cd "$srcdir/tests/golden" || exit 99

transcript() {
    sed -n 's|^// run: *||p' "$1" | tr -d '\r' | while read -r options; do
        echo "\$ ptxfe $options $1"
        # shellcheck disable=SC2086
        "$PTXFE" $options "$1" 2>&1 </dev/null
        echo "[exit status $?]"
    done
}

passed=0 failed=0
for input in */*.ptx; do
    expected=${input%.ptx}.out
    [ "${1:-}" != --refresh ] || transcript "$input" >"$expected"
    if [ -s "$expected" ] && transcript "$input" | diff -u "$expected" -; then
        passed=$((passed + 1))
    else
        echo "FAIL: $input"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
