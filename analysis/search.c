#include "analysis/cfg.h"

#include <string.h>

uint32_t *no_blocks(struct arena *arena, size_t count)
{
    return memset(arena_alloc(arena, count * sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
}

struct search search_start(struct arena *arena, const struct cfg *cfg, bool backward)
{
    size_t count = cfg->blocks.count;
    return (struct search){.cfg = cfg,
                           .backward = backward,
                           .rank = no_blocks(arena, count),
                           .edges_taken = arena_calloc(arena, count, sizeof(uint32_t)),
                           .parent = no_blocks(arena, count),
                           .preorder = no_blocks(arena, count),
                           .postorder = no_blocks(arena, count)};
}

static void discover(struct search *search, uint32_t block)
{
    search->preorder[search->count] = block;
    search->rank[block] = search->count++;
}

/* The parents are the stack. */
void search_from(struct search *search, uint32_t root)
{
    if (search->rank[root] != NO_BLOCK)
        return;
    uint32_t finished = search->count;
    discover(search, root);
    for (uint32_t block = root; block != NO_BLOCK;) {
        struct neighbours onward = cfg_neighbours(search->cfg, block, search->backward);
        if (search->edges_taken[block] == onward.count) {
            search->postorder[finished++] = block;
            block = search->parent[block];
            continue;
        }
        uint32_t next = neighbour_at(onward, search->edges_taken[block]++);
        if (search->rank[next] == NO_BLOCK) {
            discover(search, next);
            search->parent[next] = block;
            block = next;
        }
    }
}
