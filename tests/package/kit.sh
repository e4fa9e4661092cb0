# shellcheck shell=sh
# What the tests of the libraries share, beside tests/kit.sh.
. "$srcdir/tests/kit.sh"

# These give names as C spells them: Mach-O puts an underscore before each. Names that then start
# with an underscore, or have a dot, are the compiler's.
defined_names() {
    $NM "$@" | awk 'NF == 3 && $2 != "U" { print $3 }' | sed 's/^_//' | grep -v '^_' |
        grep -vF . | sort -u
}

undefined_names() { $NM -u "$1" | awk 'NF { print $NF }' | sed 's/^_//' | sort -u; }

# describe_libraries LA_FILE: sets $dlname and $old_library to the file names of the shared and the
# static library. Each is empty if that library was not built.
# shellcheck disable=SC1090
describe_libraries() { . "$1"; }
