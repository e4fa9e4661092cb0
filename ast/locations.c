#include "ast/locations.h"

#include "ast/constant.h"
#include "ast/order.h"
#include "ast/walk.h"
#include "support/search.h"

#include <string.h>

struct location ast_location_of(const ptxfe_node *node)
{
    return (struct location){(uint32_t)ast_value_of(ast_child(node, 0)),
                             (uint32_t)ast_value_of(ast_child(node, 1)),
                             (uint32_t)ast_value_of(ast_child(node, 2))};
}

struct rearrangement ast_without_inlining(ptxfe_node *loc)
{
    return ast_splice(loc, ast_field_end(loc, PTXFE_FIELD_COLUMN), 2, PTXFE_FIELD_NONE, NULL, 0);
}

/* ---- The map ---- */

struct location_slot {
    struct location location;
    uint32_t number; /* 0 in an empty slot */
};

static struct location_slot *slot_for(const struct location_map *map, struct location location)
{
    size_t mask = map->capacity - 1;
    size_t at =
        hash_step(hash_step(0, (uint64_t)location.file << 32 | location.line), location.column) &
        mask;
    while (map->slots[at].number &&
           memcmp(&map->slots[at].location, &location, sizeof location) != 0)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(struct arena *arena, struct location_map *map)
{
    struct location_map larger = {NULL, map->count, map->capacity ? 2 * map->capacity : 64};
    size_t size = larger.capacity * sizeof *larger.slots;
    larger.slots = memset(arena_resize(arena, NULL, size), 0, size);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].number)
            *slot_for(&larger, map->slots[i].location) = map->slots[i];
    arena_release(map->slots);
    *map = larger;
}

uint32_t *location_map_at(struct arena *arena, struct location_map *map, struct location location)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    struct location_slot *slot = slot_for(map, location);
    map->count += !slot->number;
    slot->location = location;
    return &slot->number;
}

uint32_t location_map_find(const struct location_map *map, struct location location)
{
    return map->count ? slot_for(map, location)->number : 0;
}

void location_map_release(struct location_map *map)
{
    arena_release(map->slots);
    *map = (struct location_map){0};
}

/* ---- Files ---- */

struct file_table {
    uint64_t revision; /* of the module's top unit */
    VECTOR(const ptxfe_node *) files;
    struct location_map numbers; /* by the file of a location, from 1 */
    struct pointer_map by_name;  /* the same by interned name, for the first `named` files */
    size_t named;
};

static void index_files(ptxfe_module *module, struct file_table *table)
{
    table->files.count = table->named = 0;
    pointer_map_release(&table->by_name);
    location_map_release(&table->numbers);
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (statement->kind != PTXFE_NODE_FILE ||
            ast_value_of(ast_child(statement, 0)) > UINT32_MAX)
            continue;
        VECTOR_PUSH(&module->arena, &table->files, statement);
        struct location key = {.file = (uint32_t)ast_value_of(ast_child(statement, 0))};
        if (!location_map_find(&table->numbers, key))
            *location_map_at(&module->arena, &table->numbers, key) = (uint32_t)table->files.count;
    }
    table->revision = module->top.revision;
}

static const struct file_table *file_table_of(ptxfe_module *module)
{
    if (!module->file_table)
        module->file_table = ARENA_NEW(&module->arena, struct file_table);
    if (module->file_table->revision != module->top.revision)
        index_files(module, module->file_table);
    return module->file_table;
}

const ptxfe_node *ast_find_file(ptxfe_module *module, uint32_t index)
{
    const struct file_table *table = file_table_of(module);
    uint32_t number = location_map_find(&table->numbers, (struct location){.file = index});
    return number ? table->files.items[number - 1] : NULL;
}

static struct atom *file_name(ptxfe_module *module, const ptxfe_node *file)
{
    const char *name = ast_text(ast_field(file, PTXFE_FIELD_NAME));
    return atom_intern(&module->messages, name, strlen(name));
}

const ptxfe_node *ast_find_same_file(ptxfe_module *module, const ptxfe_node *file)
{
    struct file_table *table = (struct file_table *)file_table_of(module);
    for (; table->named < table->files.count; table->named++) {
        uint32_t *first = pointer_map_at(&module->arena, &table->by_name,
                                         file_name(module, table->files.items[table->named]));
        *first = *first ? *first : (uint32_t)table->named + 1;
    }
    uint32_t number = pointer_map_find(&table->by_name, file_name(module, file));
    return number ? table->files.items[number - 1] : NULL;
}

/* ---- The .loc directives of one function ---- */

/* One block of memory, which an edit to a .loc gives back. */
struct line_table {
    size_t count;
    struct loc_entry {
        const ptxfe_node *loc, *inlining_loc;
    } entries[];
};

struct line_indexer {
    struct arena *arena;
    struct line_table *table;
    size_t count;
    struct location_map latest; /* the entry, from 1 */
};

static void count_loc(void *indexer, ptxfe_node *loc)
{
    ((struct line_indexer *)indexer)->count += loc->word == WORD_LOC;
}

static void index_loc(void *context, ptxfe_node *loc)
{
    struct line_indexer *indexer = context;
    struct line_table *table = indexer->table;
    if (loc->word != WORD_LOC)
        return;
    const ptxfe_node *inlined_at = ast_field(loc, PTXFE_FIELD_INLINED_AT);
    uint32_t outer =
        inlined_at ? location_map_find(&indexer->latest, ast_location_of(inlined_at)) : 0;
    table->entries[table->count++] =
        (struct loc_entry){loc, outer ? table->entries[outer - 1].loc : NULL};
    *location_map_at(indexer->arena, &indexer->latest, ast_location_of(loc)) =
        (uint32_t)table->count;
}

static const struct line_table *line_table_of(struct unit *unit)
{
    if (unit->line_table)
        return unit->line_table;
    struct line_indexer indexer = {.arena = unit->arena};
    ast_visit(unit->function, KIND_BIT(LOC), count_loc, &indexer);
    indexer.table = arena_resize(unit->arena, NULL,
                                 sizeof *indexer.table + indexer.count * sizeof(struct loc_entry));
    indexer.table->count = 0;
    ast_visit(unit->function, KIND_BIT(LOC), index_loc, &indexer);
    location_map_release(&indexer.latest);
    return unit->line_table = indexer.table;
}

/* The entry of the latest .loc that is the statement or comes before it. */
static struct loc_entry entry_at(const ptxfe_node *statement)
{
    struct unit *unit = ast_unit_of(statement);
    if (!unit->function)
        return (struct loc_entry){0};
    const struct line_table *table = line_table_of(unit);
    size_t passed;
    COUNT_LEADING(passed, table->count, !ast_is_before(statement, table->entries[passed].loc));
    return passed ? table->entries[passed - 1] : (struct loc_entry){0};
}

const ptxfe_node *ast_loc_in_force(const ptxfe_node *statement)
{
    return entry_at(statement).loc;
}

const ptxfe_node *ast_inlining_loc(const ptxfe_node *loc)
{
    return entry_at(loc).inlining_loc;
}
