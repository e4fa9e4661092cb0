/* An edge from a to b puts b in the frontier of a and of its dominators, up to but not including
 * the immediate dominator of b. So the edge is indexed as a crossing of their subtrees. */
#include "analysis/dominators.h"

struct frontier_builder frontier_start(struct arena *scratch, const struct cfg *cfg,
                                       const struct tree *dominators)
{
    return (struct frontier_builder){
        scratch, dominators, no_blocks(scratch, cfg->blocks.count), {0}};
}

void frontier_add(struct frontier_builder *builder, uint32_t edge, uint32_t from, uint32_t to)
{
    const struct tree_node *nodes = builder->dominators->nodes;
    if (nodes[to].parent == from)
        return;
    /* The subtrees that hold an earlier edge to that block have it already. */
    uint32_t earlier = builder->latest_source[to];
    uint32_t depth =
        earlier == NO_BLOCK
            ? 0
            : nodes[tree_common_ancestor(builder->dominators, earlier, from)].depth + 1;
    builder->latest_source[to] = from;
    VECTOR_PUSH(builder->scratch, &builder->list,
                (struct crossing){edge, from, depth > nodes[to].depth ? depth : nodes[to].depth});
}

struct crossings *find_frontiers(struct arena *arena, struct arena *scratch, const struct cfg *cfg,
                                 const struct tree *dominators, enum frontier_kind kind)
{
    bool backward = kind == FRONTIER_OF_POST_DOMINATORS;
    const ptxfe_edge *all_edges = backward ? cfg->predecessors : cfg->successors.items;
    struct frontier_builder builder = frontier_start(scratch, cfg, dominators);
    for (uint32_t place = 0; place < dominators->count; place++) {
        uint32_t from = dominators->preorder[place];
        struct neighbours onward = cfg_neighbours(cfg, from, backward);
        for (uint32_t i = 0; i < onward.count; i++) {
            uint32_t to = neighbour_at(onward, i);
            if (kind != FRONTIER_AHEAD || leads_ahead(cfg, dominators, from, to))
                frontier_add(&builder, (uint32_t)(onward.edges + i - all_edges), from, to);
        }
    }
    return crossings_new(arena, dominators, &builder.list);
}
