/* Dominator and post-dominator trees, and their frontiers. */
#ifndef ANALYSIS_DOMINATORS_H
#define ANALYSIS_DOMINATORS_H

#include "analysis/crossings.h"

/* In all of these, the result is in `arena`, and `scratch` may be freed afterwards. */

/* A search forward from the entry gives dominators; one backward from the exit, post-dominators. */
struct tree *find_dominators(struct arena *arena, struct arena *scratch,
                             const struct search *search);

enum frontier_kind {
    FRONTIER_OF_DOMINATORS = PTXFE_DOMINATORS,
    FRONTIER_OF_POST_DOMINATORS = PTXFE_POST_DOMINATORS,
    FRONTIER_AHEAD, /* of dominators, less the exit and the edges back to a dominator */
    FRONTIER_KIND_COUNT
};

/* What leaves a block's subtree is one edge for each block of its frontier: an index into
 * cfg->successors or, for post-dominators, cfg->predecessors. */
struct crossings *find_frontiers(struct arena *arena, struct arena *scratch, const struct cfg *cfg,
                                 const struct tree *dominators, enum frontier_kind kind);

/* Whether an edge counts for FRONTIER_AHEAD. */
static inline bool leads_ahead(const struct cfg *cfg, const struct tree *dominators, uint32_t from,
                               uint32_t to)
{
    return to != cfg_exit(cfg) && !tree_is_above(dominators, to, from);
}

/* For the frontiers of a choice of edges. Add them in the preorder of their sources, and then give
 * the list to crossings_new. */
struct frontier_builder {
    struct arena *scratch;
    const struct tree *dominators;
    uint32_t *latest_source; /* by block */
    struct crossing_list list;
};

struct frontier_builder frontier_start(struct arena *scratch, const struct cfg *cfg,
                                       const struct tree *dominators);
void frontier_add(struct frontier_builder *builder, uint32_t edge, uint32_t from, uint32_t to);

#endif
