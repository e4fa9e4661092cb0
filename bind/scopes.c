#include "bind/scopes.h"

#include <string.h>

struct scopes *scopes_of(struct unit *unit)
{
    if (!unit->scopes) {
        unit->scopes = ARENA_NEW(unit->arena, struct scopes);
        unit->scopes->unit = unit;
    }
    return unit->scopes;
}

struct module_scopes *module_scopes_of(ptxfe_module *module)
{
    if (!module->scopes)
        module->scopes = ARENA_NEW(&module->arena, struct module_scopes);
    return module->scopes;
}

struct unit *symbol_unit(const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    struct unit *unit = symbol_bound_unit(symbol);
    if (unit)
        return unit;
    if (entity->kind == ENTITY_SPECIAL)
        return &entity->scope->list->unit->module->top;
    unit = ast_function_unit_of(entity->name);
    return entity->kind == ENTITY_FUNCTION ? &unit->module->top : unit;
}

/* ---- The table ---- */

/* A member is filed under its range, and so comes back with it, and goes with it. */
static const void *home_of(const ptxfe_symbol *symbol)
{
    return symbol->is_member ? (const void *)symbol->entity : symbol->entity->scope;
}

static size_t first_slot(const struct scopes *scopes, const void *home, const struct atom *name)
{
    return hash_step((uintptr_t)home >> 3, (uintptr_t)name) & (scopes->capacity - 1);
}

#define FOR_CANDIDATES(symbol, scopes, home, wanted)                                               \
    for (size_t at = (scopes)->capacity ? first_slot(scopes, home, wanted) : 0;                    \
         (scopes)->capacity && ((symbol) = (scopes)->slots[at]);                                   \
         at = (at + 1) & ((scopes)->capacity - 1))                                                 \
        if ((symbol)->name == (wanted) && home_of(symbol) == (home))

ptxfe_symbol *scopes_find(const struct scopes *scopes, const ptxfe_node *scope,
                          const struct atom *name, bool is_range)
{
    ptxfe_symbol *symbol = NULL;
    FOR_CANDIDATES (symbol, scopes, scope, name) {
        const struct entity *entity = symbol->entity;
        if (entity->pass == scopes->pass && entity->is_range == is_range && !entity->is_duplicate)
            break;
    }
    return symbol;
}

ptxfe_symbol *scopes_find_unmet(const struct scopes *scopes, const ptxfe_node *scope,
                                const struct atom *name)
{
    ptxfe_symbol *symbol = NULL;
    FOR_CANDIDATES (symbol, scopes, scope, name) {
        if (symbol->entity->pass != scopes->pass && scopes_have(scopes, symbol))
            break;
    }
    return symbol;
}

ptxfe_symbol *scopes_find_member(const struct scopes *scopes, const struct entity *range,
                                 const struct atom *name)
{
    ptxfe_symbol *symbol = NULL;
    FOR_CANDIDATES (symbol, scopes, range, name) {
        break;
    }
    return symbol;
}

static inline void put_in_table(struct scopes *scopes, ptxfe_symbol *symbol)
{
    if (!symbol->entity->scope || (symbol->entity->is_duplicate && !symbol->is_member))
        return;
    size_t at = first_slot(scopes, home_of(symbol), symbol->name);
    while (scopes->slots[at] && scopes->slots[at] != symbol)
        at = (at + 1) & (scopes->capacity - 1);
    scopes->slots_used += !scopes->slots[at];
    scopes->slots[at] = symbol;
}

static void refill_table(struct scopes *scopes)
{
    memset((void *)scopes->slots, 0, scopes->capacity * sizeof *scopes->slots);
    scopes->slots_used = 0;
    for (size_t i = 0; i < scopes->symbols.count; i++)
        put_in_table(scopes, scopes->symbols.items[i]);
}

/* The table is at most three quarters full, and half full when it has just been refilled. */
static bool has_slots(const struct scopes *scopes, size_t count)
{
    return 4 * (scopes->slots_used + count) <= 3 * (size_t)scopes->capacity;
}

static void reserve_slots(struct scopes *scopes, size_t count)
{
    if (has_slots(scopes, count))
        return;
    size_t capacity = 8;
    while (capacity < 2 * (scopes->symbols.count + count))
        capacity *= 2;
    if (capacity > UINT32_MAX)
        arena_out_of_memory(scopes->unit->arena);
    scopes->slots =
        arena_resize(scopes->unit->arena, (void *)scopes->slots, capacity * sizeof *scopes->slots);
    scopes->capacity = (uint32_t)capacity;
    refill_table(scopes);
}

/* ---- Names in inner blocks ---- */

static const void *inner_key(const struct atom *name, bool is_range)
{
    return is_range ? (const void *)name->text : name;
}

static void count_if_inner(struct scopes *scopes, const ptxfe_symbol *symbol, int change)
{
    const struct entity *entity = symbol->entity;
    if (!symbol->is_member && entity->scope && entity->scope != scopes_outermost(scopes))
        *pointer_map_at(scopes->unit->arena, &scopes->inner_names,
                        inner_key(symbol->name, entity->is_range)) += (uint32_t)change;
}

bool scopes_have_inner(struct scopes *scopes, const struct atom *name, bool is_range)
{
    if (!scopes->knows_inner_names) {
        pointer_map_release(&scopes->inner_names);
        for (size_t i = 0; i < scopes->symbols.count; i++)
            count_if_inner(scopes, scopes->symbols.items[i], 1);
        scopes->knows_inner_names = true;
    }
    return pointer_map_find(&scopes->inner_names, inner_key(name, is_range));
}

/* ---- Adding and removing ---- */

void scopes_reserve(struct scopes *scopes, size_t count)
{
    VECTOR_RESERVE(scopes->unit->arena, &scopes->symbols, count);
    reserve_slots(scopes, count);
    if (scopes->knows_inner_names)
        pointer_map_reserve(scopes->unit->arena, &scopes->inner_names, count + 1);
}

/* Debug data may name any symbol of any function. */
static void outdate_debug_references(const struct scopes *scopes, const ptxfe_symbol *symbol)
{
    struct module_scopes *all = scopes->unit->module->scopes;
    if (!symbol->is_member && pointer_map_find(&all->debug_names, symbol->name))
        all->has_bound_debug_references = false;
}

void scopes_add_name(struct scopes *scopes, ptxfe_symbol *symbol)
{
    put_in_table(scopes, symbol);
    if (scopes->knows_inner_names)
        count_if_inner(scopes, symbol, 1);
}

void scopes_forget_name(struct scopes *scopes, const ptxfe_symbol *symbol)
{
    if (scopes->knows_inner_names)
        count_if_inner(scopes, symbol, -1);
}

void scopes_add(struct scopes *scopes, ptxfe_symbol *symbol)
{
    scopes_reserve(scopes, 1);
    if (!scopes_have(scopes, symbol)) {
        symbol->number = (uint32_t)scopes->symbols.count;
        scopes->symbols.items[scopes->symbols.count++] = symbol;
    }
    scopes_add_name(scopes, symbol);
    outdate_debug_references(scopes, symbol);
}

ptxfe_symbol *scopes_add_member(struct scopes *scopes, struct entity *range, struct atom *name)
{
    if (scopes->symbols.count == scopes->symbols.capacity || !has_slots(scopes, 1))
        scopes_reserve(scopes, 1);
    ptxfe_symbol *member = arena_alloc(scopes->unit->arena, sizeof *member);
    *member = (ptxfe_symbol){.name = name,
                             .entity = range,
                             .number = (uint32_t)scopes->symbols.count,
                             .is_member = true};
    scopes->symbols.items[scopes->symbols.count++] = member;
    put_in_table(scopes, member);
    return member;
}

static void unlist(struct scopes *scopes, const ptxfe_symbol *symbol)
{
    ptxfe_symbol *last = scopes->symbols.items[--scopes->symbols.count];
    last->number = symbol->number;
    scopes->symbols.items[last->number] = last;
}

void scopes_remove(struct scopes *scopes, ptxfe_symbol *symbol)
{
    scopes_forget_name(scopes, symbol);
    outdate_debug_references(scopes, symbol);
    unlist(scopes, symbol);
    for (size_t i = symbol->entity->is_range ? scopes->symbols.count : 0; i-- > 0;)
        if (scopes->symbols.items[i]->entity == symbol->entity)
            unlist(scopes, scopes->symbols.items[i]);
    symbol->entity->pass = 0;
}

/* ---- Passes ---- */

void scopes_start_pass(struct scopes *scopes)
{
    scopes->revision = 0;
    scopes->pass = ++scopes->unit->module->scopes->passes;
    scopes->unresolved.count = 0;
    scopes->is_irregular = scopes->knows_inner_names = false;
    pointer_map_release(&scopes->imports);
}

/* Special registers have no declaration to meet. A symbol whose declaration was moved to another
 * unit and back may be listed twice, but has only one of the two numbers. */
void scopes_finish_pass(struct scopes *scopes)
{
    size_t count = scopes->symbols.count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        ptxfe_symbol *symbol = scopes->symbols.items[i];
        if (symbol->entity->kind == ENTITY_SPECIAL)
            symbol->entity->pass = scopes->pass;
        if (symbol->entity->pass != scopes->pass || symbol->number != i) {
            outdate_debug_references(scopes, symbol);
            continue;
        }
        symbol->number = (uint32_t)kept;
        scopes->symbols.items[kept++] = symbol;
    }
    scopes->symbols.count = kept;
    if (kept < count)
        refill_table(scopes);
    scopes->revision = scopes->unit->revision;
}
