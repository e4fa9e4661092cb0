#include "analysis/accesses.h"

#include "analysis/types.h"
#include "ast/constant.h"
#include "isa/facts.h"

/* `a`, `a+4`, `[a+4]` or a constant. Gives the name, and adds the constant to *offset. */
static ptxfe_node *split_sum(ptxfe_node *node, uint64_t *offset)
{
    if (ast_is_one_of(node, KIND_BIT(ADDRESS) | KIND_BIT(OFFSET))) {
        if (ast_child_count(node) > 1)
            *offset += ast_value_of(ast_child(node, 1));
        node = ast_child(node, 0);
    }
    if (!ast_is_constant(node))
        return ast_name_in(node);
    *offset += ast_value_of(node);
    return NULL;
}

/* ptxas scales an index by the array's scalar type, whatever its vectors and dimensions. */
void split_address(ptxfe_memory_access *access)
{
    uint64_t offset = 0;
    if (access->operand->kind == PTXFE_NODE_ELEMENT) {
        access->base = ast_child(access->operand, 0);
        access->index = split_sum(ast_child(access->operand, 1), &offset);
        const struct entity *array = entity_of(access->base);
        access->scale = array ? word_type_size(array->type) : 0;
        offset *= access->scale;
    } else {
        access->base = split_sum(access->operand, &offset);
    }
    access->offset = (int64_t)offset;
}

static bool is_literal_size(const ptxfe_node *node)
{
    return node && ast_is_constant(node);
}

static void set_size(ptxfe_memory_access *access, const ptxfe_node *instruction,
                     const struct isa_access *row)
{
    if (row->size_place) {
        access->size = ast_operand_in_place(instruction, row->size_place - 1U);
        if (is_literal_size(access->size))
            access->bytes = ast_value_of(access->size);
        else
            access->extent = PTXFE_EXTENT_UNKNOWN;
    }
    if (!access->align) {
        bool is_natural = access->addressing == PTXFE_BY_ADDRESS && access->bytes;
        access->align = is_natural ? (unsigned)access->bytes : 1;
    }
    if (!row->limit_place)
        return;
    ptxfe_node *limit = ast_operand_in_place(instruction, row->limit_place - 1U);
    const ptxfe_symbol *symbol = ast_symbol_in(limit);
    if (!symbol || symbol->entity->type != WORD_PRED)
        access->size = limit;
    if (is_literal_size(limit))
        access->bytes = ast_value_of(limit);
    else
        access->extent = PTXFE_EXTENT_AT_MOST;
}

/* A parameter's name says whose it is. Through a register, a kernel can read only its own. */
static ptxfe_space parameter_space(const ptxfe_memory_access *access, const ptxfe_node *instruction)
{
    if (access->base && names_a(access->base, ENTITY_VARIABLE))
        return entity_of(access->base)->parameter == KERNEL_PARAMETER ? PTXFE_SPACE_PARAM_ENTRY
                                                                      : PTXFE_SPACE_PARAM_FUNC;
    const ptxfe_node *function = ast_unit_of(instruction)->function;
    return function && function->word == WORD_ENTRY && !access->writes ? PTXFE_SPACE_PARAM_ENTRY
                                                                       : PTXFE_SPACE_PARAM_FUNC;
}

/* An element that is `_` need not be loaded, and is not stored. */
static bool skips_elements(const struct operand *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (operands[i].node->kind == PTXFE_NODE_VECTOR)
            AST_FOR_CHILDREN (element, operands[i].node)
                if (element->kind == PTXFE_NODE_SINK)
                    return true;
    return false;
}

static ptxfe_memory_access describe(const ptxfe_node *instruction, struct operand operand,
                                    const struct isa_access *row)
{
    ptxfe_memory_access access = isa_describe_access(ast_variant(instruction), operand.isa, row);
    access.operand = operand.node;
    split_address(&access);
    set_size(&access, instruction, row);
    if (access.space == PTXFE_SPACE_PARAM)
        access.space = parameter_space(&access, instruction);
    return access;
}

size_t find_accesses(const ptxfe_node *instruction,
                     ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES])
{
    const struct isa_variant *variant = ast_variant(instruction);
    if (!variant->form || variant->form->accesses.count == 0)
        return 0;
    struct operand operands[AST_MAX_FLAT_OPERANDS];
    size_t operand_count = ast_flat_operands(instruction, operands);
    size_t count = 0;
    for (size_t i = 0; i < operand_count; i++) {
        struct operand operand = operand_as_declared(operands[i]);
        for (const struct isa_access *row = isa_next_access(variant, operand.isa, NULL);
             row && count < PTXFE_MAX_ACCESSES; row = isa_next_access(variant, operand.isa, row))
            accesses[count++] = describe(instruction, operand, row);
    }
    if (count == 1 && accesses->extent == PTXFE_EXTENT_EXACT &&
        accesses->reads != accesses->writes && skips_elements(operands, operand_count))
        accesses->extent = PTXFE_EXTENT_AT_MOST;
    return count;
}

ptxfe_status ptxfe_accesses_of(const ptxfe_node *instruction,
                               ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES], size_t *count)
{
    ptxfe_status status = bind_instruction(instruction);
    *count = status == PTXFE_OK ? find_accesses(instruction, accesses) : 0;
    return status;
}

bool ptxfe_access_of(const ptxfe_node *instruction, ptxfe_access *access)
{
    ptxfe_memory_access all[PTXFE_MAX_ACCESSES];
    if (!ptxfe_form_of(instruction) || find_accesses(instruction, all) == 0)
        return false;
    *access = (ptxfe_access){all->operand, ptxfe_space_name(space_as_written(all->space)),
                             (unsigned)(all->bytes / all->threads), all->reads, all->writes};
    return true;
}
