#include "edit/symbol_map.h"

#include "bind/bind.h"
#include "bind/lookup.h"

#include <stdlib.h>

void symbol_map_put(ptxfe_symbol_map *map, const ptxfe_symbol *from, struct mapping to)
{
    VECTOR_RESERVE(&map->arena, &map->mappings, 1);
    uint32_t *number = pointer_map_at(&map->arena, &map->numbers, from);
    if (!*number)
        *number = (uint32_t)++map->mappings.count;
    map->mappings.items[*number - 1] = to;
}

struct mapping symbol_map_find(const ptxfe_symbol_map *map, const ptxfe_symbol *from)
{
    uint32_t number = pointer_map_find(&map->numbers, from);
    return number ? map->mappings.items[number - 1] : (struct mapping){0};
}

struct mapping symbol_map_find_range(const ptxfe_symbol_map *map, const ptxfe_symbol *member)
{
    return member->is_member ? symbol_map_find(map, ast_symbol(member->entity->name))
                             : (struct mapping){0};
}

ptxfe_status ptxfe_symbol_map_new(ptxfe_symbol_map **map)
{
    *map = calloc(1, sizeof **map);
    return *map ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}

void ptxfe_symbol_map_free(ptxfe_symbol_map *map)
{
    if (map)
        arena_free(&map->arena);
    free(map);
}

struct map_request {
    ptxfe_symbol_map *map;
    const ptxfe_symbol *from;
    ptxfe_symbol *to;
};

static void put(void *context)
{
    const struct map_request *request = context;
    symbol_map_put(request->map, request->from, (struct mapping){.symbol = request->to});
}

ptxfe_status ptxfe_symbol_map_set(ptxfe_symbol_map *map, const ptxfe_symbol *from, ptxfe_symbol *to)
{
    if (!from || !to || symbol_is_range(from) != symbol_is_range(to))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = bind_try_symbol(from);
    if (status == PTXFE_OK)
        status = bind_try_symbol(to);
    if (status != PTXFE_OK)
        return status;
    return arena_try(&map->arena, NULL, put, &(struct map_request){map, from, to})
               ? PTXFE_OK
               : PTXFE_OUT_OF_MEMORY;
}

static void find_member(void *context)
{
    struct map_request *request = context;
    const struct entity *range = request->to->entity;
    struct atom *name = member_name(ast_module_of(range->name), request->to->name,
                                    split_name(request->from->name).index, true);
    request->to = lookup_name(&range->scope->list->head.node, name, DECLARED_ANYWHERE, NULL);
}

static ptxfe_status symbol_of(struct mapping mapping, ptxfe_symbol **symbol)
{
    *symbol = mapping.symbol;
    if (mapping.name)
        return ptxfe_resolve(ast_module_of(mapping.name), mapping.name, symbol);
    return *symbol ? bind_try_symbol(*symbol) : PTXFE_INVALID;
}

ptxfe_status ptxfe_symbol_map_get(const ptxfe_symbol_map *map, const ptxfe_symbol *from,
                                  ptxfe_symbol **to)
{
    *to = NULL;
    if (!from)
        return PTXFE_BAD_ARGUMENT;
    struct mapping own = symbol_map_find(map, from);
    struct map_request request = {.from = from};
    bool is_own = mapped_name(own) != NULL;
    ptxfe_status status = symbol_of(is_own ? own : symbol_map_find_range(map, from), &request.to);
    if (status != PTXFE_OK)
        return status;
    if (!is_own && request.to->entity->scope &&
        !arena_try(&symbol_unit(request.to)->module->arena, NULL, find_member, &request))
        return PTXFE_OUT_OF_MEMORY;
    *to = request.to;
    return *to ? PTXFE_OK : PTXFE_INVALID;
}
