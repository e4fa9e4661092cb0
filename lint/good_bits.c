#include "lint/good_bits.h"

#include "analysis/types.h"
#include "ast/constant.h"

static unsigned register_bits(const ptxfe_node *name)
{
    return 8 * (unsigned)entity_of(name)->size;
}

/* Those that the instruction reads or writes, which may be fewer than the register has. */
static unsigned operand_bits(const ptxfe_node *instruction, const ptxfe_node *name)
{
    struct operand operand = ast_operand_holding(instruction, name);
    ptxfe_type type = operand.isa ? operand_type(instruction, operand) : (ptxfe_type){0};
    return type.bits ? type.bits * type.lanes : ALL_BITS_GOOD;
}

bool reads_only_good_bits(const struct linter *linter, const struct use *read, unsigned good_bits)
{
    if (read->user == linter->flow->ssa->end_step)
        return false;
    const ptxfe_node *instruction = lint_instruction(linter, read->user);
    const struct isa_variant *variant = ast_variant(instruction);
    if (!variant->form || !read->name)
        return !variant->form; /* an unknown instruction may only write it */
    bool cancels = (variant->opcode == PTXFE_OP_XOR || variant->opcode == PTXFE_OP_SUB) &&
                   ast_symbol(lint_operand(linter, read->user, 1)) == ast_symbol(read->name) &&
                   ast_symbol(lint_operand(linter, read->user, 2)) == ast_symbol(read->name);
    return cancels || (good_bits && operand_bits(instruction, read->name) <= good_bits);
}

/* The bit at which a name starts, if it is one of those that a mov packs or unpacks. */
static unsigned packed_place(const ptxfe_node *name)
{
    const ptxfe_node *list = ast_parent(name);
    if (list->kind != PTXFE_NODE_VECTOR)
        return 0;
    return register_bits(name) * (unsigned)nodes_index_of(ast_children(list), name);
}

static bool truncates_to(const ptxfe_node *cvt, const ptxfe_node *result, unsigned bits)
{
    bool has_only_types = ast_variant(cvt)->modifier_count == 2; /* so it does not round or clamp */
    return has_only_types && operand_bits(cvt, result) <= bits;
}

static unsigned masked(const ptxfe_node *mask, unsigned good_bits)
{
    bool clears_the_rest =
        ast_is_constant(mask) && good_bits < 64 && !(ast_value_of(mask) >> good_bits);
    return clears_the_rest ? ALL_BITS_GOOD : 0;
}

static unsigned permuted(const struct linter *linter, const struct use *read, unsigned good_bits)
{
    const ptxfe_node *selector = lint_operand(linter, read->user, 3);
    bool is_second = read->name == lint_operand(linter, read->user, 2);
    if (!ast_is_constant(selector) ||
        ast_variant(lint_instruction(linter, read->user))->modifier_count > 1 ||
        (!is_second && read->name != lint_operand(linter, read->user, 1)))
        return 0;
    for (unsigned byte = 0; byte < 4; byte++) {
        unsigned source = (unsigned)(ast_value_of(selector) >> 4 * byte) & 7;
        if (source / 4 == is_second && 8 * (source % 4) >= good_bits)
            return 8 * byte;
    }
    return ALL_BITS_GOOD;
}

unsigned good_bits_of_result(const struct linter *linter, const struct use *read,
                             unsigned good_bits, uint32_t result)
{
    const ptxfe_node *instruction = lint_instruction(linter, read->user);
    const ptxfe_node *name = linter->flow->ssa->values.items[result].name;
    if (!name || !read->name)
        return 0;
    switch (ast_variant(instruction)->opcode) {
    case PTXFE_OP_MOV:
        good_bits += packed_place(read->name);
        if (good_bits && packed_place(name) + register_bits(name) <= good_bits)
            return ALL_BITS_GOOD;
        return good_bits > packed_place(name) ? good_bits - packed_place(name) : 0;
    case PTXFE_OP_CVT:
        return good_bits && truncates_to(instruction, name, good_bits) ? ALL_BITS_GOOD : 0;
    case PTXFE_OP_AND:
        return masked(lint_operand(linter, read->user, 2), good_bits);
    case PTXFE_OP_PRMT:
        return permuted(linter, read, good_bits);
    case PTXFE_OP_SHFL:
        return entity_of(name)->type == WORD_PRED ? ALL_BITS_GOOD : good_bits;
    case PTXFE_OP_SELP:
        return good_bits;
    default:
        return 0;
    }
}
