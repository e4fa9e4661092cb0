/* The public way to read instructions. */
#include "ast/form.h"

#include <ptxfe/instruction.h>

#include <string.h>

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

ptxfe_node *ptxfe_operand(const ptxfe_node *instruction, const char *name)
{
    return is_instruction(instruction) ? ast_operand(instruction, name) : NULL;
}

bool ptxfe_operand_info_of(const ptxfe_node *instruction, const ptxfe_node *operand,
                           ptxfe_operand_info *info)
{
    if (!is_instruction(instruction) || !operand)
        return false;
    const struct isa_operand *found = ast_operand_holding(instruction, operand).isa;
    if (!found)
        return false;
    bool has_type = found->kind == ISA_OPERAND_VALUE && found->types[0];
    *info = (ptxfe_operand_info){found->name, found->role & ISA_READ, found->role & ISA_WRITE,
                                 has_type ? isa_string(isa_types[found->types[0]].name) : NULL,
                                 found->length ? found->length : 1U};
    return true;
}

static const char *space_name(unsigned spaces)
{
    static const char names[][8] = {"generic", "global", "const", "local",
                                    "shared",  "param",  "tmem"};
    return names[spaces ? __builtin_ctz(spaces) : 0];
}

static unsigned access_bits(const struct isa_variant *variant)
{
    const char *type = isa_slot_value(variant, "type");
    const char *vector = isa_slot_value(variant, "vec");
    if (!isa_slot_value(variant, "shape")) {
        bool is_sized = isa_operand_position(variant, "size") >= 0;
        unsigned bits = type && !is_sized ? isa_types[isa_find_type(type)].bits : 0;
        return vector ? bits * (unsigned)(vector[1] - '0') : bits;
    }
    /* Of a matrix, a thread moves what its registers hold. */
    for (size_t i = 0; i < variant->operand_count; i++) {
        const struct isa_operand *operand = &variant->operands[i];
        if (operand->kind == ISA_OPERAND_VALUE && operand->length)
            return operand->length * (unsigned)isa_types[operand->types[0]].bits;
    }
    return 0;
}

bool ptxfe_access_of(const ptxfe_node *instruction, ptxfe_access *access)
{
    const struct isa_variant *variant = variant_of(instruction);
    bool reads = variant->effects & ISA_EFFECT_READS_MEMORY;
    bool writes = variant->effects & ISA_EFFECT_WRITES_MEMORY;
    for (size_t i = 0; (reads || writes) && variant->operands && i < variant->operand_count; i++) {
        const struct isa_operand *operand = &variant->operands[i];
        if (operand->kind != ISA_OPERAND_ADDRESS)
            continue;
        *access = (ptxfe_access){ptxfe_operand_at(instruction, i), space_name(operand->spaces),
                                 access_bits(variant) / 8, reads, writes};
        return true;
    }
    return false;
}
