#include "analysis/types.h"

#include "ast/constant.h"
#include "bind/bind.h"
#include "isa/facts.h"

#include <string.h>

/* ---- Declarations and symbols ---- */

static const char *qualifier_name(const ptxfe_node *declaration, enum word_class class)
{
    bool is_declaration = declaration && declaration->kind == PTXFE_NODE_DECLARATION;
    const ptxfe_node *qualifier = is_declaration ? ast_qualifier(declaration, class) : NULL;
    return qualifier ? word_name(qualifier->word) : NULL;
}

ptxfe_type ptxfe_declaration_type(const ptxfe_node *declaration)
{
    return ptxfe_find_type(qualifier_name(declaration, CLASS_TYPE));
}

ptxfe_space ptxfe_declaration_space(const ptxfe_node *declaration)
{
    return ptxfe_find_space(qualifier_name(declaration, CLASS_SPACE));
}

ptxfe_type entity_type(const struct entity *entity)
{
    if (entity_special(entity))
        return isa_describe_type(entity->special->type);
    return ptxfe_find_type(entity->type ? word_name(entity->type) : NULL);
}

ptxfe_space entity_space(const struct entity *entity)
{
    if (entity_special(entity))
        return PTXFE_SPACE_SREG;
    if (entity->space == WORD_PARAM)
        return entity->parameter == KERNEL_PARAMETER ? PTXFE_SPACE_PARAM_ENTRY
                                                     : PTXFE_SPACE_PARAM_FUNC;
    return ptxfe_find_space(entity->space ? word_name(entity->space) : NULL);
}

ptxfe_type ptxfe_symbol_type(const ptxfe_symbol *symbol)
{
    return ptxfe_symbol_is_alive(symbol) ? entity_type(symbol->entity) : (ptxfe_type){0};
}

ptxfe_space ptxfe_symbol_space(const ptxfe_symbol *symbol)
{
    return ptxfe_symbol_is_alive(symbol) ? entity_space(symbol->entity) : PTXFE_SPACE_NONE;
}

/* ---- Operands ---- */

static bool is_predicate(const struct isa_operand *isa)
{
    return isa_types[isa->types[0]].kind == ISA_TYPE_PREDICATE;
}

/* How many elements a vector in braces or a vector register has; 1 for anything else. */
static unsigned written_length(const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_VECTOR)
        return (unsigned)ast_child_count(node);
    const struct entity *entity = entity_of(node);
    if (entity && entity_special(entity))
        return entity->special->length ? entity->special->length : 1U;
    return entity && entity->kind == ENTITY_REGISTER ? entity->vector : 1U;
}

/* The two differ in being a predicate, a vector or a float. */
static bool is_alternative(struct operand operand)
{
    const struct isa_operand *other = operand.isa->alternative;
    const ptxfe_symbol *symbol = ast_symbol_in(operand.node);
    ptxfe_type_kind kind = symbol ? entity_type(symbol->entity).kind : PTXFE_TYPE_NONE;
    if (is_predicate(other))
        return kind == PTXFE_TYPE_PREDICATE;
    if (written_length(operand.node) > 1)
        return other->length > 1 || other->options & ISA_OPTION_PADDED;
    if (isa_types[operand.isa->types[0]].kind != ISA_TYPE_FLOAT)
        return false;
    struct constant value;
    if (ast_is_constant(operand.node))
        return ast_evaluate(NULL, operand.node, &value) && !constant_is_float(value);
    return kind == PTXFE_TYPE_SIGNED || kind == PTXFE_TYPE_UNSIGNED || kind == PTXFE_TYPE_BITS;
}

struct operand operand_as_declared(struct operand operand)
{
    if (operand.isa->alternative && is_alternative(operand))
        operand.isa = operand.isa->alternative;
    return operand;
}

/* Into how many parts an operand is split, as in mov.b64 {a, b}, x. */
static unsigned packed_parts(struct operand operand)
{
    return operand.isa->options & ISA_OPTION_PACKED ? written_length(operand.node) : 1;
}

/* Where a definition has several types and no meaning, the register's size chooses. */
static size_t type_row(const struct isa_variant *variant, struct operand operand)
{
    const uint8_t *types = operand.isa->types;
    size_t meant = isa_meant_type(variant, operand.isa);
    if (!meant || meant != types[0] || !types[1])
        return meant;
    bool is_vector = operand.node->kind == PTXFE_NODE_VECTOR;
    const ptxfe_symbol *symbol =
        ast_symbol_in(is_vector ? ast_child(operand.node, 0) : operand.node);
    unsigned bits = symbol ? entity_type(symbol->entity).bits : 0;
    for (size_t i = 0; i < ISA_MAX_TYPES && types[i]; i++)
        if (isa_types[types[i]].bits == bits && isa_takes_integers(&isa_types[types[i]]))
            return types[i];
    return meant;
}

ptxfe_type operand_type(const ptxfe_node *instruction, struct operand operand)
{
    static const char bit_types[][4] = {"b8", "b16", "b32", "b64"};
    operand = operand_as_declared(operand);
    ptxfe_type type = isa_describe_type(type_row(ast_variant(instruction), operand));
    unsigned parts = packed_parts(operand);
    if (parts < 2 || !isa_packs(operand.isa, parts))
        return type;
    return ptxfe_find_type(bit_types[__builtin_ctz(type.bits / parts / 8)]);
}

/* The first of a texture array's coordinates is the index of a layer. */
static bool is_layer(struct operand operand, const ptxfe_node *node)
{
    return operand.isa->options & ISA_OPTION_INDEXED && operand.node->kind == PTXFE_NODE_VECTOR &&
           ast_is_within(node, ast_child(operand.node, 0));
}

static ptxfe_type element_type(const ptxfe_node *instruction, struct operand operand,
                               const ptxfe_node *element)
{
    return is_layer(operand, element) ? ptxfe_find_type("u32") : operand_type(instruction, operand);
}

bool operand_immediate(const ptxfe_node *instruction, struct operand operand,
                       const ptxfe_node *constant, uint64_t *bits)
{
    bool is_element =
        operand.node->kind == PTXFE_NODE_VECTOR && ast_parent(constant) == operand.node;
    struct constant value;
    if ((constant != operand.node && !is_element) || !ast_is_constant(constant) ||
        !ast_evaluate(NULL, constant, &value))
        return false;
    return constant_bits_as(value, element_type(instruction, operand, constant), bits);
}

/* ---- The public calls ---- */

ptxfe_status bind_instruction(const ptxfe_node *instruction)
{
    if (!instruction || instruction->kind != PTXFE_NODE_INSTRUCTION)
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = bind_try_at(ast_module_of(instruction), instruction);
    return status == PTXFE_BAD_ARGUMENT ? PTXFE_OK : status;
}

/* It only reads, so threads may share a module that has not been bound. */
static struct operand find_operand(const ptxfe_node *instruction, const ptxfe_node *node)
{
    if (!node || !ptxfe_form_of(instruction))
        return (struct operand){0};
    struct operand operand = ast_operand_holding(instruction, node);
    return operand.isa ? operand_as_declared(operand) : operand;
}

static struct operand find_bound_operand(const ptxfe_node *instruction, const ptxfe_node *node)
{
    return bind_instruction(instruction) == PTXFE_OK ? find_operand(instruction, node)
                                                     : (struct operand){0};
}

ptxfe_node *ptxfe_operand(const ptxfe_node *instruction, const char *name)
{
    struct operand operands[AST_MAX_FLAT_OPERANDS];
    size_t count = ptxfe_form_of(instruction) ? ast_flat_operands(instruction, operands) : 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(operand_as_declared(operands[i]).isa->name, name) == 0)
            return operands[i].node;
    return NULL;
}

ptxfe_type ptxfe_operand_type(const ptxfe_node *instruction, const ptxfe_node *operand)
{
    struct operand found = find_bound_operand(instruction, operand);
    return found.isa ? element_type(instruction, found, operand) : (ptxfe_type){0};
}

bool ptxfe_operand_info_of(const ptxfe_node *instruction, const ptxfe_node *operand,
                           ptxfe_operand_info *info)
{
    struct operand found = find_operand(instruction, operand);
    const struct isa_operand *isa = found.isa;
    if (!isa)
        return false;
    *info = (ptxfe_operand_info){isa->name, isa->role & ISA_READ, isa->role & ISA_WRITE,
                                 element_type(instruction, found, operand).name,
                                 isa->length ? isa->length : packed_parts(found)};
    return true;
}

bool ptxfe_immediate_of(const ptxfe_node *instruction, const ptxfe_node *constant, uint64_t *bits)
{
    struct operand found = find_bound_operand(instruction, constant);
    return found.isa && operand_immediate(instruction, found, constant, bits);
}
