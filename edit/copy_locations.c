#include "edit/copy_locations.h"

#include "ast/constant.h"
#include "ast/copy.h"
#include "ast/locations.h"
#include "ast/walk.h"

struct adapter {
    ptxfe_module *module, *origin;
    const ptxfe_symbol_map *map;
    ptxfe_node *copy;
};

/* The new module's .file index for a .loc or its `inlined_at`; or NULL. */
static const ptxfe_node *new_index(const struct adapter *adapter, const ptxfe_node *place)
{
    const ptxfe_node *file = ast_find_file(adapter->origin, ast_location_of(place).file);
    file = file ? ast_find_same_file(adapter->module, file) : NULL;
    return file ? ast_child(file, 0) : NULL;
}

static void renumber(const struct adapter *adapter, ptxfe_node *place, const ptxfe_node *index)
{
    if (ast_value_of(index) != ast_location_of(place).file)
        ast_overwrite(ast_child(place, 0), ast_copy_part(adapter->module, index, 0));
}

static void adapt(void *context, ptxfe_node *loc)
{
    const struct adapter *adapter = context;
    const ptxfe_node *index = new_index(adapter, loc);
    if (!index) {
        ast_reserve_changes(adapter->module, 1, 0);
        ast_remove(loc);
        return;
    }
    renumber(adapter, loc, index);
    ptxfe_node *inlined_at = ast_field(loc, PTXFE_FIELD_INLINED_AT);
    if (!inlined_at)
        return;
    const ptxfe_symbol *label = ast_symbol_in(ast_field(loc, PTXFE_FIELD_FUNCTION_NAME));
    index = new_index(adapter, inlined_at);
    if (index && label && mapped_name(symbol_map_find(adapter->map, label))) {
        renumber(adapter, inlined_at, index);
        return;
    }
    struct rearrangement plain = ast_without_inlining(loc);
    ast_commit(&plain);
}

static void adapt_all(void *context)
{
    struct adapter *adapter = context;
    ast_visit(adapter->copy, KIND_BIT(LOC), adapt, adapter);
}

ptxfe_status adapt_locations(ptxfe_module *module, ptxfe_module *origin,
                             const ptxfe_symbol_map *map, ptxfe_node *copy)
{
    struct adapter adapter = {module, origin, map, copy};
    return arena_try(&module->arena, &origin->arena, adapt_all, &adapter) ? PTXFE_OK
                                                                          : PTXFE_OUT_OF_MEMORY;
}
