/* The description of an instruction or special register, as text for a reader. */
#ifndef ISA_EXPLAIN_H
#define ISA_EXPLAIN_H

#include "support/output.h"

#include <stdbool.h>

/* Writes the forms of an opcode ("ld"), those that a mnemonic fits ("ld.global.u32"), the opcodes
 * that start with some words ("tcgen05"), or a special register ("%tid"). For any other name it
 * writes nothing and returns false. */
bool isa_explain(struct output *out, const char *name);

#endif
