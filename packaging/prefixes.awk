# prefixes.awk HEADER... -
# Reads the public headers, then what nm says of the library, and writes a header that gives every
# other name a prefix. Unlike a macro, the pragma changes only the name that the linker sees.

FILENAME ~ /\.h$/ {
    if (match($0, /ptxfe_[a-z0-9_]*\(/))
        is_public[substr($0, RSTART, RLENGTH - 1)] = 1
    next
}

# A line that has an address is a definition. Mach-O puts an underscore before every name.
NF == 3 && $2 != "U" {
    name = $3
    sub(/^_/, "", name)
    if (name ~ /^[A-Za-z][A-Za-z0-9_]*$/ && !(name in is_public)) {
        print "#pragma redefine_extname " name " ptxfe__" name
        count++
    }
}

END {
    if (!count) {
        print "nm cannot read the library; configure with another NM, or --disable-static" | "cat >&2"
        exit 1
    }
}
