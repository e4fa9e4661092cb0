#include "edit/load_pragmas.h"

#include "ast/walk.h"

/* Compilers put the pragma directly above its load. This leaves room for what edits put between. */
enum { MAX_DISTANCE = 32 };

static bool is_load(const ptxfe_node *statement)
{
    return statement->kind == PTXFE_NODE_INSTRUCTION &&
           ast_variant(statement)->opcode == PTXFE_OP_LD;
}

static bool describes_load(const ptxfe_node *statement)
{
    static const char name[] = "used_bytes_mask";
    if (statement->kind != PTXFE_NODE_PRAGMA)
        return false;
    AST_FOR_FIELD (string, statement, PTXFE_FIELD_VALUES)
        if (strncmp(ast_text(string), name, strlen(name)) == 0)
            return true;
    return false;
}

/* The nearest load or such pragma, from a statement on in one direction; or NULL. */
static ptxfe_node *nearest(ptxfe_node *statement, ptxfe_node *(*step)(const ptxfe_node *))
{
    for (size_t i = 0; statement && i < MAX_DISTANCE; i++, statement = step(statement))
        if (is_load(statement) || describes_load(statement))
            return statement;
    return NULL;
}

static ptxfe_node *pragma_before(const ptxfe_node *place)
{
    ptxfe_node *found = nearest(ast_previous(place), ast_previous);
    return found && !is_load(found) ? found : NULL;
}

ptxfe_node *pragma_of_load(const ptxfe_node *statement)
{
    return is_load(statement) ? pragma_before(statement) : NULL;
}

static void note_load(void *has_load, ptxfe_node *instruction)
{
    *(bool *)has_load |= is_load(instruction);
}

ptxfe_node *pragma_at_risk(const struct statement *place, const ptxfe_node *added)
{
    bool has_load = false;
    if (place->node.kind && added->kind != PTXFE_NODE_FUNCTION)
        ast_visit(added, KIND_BIT(INSTRUCTION), note_load, &has_load);
    const ptxfe_node *next = has_load ? nearest((ptxfe_node *)&place->node, ast_next) : NULL;
    return next && is_load(next) ? pragma_before(&place->node) : NULL;
}

void remember_pragma(ptxfe_module *module, const ptxfe_node *load, ptxfe_node *pragma)
{
    VECTOR_PUSH(&module->arena, &module->edits.pragmas, pragma);
    *pointer_map_at(&module->arena, &module->edits.pragma_numbers, load) =
        (uint32_t)module->edits.pragmas.count;
}

ptxfe_node *remembered_pragma(const ptxfe_module *module, const ptxfe_node *load)
{
    uint32_t number = pointer_map_find(&module->edits.pragma_numbers, load);
    ptxfe_node *pragma = number ? module->edits.pragmas.items[number - 1] : NULL;
    return pragma && pragma->flags & NODE_REMOVED ? pragma : NULL;
}
