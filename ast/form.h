/* An instruction's operands as its form sees them, for the parser, JSON and the edits alike. */
#ifndef AST_FORM_H
#define AST_FORM_H

#include "ast/node.h"

/* ---- Choosing a variant ---- */

/* One more than any form has, so that too many operands match none. */
enum { AST_MAX_SHAPES = ISA_MAX_OPERANDS + 1 };

/* Describes operands for isa_match_operands, and returns how many it has described. */
size_t ast_shapes_of(struct nodes operands, struct isa_shape shapes[AST_MAX_SHAPES]);

/* Gives a mnemonic the variant that its operands matched. */
void ast_set_variant(ptxfe_node *mnemonic, struct nodes operands,
                     const struct isa_variant *variant);

/* ---- Finding an operand ---- */

/* An operand, or one part of a pair or group, with what the variant says of it. */
struct operand {
    ptxfe_node *node;
    const struct isa_operand *isa;
};

/* What the variant says of one child of an operand, if that is a pair or group; else NULL. */
static inline const struct isa_operand *ast_isa_part(const ptxfe_node *operand,
                                                     const struct isa_operand *isa, size_t index)
{
    bool has_parts = isa && ast_is_one_of(operand, KIND_BIT(PAIR) | KIND_BIT(GROUP)) &&
                     isa->part_count == ast_child_count(operand);
    return has_parts ? &isa->parts[index] : NULL;
}

/* The operands in written order, with each pair and group taken apart. An unknown instruction has
 * none. Returns how many there are. */
enum { AST_MAX_FLAT_OPERANDS = 32 };
size_t ast_flat_operands(const ptxfe_node *instruction,
                         struct operand operands[AST_MAX_FLAT_OPERANDS]);

/* The operand with this name, or this place, in the form. NULL if it is not written. */
ptxfe_node *ast_operand(const ptxfe_node *instruction, const char *name);
ptxfe_node *ast_operand_in_place(const ptxfe_node *instruction, size_t place);

/* The one that a node is or lies in; for a whole pair or group, its first part. Else all NULL. */
struct operand ast_operand_holding(const ptxfe_node *instruction, const ptxfe_node *node);

/* Bits of enum isa_role, and this one: the write may leave some of the old value. */
enum { ROLE_PARTLY = 4 };

/* Calls `visit` for each NAME in an instruction, in written order, with its role. An unknown
 * instruction may read and write any. */
typedef void role_visitor(void *context, ptxfe_node *name, unsigned role);
void ast_visit_roles(const ptxfe_node *instruction, role_visitor *visit, void *context);

#endif
