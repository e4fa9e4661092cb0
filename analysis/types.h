/* What operands and symbols are. The instruction's names must be bound; nothing here allocates. */
#ifndef ANALYSIS_TYPES_H
#define ANALYSIS_TYPES_H

#include "ast/form.h"
#include "bind/entity.h"

ptxfe_type entity_type(const struct entity *entity);
ptxfe_space entity_space(const struct entity *entity);

/* Where the form says `a/b`, the one of the two that the operand's declaration makes it. Any other
 * operand comes back as it is. */
struct operand operand_as_declared(struct operand operand);

/* See ptxfe_operand_type and ptxfe_immediate_of. */
ptxfe_type operand_type(const ptxfe_node *instruction, struct operand operand);
bool operand_immediate(const ptxfe_node *instruction, struct operand operand,
                       const ptxfe_node *constant, uint64_t *bits);

/* For the public calls. An instruction that is not in the tree keeps what bindings it has. */
ptxfe_status bind_instruction(const ptxfe_node *instruction);

#endif
