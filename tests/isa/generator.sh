#!/bin/sh
# The generator refuses a faulty description at the right line, and ignores the order of its files.
set -u
description=$srcdir/isa/description
scratch=$(mktemp -d) || exit 99
trap 'rm -rf "$scratch"' EXIT
status=0

generate() {
    out=$1
    shift
    isa/generate "$scratch/$out.c" "$scratch/opcodes.h" "$scratch/checks.h" "$@"
}

# refuses CLAUSE MESSAGE: the clause is line 5 of an otherwise sound description.
refuses() {
    printf '%s\n' 'instruction twice "Double"' '  d a: type' '  form only {.sat}.type d, a' \
        '    type = u32 s32' "$1" >"$scratch/bad.isa"
    if generate bad "$description/common.isa" "$description/targets.isa" "$scratch/bad.isa" \
        2>"$scratch/errors" || ! grep -qF "bad.isa:5: error: $2" "$scratch/errors"; then
        echo "FAIL: '$1' should give: $2"
        cat "$scratch/errors"
        status=1
    fi
}

refuses 'if sta: needs 7.0' "no form of 'twice' has a slot, value or operand 'sta'"
refuses 'if sat and: needs 7.0' "cannot read the condition"
refuses 'if a is blue: needs 7.0' "'blue' is not one of the traits"
refuses 'if a is constant: a: u32' "an operand's definition may depend only on slots"
refuses 'needs sm_99' "there is no target 'sm_99'"
refuses 'effects explodes' "'explodes' is not one of the effects"
refuses 'uniform grid' "expected 'uniform warp' or 'uniform block'"
refuses 'a: u33' "'u33' is no type"
refuses 'a: u32 taller' "'taller' is not an option"
# shellcheck disable=SC2016
refuses 'type = $nothing' "there is no set"
refuses 'use nothing' "there is no group 'nothing'"
refuses 'form other .u32 d, z' "the operand 'z' is not defined"
refuses 'form other .space d' "give the slot 'space' its values"
refuses 'instruction twice "Again"' "'twice' is already described"
refuses 'access a: peek' "an access starts with read, write, update or none"
refuses 'access z: read' "no form of 'twice' has a slot, value or operand 'z'"
refuses 'means a: u33' "'u33' is no type"
refuses 'form load .u32 d, [p]
  p: address global' "no 'access' clause always says what is done at the operand 'p'"
refuses 'form load {.sat}.u32 d, [p]
  p: address global
  if sat: access p: read' "no 'access' clause always says"
refuses 'holds d: until never' "there is no instruction 'never'"
refuses 'form long .u32 d, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a' "commas may separate at most 16"
refuses 'frobnicate' "cannot read the clause"

generate forwards "$description"/*.isa
set --
for file in "$description"/*.isa; do
    set -- "$file" "$@"
done
generate backwards "$@"
cmp "$scratch/forwards.c" "$scratch/backwards.c" || status=1
exit $status
