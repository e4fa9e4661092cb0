#!/bin/sh
# The libraries export what exports.txt lists and the headers declare. The static one's other names
# all have a prefix. After a change to the list, raise LIBPTXFE_VERSION_INFO for the next release.
. "$srcdir/tests/package/kit.sh"
list=$srcdir/tests/package/exports.txt

cat "$srcdir"/include/ptxfe/*.h | tr '\n' ' ' | grep -o 'PTXFE_API [a-z_0-9 *]*ptxfe_[a-z_0-9]*(' |
    sed 's/.*[ *]//; s/($//' | sort -u >declared
same "$list" declared

describe_libraries "$builddir/libptxfe.la"
[ -n "$dlname$old_library" ] || fail "neither library was built"
if [ -n "$dlname" ]; then
    # Only ELF has a table of dynamic symbols apart from the global ones.
    { defined_names -D "$builddir/.libs/$dlname" 2>/dev/null | grep . ||
        defined_names -g "$builddir/.libs/$dlname"; } >shared
    same "$list" shared
fi
if [ -n "$old_library" ]; then
    defined_names -g "$builddir/.libs/$old_library" | grep -v '^ptxfe__' >static
    same "$list" static
fi

sed -n 's/^\.BR \(ptxfe_[a-z_0-9]*\) ().*/\1/p' "$srcdir/man/libptxfe.3" | sort -u >documented
same "$list" documented
finish
