#!/bin/sh
# Configures a build, in the current directory, with AddressSanitizer, UndefinedBehaviorSanitizer
# and libFuzzer's coverage. Both `make check` and `make fuzz` work in it.
exec "$(dirname "$0")/../../configure" --disable-static CC=clang CC_FOR_BUILD=cc \
    CPPFLAGS='-DEACH_PIECE_ALONE=1 -DTEST_STACK_KB=4096' \
    CFLAGS='-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all' \
    "$@"
