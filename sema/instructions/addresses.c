#include "sema/instructions/addresses.h"

#include "isa/phrase.h"
#include "sema/gates.h"
#include "sema/instructions/operands.h"
#include "sema/report.h"
#include "sema/types.h"

#include <string.h>

static const struct {
    enum isa_space space;
    enum word word;
} spaces[] = {
    {ISA_SPACE_GLOBAL, WORD_GLOBAL}, {ISA_SPACE_CONST, WORD_CONST}, {ISA_SPACE_LOCAL, WORD_LOCAL},
    {ISA_SPACE_SHARED, WORD_SHARED}, {ISA_SPACE_PARAM, WORD_PARAM},
};

/* "must WANTED, but 'a' is a label" */
static bool wrong_base(const struct operand_use *use, enum code code, const ptxfe_node *node,
                       const char *wanted)
{
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    return sema_operand_error(use, code, node, "must %s, but '%.80s' is %s", wanted,
                              symbol->name->text, sema_describe_symbol(use->checker, symbol));
}

/* The bits of a single integer register, special or not; 0 for anything else. */
static unsigned integer_bits(const struct entity *entity)
{
    if ((entity->kind != ENTITY_REGISTER && !entity_special(entity)) ||
        sema_vector_length(entity) > 1)
        return 0;
    const struct isa_type *type = &isa_types[sema_register_type(entity)];
    return isa_takes_integers(type) && type->bits >= 8 && type->bits <= 64 ? type->bits : 0;
}

static bool check_element(const struct operand_use *use, const ptxfe_node *element)
{
    const ptxfe_node *base = ast_child(element, 0);
    const ptxfe_node *index = ast_child(element, 1);
    if (!ast_symbol(base)->entity->is_array)
        return sema_operand_error(use, CODE_ARRAY_INDEX, base,
                                  "has an index, but '%.80s' is not an array", ast_text(base));
    const ptxfe_symbol *symbol = ast_symbol_in(index);
    if (!symbol)
        return sema_check_integer(use, index, "index");
    if (!integer_bits(symbol->entity))
        return wrong_base(use, CODE_ARRAY_INDEX, index,
                          "have an integer register or a constant as its index");
    return index->kind != PTXFE_NODE_OFFSET ||
           sema_check_integer(use, ast_child(index, 1), "offset");
}

bool sema_check_address_value(const struct operand_use *use, const ptxfe_node *node)
{
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    const struct entity *entity = symbol->entity;
    if (node->kind == PTXFE_NODE_ELEMENT && !check_element(use, node))
        return false;
    const struct isa_type *type = &isa_types[use->operand->types[0]];
    if (!isa_takes_integers(type) || type->kind == ISA_TYPE_PREDICATE)
        return sema_operand_error(
            use, CODE_OPERAND_TYPE, node,
            "is .%s, but '%.80s' stands for its address, an integer%s", isa_string(type->name),
            symbol->name->text, entity->kind == ENTITY_VARIABLE ? "; read its value with ld" : "");
    if (entity->kind != ENTITY_VARIABLE)
        return true;
    if (entity_is_handle(entity) && type->bits != 64)
        return sema_operand_error(use, CODE_OPERAND_TYPE, node,
                                  "is .%s, but the handle of '%.80s' needs 64 bits",
                                  isa_string(type->name), symbol->name->text);
    if (entity->space == WORD_PARAM && entity->parameter == NOT_A_PARAMETER)
        return sema_operand_error(use, CODE_PARAMETER_ACCESS, node,
                                  "cannot take the address of '%.80s', an argument of a call",
                                  symbol->name->text);
    return true;
}

static bool check_parameter(const struct operand_use *use, const ptxfe_node *base)
{
    const struct isa_variant *variant = use->variant;
    enum parameter_role role = ast_symbol(base)->entity->parameter;
    bool is_input = role == KERNEL_PARAMETER || role == FUNCTION_PARAMETER;
    if (is_input && variant->effects & ISA_EFFECT_WRITES_MEMORY)
        return sema_operand_error(use, CODE_PARAMETER_ACCESS, base,
                                  "cannot write to the input parameter '%.80s'", ast_text(base));
    if (role == FUNCTION_RESULT && variant->effects & ISA_EFFECT_READS_MEMORY)
        return sema_operand_error(use, CODE_PARAMETER_ACCESS, base,
                                  "cannot read the function's own result '%.80s'", ast_text(base));
    if (role == NOT_A_PARAMETER && use->is_guarded)
        return sema_operand_error(
            use, CODE_PARAMETER_ACCESS, base,
            "is '%.80s', which a call passes, so the instruction cannot have a "
            "guard; guard the call instead",
            ast_text(base));
    if (role == KERNEL_PARAMETER && isa_has_modifier(variant, "param::func"))
        return wrong_base(use, CODE_PARAMETER_ACCESS, base, "be a parameter of a .func");
    if (role != KERNEL_PARAMETER && isa_has_modifier(variant, "param::entry"))
        return wrong_base(use, CODE_PARAMETER_ACCESS, base, "be a kernel parameter");
    return true;
}

static bool check_variable(const struct operand_use *use, const ptxfe_node *base)
{
    const struct entity *entity = ast_symbol(base)->entity;
    unsigned allowed = use->operand->spaces;
    if (allowed & ISA_SPACE_GENERIC)
        allowed |= ISA_SPACE_GLOBAL | ISA_SPACE_SHARED | ISA_SPACE_LOCAL;
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (allowed & spaces[i].space && entity->space == spaces[i].word &&
            !entity_is_handle(entity))
            return entity->space != WORD_PARAM || check_parameter(use, base);
    struct arena *arena = &use->checker->scratch;
    struct isa_choices names = {0};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (allowed & spaces[i].space)
            isa_add_choice(&names, word_spelling(spaces[i].word));
    const char *wanted = names.count ? isa_join_choices(arena, &names, "") : "tensor";
    return wrong_base(use, CODE_VARIABLE_SPACE, base,
                      arena_format(arena, "be an address in %s memory", wanted));
}

static bool check_base_register(const struct operand_use *use, const ptxfe_node *base)
{
    const struct entity *entity = ast_symbol(base)->entity;
    unsigned bits = integer_bits(entity);
    if (!bits && use->operand->options & ISA_OPTION_LAX &&
        sema_is_scalar_register(entity, ~(1U << sema_type_row(WORD_PRED))))
        return sema_operand_warning(use, base, "an integer register");
    if (!bits)
        return wrong_base(use, CODE_ADDRESS_REGISTER, base,
                          "be built on a variable or an integer register");
    if (use->operand->spaces == ISA_SPACE_TMEM && bits != 32)
        return wrong_base(use, CODE_ADDRESS_REGISTER, base, "be a 32-bit address in tensor memory");
    if (use->operand->options & ISA_OPTION_UNTYPED &&
        sema_register_type(entity) != sema_bits_row(bits))
        return wrong_base(use, CODE_ADDRESS_REGISTER, base,
                          "be built on an untyped register, such as .b32");
    if (use->operand->options & ISA_OPTION_PLAIN && (bits < 32 || entity_special(entity)))
        return wrong_base(use, CODE_ADDRESS_REGISTER, base,
                          "be built on an ordinary register of 32 or 64 bits");
    if (bits < 64 && use->checker->dialect.address_size == 64 &&
        !(use->operand->spaces & ~(ISA_SPACE_GENERIC | ISA_SPACE_GLOBAL)))
        sema_warning(use->checker, CODE_NARROW_ADDRESS, base,
                     "'%.80s' has %u bits, but a %s address in this module has 64", ast_text(base),
                     bits, use->operand->spaces & ISA_SPACE_GENERIC ? "generic" : "global");
    return !entity_special(entity) || sema_check_special(use->checker, base);
}

static bool check_unified(const struct operand_use *use, const ptxfe_node *node)
{
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    if (!(use->operand->options & ISA_OPTION_UNIFIED))
        return sema_operand_error(use, CODE_UNIFIED_ADDRESS, node, "cannot be .unified");
    if (symbol && symbol->entity->kind == ENTITY_VARIABLE && !symbol->entity->is_unified)
        return sema_operand_error(use, CODE_UNIFIED_ADDRESS, node,
                                  "is .unified, but '%.80s' lacks that attribute",
                                  symbol->name->text);
    return true;
}

bool sema_check_address(const struct operand_use *use, const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_ELEMENT && !(use->operand->options & ISA_OPTION_ARRAY))
        return sema_operand_error(
            use, CODE_ARRAY_INDEX, node,
            "cannot be an array element; write [%.80s+OFFSET], with the offset in bytes",
            ast_text(ast_child(node, 0)));
    if (node->kind == PTXFE_NODE_ELEMENT)
        return check_element(use, node) && check_variable(use, ast_child(node, 0));
    /* Inside a group, as in [map, {x, y}], an address has no brackets of its own. */
    if (node->kind == PTXFE_NODE_OFFSET)
        return sema_operand_error(use, CODE_OPERAND_OFFSET, node,
                                  "cannot have an offset; add it beforehand");
    bool has_parts = node->kind == PTXFE_NODE_ADDRESS;
    const ptxfe_node *first = has_parts ? ast_child(node, 0) : node;
    if (has_parts && node->word == WORD_UNIFIED && !check_unified(use, node))
        return false;
    if (first->kind != PTXFE_NODE_NAME) {
        if (!ast_is_constant(first))
            return sema_operand_error(use, CODE_ADDRESS_BASE, node,
                                      "must be a variable or a register");
        if (!(use->operand->spaces & ISA_SPACE_LOCAL))
            return sema_operand_error(
                use, CODE_ADDRESS_BASE, node,
                "cannot be a bare number, which only .local memory allows; put the "
                "address in a register");
        return sema_check_integer(use, first, "address");
    }
    if (has_parts && ast_child_count(node) > 1 &&
        !sema_check_integer(use, ast_child(node, 1), "offset"))
        return false;
    return ast_symbol(first)->entity->kind == ENTITY_VARIABLE ? check_variable(use, first)
                                                              : check_base_register(use, first);
}

bool sema_check_handle(const struct operand_use *use, const ptxfe_node *node)
{
    enum isa_operand_kind kind = use->operand->kind;
    enum word type = kind == ISA_OPERAND_SURFACE   ? WORD_SURFREF
                     : kind == ISA_OPERAND_SAMPLER ? WORD_SAMPLERREF
                                                   : WORD_TEXREF;
    bool is_bracketed =
        node->kind == PTXFE_NODE_ADDRESS && node->word == WORD_NONE && ast_child_count(node) == 1;
    const ptxfe_node *name = is_bracketed ? ast_child(node, 0) : node;
    if (name->kind != PTXFE_NODE_NAME)
        return sema_operand_error(use, CODE_HANDLE, node,
                                  "must be the plain name of a %s or of a 64-bit register",
                                  word_spelling(type));
    const struct entity *entity = ast_symbol(name)->entity;
    if (entity->kind == ENTITY_REGISTER && integer_bits(entity) == 64)
        return sema_require(use->checker, name, FEATURE_HANDLE_IN_REGISTER);
    enum word found = entity->space == WORD_TEX ? WORD_TEXREF : entity->type;
    if (entity->kind == ENTITY_VARIABLE &&
        (found == type || (found == WORD_SAMPLERREF && kind == ISA_OPERAND_TEXTURE_SAMPLER)))
        return true;
    return wrong_base(use, CODE_HANDLE, name,
                      arena_format(&use->checker->scratch, "be a %s or a 64-bit integer register",
                                   word_spelling(type)));
}
