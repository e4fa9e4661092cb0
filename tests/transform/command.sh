#!/bin/sh
# --link, --inline and --renumber on the command line.
. "$srcdir/tests/kit.sh"
module() { printf '.version 8.0\n.target sm_80\n.address_size 64\n%s\n' "$2" >"$1"; }
module user.ptx '.extern .func f(); .visible .entry k() { call f; }'
module library.ptx '.func g() { .reg .b32 x; mov.b32 x, 1; } .visible .func f() { call g; }'

gives 0 ptxfe --print --renumber --inline --link user.ptx library.ptx
holds "$out" 'mov.b32 *%r1, 1;' 2
holds "$out" 'call\|extern\|func g' 0
cp "$out" expected.ptx
gives 0 ptxfe --print --renumber --inline --link user.ptx library.ptx -o linked.ptx
same expected.ptx linked.ptx
gives 0 ptxfe --link -j 2 user.ptx - <library.ptx
empty "$errors"
gives 0 ptxfe --print --link --inline=f --function=k user.ptx library.ptx
holds "$out" 'call *g;' 1
holds "$out" 'func f' 0
gives 0 ptxfe --print --inline '--function=g*' library.ptx
holds "$out" 'func g' 1
ptxfe --json library.ptx >library.json
ptxfe --json user.ptx >user.json
gives 0 ptxfe --from-json --link --dump-tokens user.json library.json
holds "$out" extern 0

cp library.ptx again.ptx
gives 1 ptxfe --print --link library.ptx again.ptx
empty "$out"
holds "$errors" "^again.ptx:4:.*error: 'f' is defined twice"
holds "$errors" '^library.ptx:4:.*note:'
gives 1 ptxfe --inline=h library.ptx
holds "$errors" "no function 'h'" 1
module mangled.ptx '.func _Z4stepi() { ret; } .extern .func _Z4stopPf(); .entry start() { call _Z4stepi; }'
step=step stop=stop signature='stop(float*)' glob='st*'
if ! ptxfe --summary mangled.ptx | grep -q demangled; then # the system has no demangler
    step=_Z4stepi stop=_Z4stopPf signature=_Z4stopPf glob='_Z4st*'
fi
for name in "$step" "$glob"; do
    gives 0 ptxfe --print "--inline=$name" mangled.ptx
    holds "$out" step 0
done
for name in "$stop" "$signature"; do
    gives 1 ptxfe --print "--inline=$name" mangled.ptx
    holds "$errors" 'it has no body' 1
done
for file in user.ptx mangled.ptx; do printf 'Fatbin ptx code:\n====\n\n' && cat $file; done >listing
gives 0 ptxfe --print "--inline=$step" --inline=f listing
holds "$out" step 0
gives 1 ptxfe --inline=h listing
holds "$errors" "the listing has no function 'h'" 1
module broken.ptx 'mov.b32 ;;'
gives 1 ptxfe --link user.ptx broken.ptx
holds "$errors" '^broken.ptx:4:'
gives 2 ptxfe --link user.ptx missing.ptx
holds "$errors" 'cannot read missing.ptx' 1
gives 2 ptxfe --print --link -i user.ptx library.ptx
gives 2 ptxfe --print --link -o library.ptx user.ptx library.ptx
holds "$errors" 'library.ptx is also where the output goes' 1
same again.ptx library.ptx
finish
