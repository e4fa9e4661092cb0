#!/bin/sh
# --function, --arch, --source and --diff.
# shellcheck source=tests/kit.sh
. "${srcdir:?}/tests/kit.sh"

# ---- --function ----

for name in saxpy _Z5saxpyPf _Z5scalePf _Z5scalefi _ZN2nn4gemmIfEEvPT_ _ZN12_GLOBAL__N_14fillEv; do
    echo ".entry $name() {}"
done >names.ptx
picks() {
    gives 0 ptxfe --print --function="$1" names.ptx
    [ "$(sed -n 's/^.entry \(.*\)()/\1/p' "$out" | xargs)" = "$2" ] || fail "$1 picks $(cat "$out")"
}
picks saxpy saxpy
picks '_Z5sc*' '_Z5scalePf _Z5scalefi'
if ptxfe --summary names.ptx | grep -q demangled; then
    picks scale '_Z5scalePf _Z5scalefi'
    picks 'scale(float*)' _Z5scalePf
    picks 'scale(float,int)' _Z5scalefi
    for name in gemm nn::gemm 'gemm<float>' 'void nn::gemm<float>(float*)' 'nn::*' 'g?mm'; do
        picks "$name" _ZN2nn4gemmIfEEvPT_
    done
    picks fill _ZN12_GLOBAL__N_14fillEv
    picks 'sax*' 'saxpy _Z5saxpyPf'
fi
gives 1 ptxfe --print --function=gemn names.ptx
holds "$errors" "the nearest: '_ZN2nn4gemmIfEEvPT_'$"
gives 1 ptxfe --print --function='v*' names.ptx
holds "$errors" "no function 'v\*'"

# The text of a summary does not repeat a long name in each parameter.
long=a_kernel_whose_name_is_too_long_to_repeat
echo ".entry $long(.param .u32 ${long}_param_0) {} .entry k(.param .u32 k_param_0) {}" >long.ptx
gives 0 ptxfe --summary long.ptx
holds "$out" ' .u32 \(\.\.\.\|k\)_param_0$' 2
gives 0 ptxfe --summary=json long.ptx
holds "$out" "\"${long}_param_0\""

# ---- --arch: each row is what ptxas 13.2 says ----

while read -r target architecture status; do
    printf '.version 9.0\n.target %s\n' "$target" >target.ptx
    gives "$status" ptxfe --arch="$architecture" target.ptx
done <<END
sm_87 sm_89 0
sm_87 sm_86 1
sm_90 sm_90a 0
sm_90a sm_90a 0
sm_90a sm_90 1
sm_90a sm_100a 1
sm_100f sm_100 0
sm_100f sm_103a 0
sm_100f sm_110f 1
sm_103f sm_100f 1
sm_101 sm_103 0
sm_101a sm_110a 0
sm_101f sm_103 1
END
kernel k 'ret;' >k.ptx
gives 1 ptxfe --arch=sm_75 --arch=sm_90 --arch=sm_70 k.ptx
holds "$errors" 'k.ptx:2:9: error: this module cannot be compiled for sm_7' 2
sed 's/size 64/size 32/' k.ptx >narrow.ptx
gives 1 ptxfe --arch=sm_90 narrow.ptx
holds "$errors" '32-bit'
kernel k '.shared .b8 s[60000];' >large.ptx
gives 1 ptxfe -Werror --arch=sm_90a --arch=sm_90 large.ptx
gives 0 ptxfe -Werror --arch=sm_90a large.ptx
kernel k '.reg .b32 r; shfl.up.b32 r, r, 1, 0;' | sed 's/sm_80/sm_60/' >unsynced.ptx
gives 0 ptxfe -Werror --arch=sm_61 unsynced.ptx
gives 0 ptxfe --arch=sm_61 --arch=sm_75 unsynced.ptx
holds "$errors" 'unpredictable on sm_75.*-Wmissing-sync' 1
sed 's/k()/k(.param .align 64 .b8 map[128])/' k.ptx >map.ptx
gives 0 ptxfe --summary=json --arch=sm_90 map.ptx
holds "$out" '"target":"sm_80".*"offset":48'
gives 2 ptxfe --summary --arch=sm_90 --arch=sm_100 map.ptx
gives 2 ptxfe --arch=hopper k.ptx

# ---- --source ----

mkdir sub && mkfifo sub/pipe
printf 'first\r\n\tif (a)\t  b; \033\r\n' >sub/k.cu
{
    kernel k "$(printf '.loc %s 0 ret;\n' '1 2' '1 2' '2 1' '3 1' '1 3' '1 0' '1 1')"
    printf '.file %s\n' '1 "k.cu"' '2 "missing.cu"' '3 "pipe"'
} >sub/k.ptx
gives 0 ptxfe --print --source --strip-debug sub/k.ptx
holds "$out" '// k.cu' 2
holds "$out" '^    // k.cu:2: if (a) b; \\x1b$' 1
gives 0 ptxfe --print --source -i sub/k.ptx
gives 0 ptxfe --print --source --verify sub/k.ptx
gives 2 ptxfe --json --source sub/k.ptx

# ---- --diff ----

kernel k 'exit;' >new.ptx
gives 0 ptxfe --diff k.ptx - <k.ptx
empty "$out"
gives 1 ptxfe --diff -o k.diff k.ptx new.ptx
printf '%s\n' '--- k.ptx' '+++ new.ptx' '@@ -4,4 +4,4 @@ function k' ' .entry k()' ' {' '-    ret;' \
    '+    exit;' ' }' >expected
same expected k.diff
gives 1 ptxfe --diff --color=always k.ptx new.ptx
holds "$out" '\[32m+    exit;'
gives 1 ptxfe --diff /dev/null k.ptx
holds "$out" '^added function k in k.ptx$'
listing >old.txt
listing | sed 's/second/third/' >new.txt
gives 1 ptxfe --diff old.txt new.txt
holds "$out" '^removed function second from old.txt#2'
holds "$out" '' 2
for name in $(seq 40); do listing | sed "s/first/f$name/; s/ret;/exit;/"; done >many.txt
ptxfe --diff old.txt many.txt >expected
gives 1 ptxfe --diff -j4 old.txt many.txt
same expected "$out"
holds "$out" '^added function f' 40
gives 1 ptxfe --diff --function=second --function=third old.txt new.txt
gives 0 ptxfe --diff --function='f*' old.txt new.txt
gives 0 ptxfe --diff --module=1 old.txt new.txt
gives 2 ptxfe --diff --function=fourth old.txt new.txt
kernel k 'ret 1 2' >bad.ptx
gives 2 ptxfe --diff k.ptx bad.ptx
holds "$errors" '^bad.ptx:6'
gives 2 ptxfe --diff k.ptx missing.ptx
gives 2 ptxfe --diff k.ptx
finish
