#!/bin/sh
# The option table, --help, the manual page, docs/command.md and the completion name the same options.
. "$srcdir/tests/kit.sh"
completion=$srcdir/packaging/completion/ptxfe

# The words of the input that start with a hyphen. -Werror and its like are -W with an argument.
options() { tr -cs 'A-Za-z-' '\n' | grep -E '^--?[A-Za-z]' | sed 's/^-W.*/-W/' | sort -u; }

{
    sed -n 's/^ *{"\([a-z-]*\)", [a-z]*_argument.*/--\1/p' "$srcdir/cli/options.c"
    sed -n 's/.*getopt_long(argc, argv, "\([^"]*\)".*/\1/p' "$srcdir/cli/options.c" | sed 's/[A-Za-z]/ -&/g'
} | options >table
holds table '^--print$'
holds table '^-o$'

ptxfe --help | cut -c 1-28 | grep '^  -' | options >help
same table help
sed -n '/^\.TP/{n;s/\\f[BIRP]//g;s/\\-/-/g;p;}' "$srcdir/man/ptxfe.1" | options >manual
same table manual
grep '^| `-' "$srcdir/docs/command.md" | sed 's/ | .*//' | options >page
same table page

command -v bash >/dev/null || finish

# completes WORD...: what bash offers for the last word, which it has split at each =.
completes() {
    # shellcheck disable=SC2016
    bash -c '. "$0"; COMP_WORDS=(ptxfe "$@") COMP_CWORD=$#; _ptxfe; printf "%s\n" "${COMPREPLY[@]}"' \
        "$completion" "$@"
}
completes - | options >offered
same table offered
gives 0 completes --dump-ast = c
holds "$out" '^compact$'
holds "$out" tree 0
gives 0 completes --color =
printf '%s\n' always auto never >expected
sort "$out" >offered
same expected offered
finish
