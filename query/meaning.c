/* The public way to what names and constants mean. */
#include "sema/checker.h"

#include <ptxfe/node.h>

#include <string.h>

bool ptxfe_evaluate(const ptxfe_node *node, ptxfe_constant *value)
{
    struct constant constant;
    if (!node || !sema_is_constant(node) || !sema_evaluate(NULL, node, &constant))
        return false;
    *value = (ptxfe_constant){PTXFE_CONSTANT_U64, constant.bits, (double)constant.bits};
    if (constant.type == CONSTANT_SIGNED) {
        value->type = PTXFE_CONSTANT_S64;
        value->real = (double)(int64_t)constant.bits;
    } else if (constant.type == CONSTANT_DOUBLE) {
        value->type = PTXFE_CONSTANT_F64;
        memcpy(&value->real, &constant.bits, sizeof value->real);
    } else if (constant.type == CONSTANT_SINGLE) {
        uint32_t bits = (uint32_t)constant.bits;
        float single = 0;
        memcpy(&single, &bits, sizeof single);
        value->type = PTXFE_CONSTANT_F32;
        value->real = single;
    }
    return true;
}

static const ptxfe_node *name_inside(const ptxfe_node *node)
{
    const uint64_t name_first = KIND_BIT(SELECT) | KIND_BIT(UNARY) | KIND_BIT(OFFSET) |
                                KIND_BIT(ELEMENT) | KIND_BIT(ADDRESS) | KIND_BIT(GENERIC);
    if (ptxfe_kind_of(node) == PTXFE_NODE_DECLARATION)
        node = ptxfe_child(node, PTXFE_FIELD_DECLARATORS);
    while (node && ast_has_branch(node))
        node = ptxfe_child(node,
                           ast_is_one_of(node, name_first) ? PTXFE_FIELD_NONE : PTXFE_FIELD_NAME);
    return ptxfe_kind_of(node) == PTXFE_NODE_NAME ? node : NULL;
}

ptxfe_status ptxfe_resolve(const ptxfe_module *module, const ptxfe_node *node,
                           ptxfe_symbol **symbol)
{
    *symbol = NULL;
    const ptxfe_node *name = name_inside(node);
    if (!name)
        return PTXFE_BAD_ARGUMENT;
    if (!module->checked_revision || module->checked_revision < module->scope_revision)
        return PTXFE_STALE;
    ptxfe_symbol *bound = ast_symbol(name);
    if (bound && bound->entity->kind != ENTITY_BROKEN) {
        *symbol = bound;
        return PTXFE_OK;
    }
    return module->checked_revision == module->revision ? PTXFE_INVALID : PTXFE_STALE;
}

ptxfe_symbol_info ptxfe_symbol_info_of(const ptxfe_symbol *symbol)
{
    _Static_assert((int)ENTITY_CALL_PROTOTYPE == (int)PTXFE_SYMBOL_CALL_PROTOTYPE,
                   "the same order");
    if (!symbol)
        return (ptxfe_symbol_info){0};
    const struct entity *entity = symbol->entity;
    return (ptxfe_symbol_info){.kind = (ptxfe_symbol_kind)entity->kind,
                               .name = symbol->name->text,
                               .declaration = entity->declaration,
                               .space = entity->space ? word_name(entity->space) : NULL,
                               .type = entity->type ? word_name(entity->type) : NULL,
                               .vector = entity->vector ? entity->vector : 1,
                               .size = entity->size,
                               .align = entity->align,
                               .is_parameter = entity->parameter != NOT_A_PARAMETER};
}
