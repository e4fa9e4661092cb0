/* Operands in braces. */
#ifndef SEMA_INSTRUCTIONS_VECTORS_H
#define SEMA_INSTRUCTIONS_VECTORS_H

#include "sema/instructions/operands.h"

/* Whether a vector whose elements have one of these types fits. */
bool sema_vector_fits(const struct isa_operand *operand, uint32_t types);

bool sema_check_braces(const struct operand_use *use, const ptxfe_node *vector);

#endif
