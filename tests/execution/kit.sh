# shellcheck shell=sh
# What the tests that run lowered code share. They are skipped where no clang reads to_llvm's IR.
. "$srcdir/tests/kit.sh"
here=$srcdir/tests/execution

skip() {
    echo "skipped: $*"
    exit 77
}

[ -z "$EMULATOR" ] || skip "clang compiles for this machine, not for the emulated one"
echo 'declare void @f(ptr)' >empty.ll
clang=
for candidate in ${CLANG:-clang clang-22 clang-21 clang-20 clang-19 clang-18 clang-17 clang-16}; do
    "$candidate" -w -c empty.ll 2>/dev/null && clang=$candidate && break
done
[ -n "$clang" ] || skip "running lowered code needs clang 16 or later; CLANG may name it"

to_llvm() { "$builddir/examples/to_llvm" "$@"; }
rewrite() { "$builddir/tests/execution/rewrite" "$@"; }

# run DRIVER PTX...: lowers the modules, links them with the driver, and prints what that prints.
run() {
    driver=$1
    shift
    rm -f ./*.ll
    for module; do
        to_llvm "$module" >"${module##*/}.ll" || return
    done
    "$clang" -w "${optimize:--O0}" "$driver" ./*.ll -lm -o lowered && ./lowered
}

# transformed NAME FILE: prints the module after a transform, or after several: "edges+inline".
transformed() {
    case $1 in
    *+*) transformed "${1%+*}" "$2" >"${1%+*}.ptx" && transformed "${1##*+}" "${1%+*}.ptx" ;;
    inline | renumber | strip-debug) ptxfe --print "--$1" "$2" ;;
    dead) "$builddir/examples/remove_dead" "$2" ;;
    *) rewrite "$1" "$2" ;;
    esac
}

# agrees WHAT PTX...: launch.o prints with these modules what the file `expected` holds.
agrees() {
    what=$1
    shift
    run launch.o "$@" >found || fail "$what: it did not run"
    cmp -s expected found || fail "$what: $(diff expected found | sed -n '2p;/^---/{n;p;q;}')"
}

# agrees_after FILE TRANSFORM...: the same after each of these, which must change the module.
agrees_after() {
    original=$1
    shift
    ptxfe --print "$original" >unchanged.ptx
    for transform; do
        transformed "$transform" "$original" >changed.ptx || fail "$original: $transform failed"
        ! cmp -s unchanged.ptx changed.ptx || fail "$original: $transform changed nothing"
        agrees "$original after $transform" changed.ptx
    done
}
