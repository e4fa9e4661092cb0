/* An edge from a to b puts b in the frontier of a and of its dominators, up to but not including
 * the immediate dominator of b. So the edge is indexed as a crossing of their subtrees. */
#include "analysis/dominators.h"

struct crossings *find_frontiers(struct arena *arena, struct arena *scratch, const struct cfg *cfg,
                                 const struct tree *dominators, enum frontier_kind kind)
{
    bool backward = kind == FRONTIER_OF_POST_DOMINATORS;
    const ptxfe_edge *all_edges = backward ? cfg->predecessors : cfg->successors.items;
    const struct tree_node *nodes = dominators->nodes;
    uint32_t *latest_source = no_blocks(scratch, cfg->blocks.count);
    struct crossing_list list = {0};
    for (uint32_t place = 0; place < dominators->count; place++) {
        uint32_t from = dominators->preorder[place];
        struct neighbours onward = cfg_neighbours(cfg, from, backward);
        for (uint32_t i = 0; i < onward.count; i++) {
            uint32_t to = neighbour_at(onward, i);
            if (nodes[to].parent == from)
                continue;
            if (kind == FRONTIER_AHEAD &&
                (to == cfg_exit(cfg) || tree_is_above(dominators, to, from)))
                continue;
            /* The subtrees that hold an earlier edge to that block have it already. */
            uint32_t earlier = latest_source[to];
            uint32_t depth = earlier == NO_BLOCK
                                 ? nodes[to].depth
                                 : nodes[tree_common_ancestor(dominators, earlier, from)].depth + 1;
            latest_source[to] = from;
            VECTOR_PUSH(scratch, &list,
                        (struct crossing){(uint32_t)(onward.edges + i - all_edges), from,
                                          depth > nodes[to].depth ? depth : nodes[to].depth});
        }
    }
    return crossings_new(arena, dominators, &list);
}
