/* Lengauer and Tarjan's algorithm, in its simple form: O(e log n) on any graph. Blocks go by their
 * rank in a depth-first search. */
#include "analysis/dominators.h"

struct vertex {
    uint32_t semi, dominator;
    uint32_t ancestor; /* in the forest of the vertices done so far, or NO_BLOCK */
    uint32_t best;     /* of those on the way to that ancestor, the one with the lowest semi */
    uint32_t waiting;  /* the first vertex whose semi this is */
    uint32_t next_waiting;
};

/* The vertex with the lowest semi between this one and its root. Shortens the way there. */
static uint32_t lowest_above(struct vertex *vertices, uint32_t *stack, uint32_t start)
{
    size_t depth = 0;
    for (uint32_t v = start;
         vertices[v].ancestor != NO_BLOCK && vertices[vertices[v].ancestor].ancestor != NO_BLOCK;
         v = vertices[v].ancestor)
        stack[depth++] = v;
    while (depth) {
        struct vertex *vertex = &vertices[stack[--depth]];
        const struct vertex *above = &vertices[vertex->ancestor];
        if (vertices[above->best].semi < vertices[vertex->best].semi)
            vertex->best = above->best;
        vertex->ancestor = above->ancestor;
    }
    return vertices[start].best;
}

static void find_semi(const struct search *search, struct vertex *vertices, uint32_t *stack,
                      uint32_t v)
{
    struct neighbours sources = cfg_neighbours(search->cfg, search->preorder[v], !search->backward);
    for (uint32_t i = 0; i < sources.count; i++) {
        uint32_t source = search->rank[neighbour_at(sources, i)];
        if (source == NO_BLOCK)
            continue;
        uint32_t semi = vertices[lowest_above(vertices, stack, source)].semi;
        if (semi < vertices[v].semi)
            vertices[v].semi = semi;
    }
    vertices[v].next_waiting = vertices[vertices[v].semi].waiting;
    vertices[vertices[v].semi].waiting = v;
}

static struct vertex *solve(struct arena *scratch, const struct search *search)
{
    struct vertex *vertices = arena_alloc(scratch, search->count * sizeof *vertices);
    uint32_t *stack = no_blocks(scratch, search->count);
    for (uint32_t v = 0; v < search->count; v++)
        vertices[v] = (struct vertex){v, 0, NO_BLOCK, v, NO_BLOCK, NO_BLOCK};
    for (uint32_t v = search->count - 1; v > 0; v--) {
        find_semi(search, vertices, stack, v);
        uint32_t parent = search->rank[search->parent[search->preorder[v]]];
        vertices[v].ancestor = parent;
        for (uint32_t w = vertices[parent].waiting; w != NO_BLOCK; w = vertices[w].next_waiting) {
            uint32_t lowest = lowest_above(vertices, stack, w);
            vertices[w].dominator = vertices[lowest].semi < vertices[w].semi ? lowest : parent;
        }
        vertices[parent].waiting = NO_BLOCK;
    }
    for (uint32_t v = 1; v < search->count; v++)
        if (vertices[v].dominator != vertices[v].semi)
            vertices[v].dominator = vertices[vertices[v].dominator].dominator;
    return vertices;
}

struct tree *find_dominators(struct arena *arena, struct arena *scratch,
                             const struct search *search)
{
    const struct vertex *vertices = solve(scratch, search);
    struct tree *tree = ARENA_NEW(arena, struct tree);
    *tree = tree_start(arena, search->cfg->blocks.count);
    for (uint32_t v = 1; v < search->count; v++)
        tree->nodes[search->preorder[v]].parent = search->preorder[vertices[v].dominator];
    tree_finish(tree, search->preorder, search->count);
    return tree;
}
