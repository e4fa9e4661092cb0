#include "bind/uses.h"

#include "ast/form.h"
#include "ast/order.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/debug.h"

#include <stdlib.h>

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

static int compare_names(const void *left, const void *right)
{
    const ptxfe_node *a = *(const ptxfe_node *const *)left;
    const ptxfe_node *b = *(const ptxfe_node *const *)right;
    if (a == b)
        return 0;
    return ast_node_is_before(a, b) ? -1 : 1;
}

static void sort_names(struct name_list *list)
{
    ptxfe_node **names = list->names.items;
    if (list->names.count < 2)
        return;
    /* A comparison may allocate, and a failure must not jump out of qsort. */
    for (size_t i = 0; i < list->names.count; i++)
        ast_prepare_order(ast_statement_of(names[i]));
    qsort((void *)names, list->names.count, sizeof *names, compare_names);
    size_t kept = 1;
    for (size_t i = 1; i < list->names.count; i++)
        if (names[i] != names[kept - 1])
            names[kept++] = names[i];
    list->names.count = kept;
}

struct name_list uses_of(const ptxfe_symbol *symbol)
{
    struct unit *own = symbol_unit(symbol);
    ptxfe_module *module = own->module;
    struct name_list found = {0};
    if (!own->function || is_named_by_debug_data(module, symbol->name)) {
        bind_everything(module);
        uses_in_unit(&module->debug, symbol, &found);
    }
    uses_in_unit(own->function ? own : &module->top, symbol, &found);
    for (ptxfe_node *each = own->function ? NULL : ast_first(&module->root); each;
         each = ast_next(each)) {
        struct unit *body = ast_is_definition(each) ? ast_function_unit_of(each) : NULL;
        if (body && pointer_map_find(&body->scopes->imports, symbol))
            uses_in_unit(body, symbol, &found);
    }
    sort_names(&found);
    return found;
}

/* ---- The public call ---- */

struct use_question {
    const ptxfe_symbol *symbol;
    struct name_list found;
};

static void find_uses(void *context)
{
    struct use_question *question = context;
    question->found = uses_of(question->symbol);
}

static void take_role(void *context, ptxfe_node *name, unsigned role)
{
    ptxfe_use *use = context;
    if (name != use->name)
        return;
    use->is_read = role & ISA_READ;
    use->is_written = role & ISA_WRITE;
}

ptxfe_status ptxfe_symbol_uses(const ptxfe_symbol *symbol, ptxfe_use *uses, size_t capacity,
                               size_t *count)
{
    ptxfe_status status = symbol ? bind_try_symbol(symbol) : PTXFE_BAD_ARGUMENT;
    if (status != PTXFE_OK)
        return status;
    struct use_question question = {.symbol = symbol};
    if (!arena_try(&symbol_unit(symbol)->module->arena, NULL, find_uses, &question))
        return PTXFE_OUT_OF_MEMORY;
    *count = question.found.names.count;
    for (size_t i = 0; i < *count && i < capacity; i++) {
        ptxfe_node *name = question.found.names.items[i];
        uses[i] = (ptxfe_use){name, ast_statement_of(name), true, false};
        if (uses[i].statement->kind == PTXFE_NODE_INSTRUCTION)
            ast_visit_roles(uses[i].statement, take_role, &uses[i]);
    }
    VECTOR_RELEASE(&question.found.names);
    return PTXFE_OK;
}
