/* The public way to read instructions. */
#include "ast/form.h"

#include <ptxfe/instruction.h>

static bool is_instruction(const ptxfe_node *node)
{
    return node && node->kind == PTXFE_NODE_INSTRUCTION;
}

/* Any other node gets a variant with nothing in it. */
static const struct isa_variant *variant_of(const ptxfe_node *node)
{
    static const struct isa_variant none = {0};
    return is_instruction(node) ? ast_mnemonic(node)->variant : &none;
}

ptxfe_opcode ptxfe_opcode_of(const ptxfe_node *instruction)
{
    return variant_of(instruction)->opcode;
}

const ptxfe_form *ptxfe_form_of(const ptxfe_node *instruction)
{
    return (const ptxfe_form *)variant_of(instruction)->form;
}

const char *ptxfe_mnemonic(const ptxfe_node *instruction)
{
    return is_instruction(instruction) ? ast_text(ast_mnemonic(instruction)) : NULL;
}

ptxfe_node *ptxfe_guard(const ptxfe_node *instruction)
{
    return is_instruction(instruction) ? ast_guard(instruction) : NULL;
}

const char *ptxfe_modifier(const ptxfe_node *instruction, const char *slot)
{
    return ptxfe_form_of(instruction) ? isa_slot_value(variant_of(instruction), slot) : NULL;
}

bool ptxfe_has_modifier(const ptxfe_node *instruction, const char *value)
{
    return isa_has_modifier(variant_of(instruction), value);
}

size_t ptxfe_modifier_count(const ptxfe_node *instruction)
{
    return variant_of(instruction)->modifier_count;
}

const char *ptxfe_modifier_at(const ptxfe_node *instruction, size_t index, const char **slot)
{
    const struct isa_variant *variant = variant_of(instruction);
    struct isa_modifier modifier = {0};
    if (index < variant->modifier_count)
        modifier = variant->modifiers[index];
    if (slot)
        *slot = modifier.slot;
    return modifier.value;
}

size_t ptxfe_operand_count(const ptxfe_node *instruction)
{
    return is_instruction(instruction) ? ast_operands(instruction).count : 0;
}

ptxfe_node *ptxfe_operand_at(const ptxfe_node *instruction, size_t index)
{
    return index < ptxfe_operand_count(instruction) ? nodes_at(ast_operands(instruction), index)
                                                    : NULL;
}

ptxfe_type ptxfe_modifier_type(const ptxfe_node *instruction, const char *slot)
{
    return ptxfe_find_type(ptxfe_modifier(instruction, slot));
}

ptxfe_space ptxfe_modifier_space(const ptxfe_node *instruction, const char *slot)
{
    return ptxfe_find_space(ptxfe_modifier(instruction, slot));
}
