/* The accesses of one instruction to memory. */
#ifndef ANALYSIS_ACCESSES_H
#define ANALYSIS_ACCESSES_H

#include <ptxfe/instruction.h>

/* As ptxfe_accesses_of, for an instruction whose names are bound. It does not allocate. */
size_t find_accesses(const ptxfe_node *instruction,
                     ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES]);

/* Sets the base, index, scale and offset of an access from its operand. */
void split_address(ptxfe_memory_access *access);

#endif
