#include "analysis/crossings.h"

/* A subtree with few crossings is quicker to scan than to search. */
enum { GONE = INT32_MAX, MOST_SCANNED = 16 };

struct crossings *crossings_new(struct arena *arena, const struct tree *tree,
                                const struct crossing_list *list)
{
    if (list->count > INT32_MAX)
        arena_out_of_memory(arena);
    uint32_t count = (uint32_t)list->count;
    uint32_t *first = arena_calloc(arena, tree->count + 1, sizeof *first);
    uint32_t *items = arena_alloc(arena, count * sizeof *items);
    uint32_t *depths = arena_alloc(arena, (size_t)2 * count * sizeof *depths);
    for (size_t i = 0; i < count; i++)
        first[tree->nodes[list->items[i].node].place]++;
    for (size_t place = 1; place <= tree->count; place++)
        first[place] += first[place - 1];
    for (size_t i = count; i-- > 0;) {
        uint32_t at = --first[tree->nodes[list->items[i].node].place];
        items[at] = list->items[i].item;
        depths[count + at] = list->items[i].depth;
    }
    for (size_t i = count; i-- > 1;)
        depths[i] = lesser(depths[2 * i], depths[2 * i + 1]);
    struct crossings *crossings = ARENA_NEW(arena, struct crossings);
    *crossings = (struct crossings){tree, first, items, depths, count};
    return crossings;
}

struct query {
    const struct crossings *crossings;
    uint32_t depth;
    struct arena *arena;
    struct numbers *found;
};

/* Adds the leaves below one node of the heap, by their place among the items. */
static void descend(const struct query *query, size_t at)
{
    const struct crossings *crossings = query->crossings;
    if (crossings->depths[at] > query->depth)
        return;
    if (at >= crossings->count) {
        VECTOR_PUSH(query->arena, query->found, (uint32_t)at - crossings->count);
        return;
    }
    descend(query, 2 * at);
    descend(query, 2 * at + 1);
}

/* Covers a range of one level of the heap with the fewest nodes, from left to right. */
static void cover(const struct query *query, size_t start, size_t end)
{
    if (start >= end)
        return;
    if (start % 2)
        descend(query, start);
    cover(query, (start + 1) / 2, end / 2);
    if (end % 2)
        descend(query, end - 1);
}

static void find_leaves(const struct crossings *crossings, uint32_t node, struct arena *arena,
                        struct numbers *found)
{
    const struct tree_node *root = &crossings->tree->nodes[node];
    uint32_t start = crossings->first[root->place];
    uint32_t end = crossings->first[root->place + root->size];
    found->count = 0;
    if (end - start > MOST_SCANNED) {
        cover(&(struct query){crossings, root->depth, arena, found},
              (size_t)crossings->count + start, (size_t)crossings->count + end);
        return;
    }
    for (uint32_t i = start; i < end; i++)
        if (crossings->depths[crossings->count + i] <= root->depth)
            VECTOR_PUSH(arena, found, i);
}

void crossings_find(const struct crossings *crossings, uint32_t node, struct arena *arena,
                    struct numbers *found)
{
    find_leaves(crossings, node, arena, found);
    for (size_t i = 0; i < found->count; i++)
        found->items[i] = crossings->items[found->items[i]];
}

struct crossings *crossings_copy(struct arena *arena, const struct crossings *original)
{
    struct crossings *copy = ARENA_NEW(arena, struct crossings);
    size_t size = (size_t)2 * original->count * sizeof *original->depths;
    *copy = *original;
    copy->depths = memcpy(arena_alloc(arena, size), original->depths, size);
    return copy;
}

void crossings_take(struct crossings *crossings, uint32_t node, struct arena *arena,
                    struct numbers *found)
{
    uint32_t *depths = crossings->depths;
    find_leaves(crossings, node, arena, found);
    for (size_t i = 0; i < found->count; i++) {
        size_t at = (size_t)crossings->count + found->items[i];
        depths[at] = GONE;
        while (at /= 2)
            depths[at] = lesser(depths[2 * at], depths[2 * at + 1]);
        found->items[i] = crossings->items[found->items[i]];
    }
}
