/* Which blocks only some threads run: those between a divergent branch and its immediate
 * post-dominator. */
#include "analysis/uniformity.h"

struct flood {
    const struct cfg *cfg;
    const struct loops *loops;
    const struct tree *post_dominators;
    const struct divergence *branches;
    struct block_uniformity *blocks;
    uint32_t *stack;
    size_t height;
    struct divergence wanted; /* the kind of branch that this pass is about */
};

static void cover(struct flood *flood, uint32_t block, struct block_uniformity mark)
{
    if (flood->blocks[block].branch != NO_BLOCK)
        return;
    flood->blocks[block] = mark;
    flood->stack[flood->height++] = block;
}

static void flood_from(struct flood *flood, uint32_t branch, uint32_t end)
{
    const struct divergence *divergence = &flood->branches[branch];
    bool is_reached = loop_has(flood->loops, cfg_exit(flood->cfg), branch);
    if (!is_reached || divergence->level != flood->wanted.level ||
        divergence->is_from_special != flood->wanted.is_from_special)
        return;
    const struct block_uniformity mark = {branch, divergence->level};
    flood->stack[flood->height++] = branch;
    while (flood->height) {
        struct neighbours onward = cfg_neighbours(flood->cfg, flood->stack[--flood->height], false);
        for (uint32_t i = 0; i < onward.count; i++) {
            uint32_t block = neighbour_at(onward, i);
            if (block == end || flood->blocks[block].branch != NO_BLOCK)
                continue;
            cover(flood, block, mark);
            /* Threads that go round a loop on their way to the end come to it in another iteration
             * than the rest, and so stay apart for the whole of that loop. */
            for (; end != NO_BLOCK && loop_has(flood->loops, block, end);
                 end = flood->post_dominators->nodes[end].parent)
                cover(flood, end, mark);
        }
    }
}

/* A flood stops at what an earlier one has covered, so those that go furthest must come first. */
static void flood_from_all(struct flood *flood)
{
    const struct tree *post_dominators = flood->post_dominators;
    for (uint32_t place = 0; place < post_dominators->count; place++) {
        uint32_t end = post_dominators->preorder[place];
        uint32_t limit = place + post_dominators->nodes[end].size;
        for (uint32_t child = place + 1; child < limit;) {
            uint32_t branch = post_dominators->preorder[child];
            flood_from(flood, branch, end);
            child += post_dominators->nodes[branch].size;
        }
    }
    for (uint32_t block = 0; block < flood->cfg->blocks.count; block++)
        if (!post_dominators->nodes[block].size)
            flood_from(flood, block, NO_BLOCK);
}

static void clear(struct block_uniformity *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        blocks[i] = (struct block_uniformity){NO_BLOCK, PTXFE_BLOCK_UNIFORM};
}

const struct block_uniformity *flow_block_uniformity(ptxfe_flow *flow)
{
    static const struct divergence passes[] = {
        {.level = PTXFE_VARYING, .is_from_special = true},
        {.level = PTXFE_VARYING},
        {.level = PTXFE_WARP_UNIFORM, .is_from_special = true},
        {.level = PTXFE_WARP_UNIFORM}};
    if (flow->block_uniformity)
        return flow->block_uniformity;
    size_t count = flow->cfg.blocks.count;
    struct block_uniformity *result = arena_alloc(&flow->arena, count * sizeof *result);
    struct flood flood = {.cfg = &flow->cfg,
                          .loops = flow_loops(flow),
                          .branches = flow_uniformity(flow)->branches,
                          .blocks = arena_alloc(&flow->scratch, count * sizeof *result),
                          .stack = no_blocks(&flow->scratch, count + 1)};
    clear(result, count);
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        bool has_any = false;
        for (size_t i = 0; i < count && !has_any; i++)
            has_any = flood.branches[i].level == passes[pass].level &&
                      flood.branches[i].is_from_special == passes[pass].is_from_special;
        if (!has_any)
            continue;
        flood.wanted = passes[pass];
        clear(flood.blocks, count);
        flood.post_dominators = flow_tree(flow, PTXFE_POST_DOMINATORS);
        flood_from_all(&flood);
        for (size_t i = 0; i < count; i++)
            if (result[i].branch == NO_BLOCK)
                result[i] = flood.blocks[i];
    }
    return flow->block_uniformity = result;
}
