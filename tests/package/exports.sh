#!/bin/sh
# The libraries export what exports.txt lists and the headers declare, and nothing else. After a
# change to that list, raise LIBPTXFE_VERSION_INFO in configure.ac for the next release.
. "$srcdir/tests/kit.sh"
list=$srcdir/tests/package/exports.txt

cat "$srcdir"/include/ptxfe/*.h | tr '\n' ' ' | grep -o 'PTXFE_API [a-z_0-9 *]*ptxfe_[a-z_0-9]*(' |
    sed 's/.*[ *]//; s/($//' | sort -u >declared
same "$list" declared

libraries=0
for library in "$builddir/.libs/libptxfe.so" "$builddir/.libs/libptxfe.a"; do
    [ -e "$library" ] || continue
    case $library in *.so) table=--dynamic ;; *) table=--extern-only ;; esac
    # Names that start with two underscores are the compiler's.
    $NM $table --defined-only "$library" | awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort >exported
    latest=$library
    same "$list" exported
    libraries=$((libraries + 1))
done
[ $libraries -gt 0 ] || fail "neither library was found"

sed -n 's/^\.BR \(ptxfe_[a-z_0-9]*\) ().*/\1/p' "$srcdir/man/libptxfe.3" | sort -u >documented
same "$list" documented
finish
