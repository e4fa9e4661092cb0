/* The node at an offset. Each list that is asked about gets an index, which lasts until an edit. */
#include "ast/module.h"
#include "support/search.h"

#include <ptxfe/node.h>

#include <stdlib.h>

struct indexed_statement {
    ptxfe_node *statement;
    size_t position; /* in its list */
};

struct list_index {
    uint64_t revision; /* of the list's unit */
    VECTOR(struct indexed_statement) entries;
};

struct offset_indexes {
    struct pointer_map numbers; /* by list, from 1 */
    VECTOR(struct list_index) lists;
};

struct search {
    ptxfe_module *module;
    uint32_t offset;
    ptxfe_node *found;
};

/* A copy has the span of its original. The one that never moved sorts last, and so is found. */
static int compare_starts(const void *left, const void *right)
{
    const struct indexed_statement *a = left;
    const struct indexed_statement *b = right;
    if (a->statement->start != b->statement->start)
        return a->statement->start < b->statement->start ? -1 : 1;
    if ((a->statement->flags ^ b->statement->flags) & NODE_PLACED)
        return a->statement->flags & NODE_PLACED ? -1 : 1;
    return a->position > b->position ? -1 : 1;
}

static const struct list_index *index_of(ptxfe_module *module, const ptxfe_node *container)
{
    struct arena *arena = &module->arena;
    if (!module->offset_indexes)
        module->offset_indexes = ARENA_NEW(arena, struct offset_indexes);
    struct offset_indexes *all = module->offset_indexes;
    uint32_t *number = pointer_map_at(arena, &all->numbers, container->list);
    if (!*number) {
        VECTOR_PUSH(arena, &all->lists, (struct list_index){0});
        *number = (uint32_t)all->lists.count;
    }
    struct list_index *index = &all->lists.items[*number - 1];
    const struct unit *unit = container->list->unit;
    if (index->revision == unit->revision)
        return index;
    index->entries.count = 0;
    AST_FOR_STATEMENTS (statement, container)
        VECTOR_PUSH(arena, &index->entries,
                    (struct indexed_statement){statement, index->entries.count});
    if (unit->has_placed_statements && index->entries.count)
        qsort(index->entries.items, index->entries.count, sizeof *index->entries.items,
              compare_starts);
    index->revision = unit->revision;
    return index;
}

static bool covers(const ptxfe_node *node, uint32_t offset)
{
    ptxfe_span span = ast_span(node);
    return span.start <= offset && offset < span.end;
}

static ptxfe_node *statement_at(const struct search *search, const ptxfe_node *container)
{
    const struct list_index *index = index_of(search->module, container);
    size_t passed;
    COUNT_LEADING(passed, index->entries.count,
                  index->entries.items[passed].statement->start <= search->offset);
    ptxfe_node *nearest = passed ? index->entries.items[passed - 1].statement : NULL;
    return nearest && covers(nearest, search->offset) ? nearest : NULL;
}

static ptxfe_node *child_at(const ptxfe_node *node, uint32_t offset)
{
    ptxfe_node *found = NULL;
    AST_FOR_CHILDREN (child, node)
        if (covers(child, offset)) /* a comment comes last, and lies inside some other part */
            found = child;
    return found;
}

static void descend(void *context)
{
    struct search *search = context;
    for (ptxfe_node *node = &search->module->root; node;) {
        search->found = node;
        if (ast_is_one_of(node, AST_LIST_KINDS))
            node = statement_at(search, node);
        else
            node = ast_has_branch(node) ? child_at(node, search->offset) : NULL;
    }
}

ptxfe_status ptxfe_node_at(ptxfe_module *module, uint32_t offset, ptxfe_node **node)
{
    struct search search = {module, offset, NULL};
    bool finished = arena_try(&module->arena, NULL, descend, &search);
    *node = finished && search.found != &module->root ? search.found : NULL;
    return finished ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}
