#include "bind/use_index.h"

#include "ast/walk.h"

/* The uses of one symbol form a chain. An entry is checked when it is read, and is dropped then if
 * its name has been removed or has come to mean something else. */
struct use_index {
    struct pointer_map first; /* by symbol; entries count from 1 */
    VECTOR(struct use_entry) entries;
};

struct use_entry {
    ptxfe_node *name;
    uint32_t next;
};

static void add_entry(struct arena *arena, struct use_index *index, ptxfe_node *name,
                      const ptxfe_symbol *symbol)
{
    uint32_t *first = pointer_map_at(arena, &index->first, symbol);
    VECTOR_PUSH(arena, &index->entries, (struct use_entry){name, *first});
    *first = (uint32_t)index->entries.count;
}

void use_index_add(struct scopes *scopes, ptxfe_node *name, const ptxfe_symbol *symbol)
{
    add_entry(scopes->unit->arena, scopes->uses, name, symbol);
}

void use_index_release(struct scopes *scopes)
{
    if (!scopes->uses)
        return;
    pointer_map_release(&scopes->uses->first);
    VECTOR_RELEASE(&scopes->uses->entries);
    arena_release(scopes->uses);
    scopes->uses = NULL;
}

struct indexer {
    struct arena *arena;
    struct use_index *index;
};

static void index_name(void *context, ptxfe_node *name)
{
    const struct indexer *indexer = context;
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol)
        return;
    if (!is_declaring_name(name))
        add_entry(indexer->arena, indexer->index, name, symbol);
    if (!names_a(name, ENTITY_LABEL_RANGE))
        return;
    const struct label_list *list = symbol->entity->range;
    for (size_t i = 0; i < list->labels.count; i++)
        add_entry(indexer->arena, indexer->index, name, list->labels.items[i]);
}

static void index_unit(const struct unit *unit, struct indexer *indexer)
{
    const ptxfe_module *module = unit->module;
    const struct module_scopes *all = module->scopes;
    if (unit->function) {
        ast_visit(ast_body(unit->function), KIND_BIT(NAME), index_name, indexer);
    } else if (unit == &module->debug) {
        for (size_t i = 0; i < all->debug_references.count; i++)
            index_name(indexer, all->debug_references.items[i]);
    } else {
        const uint64_t others = KIND_BIT(FUNCTION) | KIND_BIT(SECTION) | KIND_BIT(DWARF);
        AST_FOR_STATEMENTS (statement, &module->root)
            if (!ast_is_one_of(statement, others))
                ast_visit(statement, KIND_BIT(NAME), index_name, indexer);
    }
}

static struct use_index *use_index_of(struct unit *unit)
{
    if (!unit->scopes->uses) {
        struct indexer indexer = {unit->arena,
                                  arena_resize(unit->arena, NULL, sizeof *indexer.index)};
        *indexer.index = (struct use_index){0};
        index_unit(unit, &indexer);
        unit->scopes->uses = indexer.index;
    }
    return unit->scopes->uses;
}

static bool is_in(const struct unit *unit, const ptxfe_node *name)
{
    return ast_is_within(name, unit->function ? unit->function : &unit->module->root);
}

bool is_unresolved_in(const struct scopes *scopes, const ptxfe_node *name)
{
    return name->kind == PTXFE_NODE_NAME && !ast_symbol(name) && is_in(scopes->unit, name);
}

void uses_in_unit(struct unit *unit, const ptxfe_symbol *symbol, struct name_list *found)
{
    struct use_index *index = use_index_of(unit);
    if (!pointer_map_find(&index->first, symbol))
        return;
    for (uint32_t *link = pointer_map_at(unit->arena, &index->first, symbol); *link;) {
        struct use_entry *entry = &index->entries.items[*link - 1];
        bool means_it =
            ast_symbol(entry->name) == symbol || names_a(entry->name, ENTITY_LABEL_RANGE);
        if (means_it && is_in(unit, entry->name)) {
            VECTOR_PUSH(&unit->module->arena, &found->names, entry->name);
            link = &entry->next;
        } else {
            *link = entry->next;
        }
    }
}
