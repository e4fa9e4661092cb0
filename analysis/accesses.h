/* The accesses of one instruction to memory. */
#ifndef ANALYSIS_ACCESSES_H
#define ANALYSIS_ACCESSES_H

#include <ptxfe/instruction.h>

/* As ptxfe_accesses_of, for an instruction whose names are bound. It does not allocate. */
size_t find_accesses(const ptxfe_node *instruction,
                     ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES]);

/* Sets the base, index, scale and offset of an access from its operand. */
void split_address(ptxfe_memory_access *access);

/* PTXFE_SPACE_PARAM for either kind of parameter; any other space as it is. */
static inline ptxfe_space space_as_written(ptxfe_space space)
{
    bool is_parameter = space == PTXFE_SPACE_PARAM_ENTRY || space == PTXFE_SPACE_PARAM_FUNC;
    return is_parameter ? PTXFE_SPACE_PARAM : space;
}

#endif
