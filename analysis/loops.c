/* Havlak's loop nesting forest, with Ramalingam's repair that keeps it close to linear on
 * irreducible graphs. Headers are taken innermost first. A loop is what reaches its header from
 * below it in the depth-first tree, and once found it is merged into that header. */
#include "analysis/loops.h"

/* An edge that enters a loop from the side. It is put aside until the search has come up to a block
 * that is above both its ends, since no loop with a lower header can have its source. */
struct side_entry {
    uint32_t from, to;
    uint32_t next; /* in its list */
};

struct finder {
    const struct search *search;
    struct arena *scratch;
    struct loops *loops;
    struct tree spanning;  /* of the depth-first search */
    uint32_t *merged_into; /* by block: a union-find forest */
    VECTOR(struct side_entry) entries;
    uint32_t *waiting; /* by block: the entries that become due at it */
    uint32_t *due;     /* by block: the entries that lead into what has been merged into it */
    uint32_t *stack;   /* the members of the present loop whose predecessors are still to be seen */
    uint32_t height;
};

static uint32_t representative(const struct finder *finder, uint32_t block)
{
    uint32_t *up = finder->merged_into;
    while (up[block] != NO_BLOCK) {
        if (up[up[block]] != NO_BLOCK)
            up[block] = up[up[block]];
        block = up[block];
    }
    return block;
}

static void add_member(struct finder *finder, uint32_t header, uint32_t block)
{
    block = representative(finder, block);
    if (block == header)
        return;
    finder->merged_into[block] = finder->loops->tree.nodes[block].parent = header;
    finder->stack[finder->height++] = block;
}

static void put_aside(struct finder *finder, uint32_t from, uint32_t to)
{
    uint32_t *list = &finder->waiting[tree_common_ancestor(&finder->spanning, to, from)];
    VECTOR_PUSH(finder->scratch, &finder->entries, (struct side_entry){from, to, *list});
    *list = (uint32_t)finder->entries.count - 1;
}

static void bring_due(struct finder *finder, uint32_t block)
{
    for (uint32_t i = finder->waiting[block], next; i != NO_BLOCK; i = next) {
        struct side_entry *entry = &finder->entries.items[i];
        uint32_t *list = &finder->due[representative(finder, entry->to)];
        next = entry->next;
        entry->next = *list;
        *list = i;
    }
}

static void add_predecessors(struct finder *finder, uint32_t header, uint32_t member)
{
    struct neighbours sources = cfg_neighbours(finder->search->cfg, member, true);
    for (uint32_t i = 0; i < sources.count; i++) {
        uint32_t source = neighbour_at(sources, i);
        if (tree_is_above(&finder->spanning, header, source))
            add_member(finder, header, source);
        else if (search_has_found(finder->search, source))
            put_aside(finder, source, member);
    }
    for (uint32_t i = finder->due[member]; i != NO_BLOCK; i = finder->entries.items[i].next)
        add_member(finder, header, finder->entries.items[i].from);
}

static void find_loop_at(struct finder *finder, const struct tree *dominators, uint32_t header)
{
    bring_due(finder, header);
    struct neighbours sources = cfg_neighbours(finder->search->cfg, header, true);
    for (uint32_t i = 0; i < sources.count; i++) {
        uint32_t latch = neighbour_at(sources, i);
        if (!tree_is_above(&finder->spanning, header, latch))
            continue;
        finder->loops->number[header] = 0; /* any number will do until they are in order */
        finder->loops->is_irreducible[header] |= !tree_is_above(dominators, header, latch);
        add_member(finder, header, latch);
    }
    while (finder->height)
        add_predecessors(finder, header, finder->stack[--finder->height]);
}

static struct tree spanning_tree(struct arena *arena, const struct search *search)
{
    struct tree tree = tree_start(arena, search->cfg->blocks.count);
    for (uint32_t i = 1; i < search->count; i++)
        tree.nodes[search->preorder[i]].parent = search->parent[search->preorder[i]];
    tree_finish(&tree, search->preorder, search->count);
    return tree;
}

/* With siblings in reverse postorder, the preorder of the forest is a reverse postorder too: one
 * that keeps the blocks of each loop together. */
static void finish_forest(struct arena *scratch, const struct search *search, struct tree *forest)
{
    uint32_t root = cfg_exit(search->cfg);
    uint32_t *order = no_blocks(scratch, search->count + 1);
    uint32_t count = 0;
    order[count++] = root;
    for (uint32_t i = 0; i < search->count; i++) {
        uint32_t block = search_in_order(search, i);
        if (block == root)
            continue;
        if (forest->nodes[block].parent == NO_BLOCK)
            forest->nodes[block].parent = root;
        order[count++] = block;
    }
    tree_finish(forest, order, count);
}

struct loops *find_loops(struct arena *arena, struct arena *scratch, const struct search *search,
                         const struct tree *dominators)
{
    size_t count = search->cfg->blocks.count;
    struct loops *loops = ARENA_NEW(arena, struct loops);
    loops->tree = tree_start(arena, count);
    loops->number = no_blocks(arena, count);
    loops->is_irreducible = arena_calloc(arena, count, sizeof(bool));
    struct finder finder = {.search = search,
                            .scratch = scratch,
                            .loops = loops,
                            .spanning = spanning_tree(scratch, search),
                            .merged_into = no_blocks(scratch, count),
                            .waiting = no_blocks(scratch, count),
                            .due = no_blocks(scratch, count),
                            .stack = no_blocks(scratch, count)};
    finder.entries.items = arena_resize(scratch, NULL, 0);
    for (uint32_t rank = search->count; rank-- > 0;)
        find_loop_at(&finder, dominators, search->preorder[rank]);
    finish_forest(scratch, search, &loops->tree);

    for (uint32_t place = 1; place < loops->tree.count; place++) {
        uint32_t block = loops->tree.preorder[place];
        if (!is_header(loops, block))
            continue;
        loops->number[block] = (uint32_t)loops->headers.count;
        VECTOR_PUSH(arena, &loops->headers, block);
    }
    return loops;
}

struct crossings *find_loop_exits(struct arena *arena, struct arena *scratch, const struct cfg *cfg,
                                  const struct loops *loops)
{
    struct crossing_list list = {0};
    for (uint32_t i = 0; i < cfg->successors.count; i++) {
        const ptxfe_edge *edge = &cfg->successors.items[i];
        uint32_t loop = loop_of(loops, edge->from);
        if (loop_depth(loops, loop) && !loop_has(loops, loop, edge->to))
            VECTOR_PUSH(scratch, &list,
                        (struct crossing){i, edge->from,
                                          shared_loop_depth(loops, edge->from, edge->to) + 1});
    }
    return crossings_new(arena, &loops->tree, &list);
}
