/* One function's analyses, for the rest of the library. Each is worked out when first asked for. */
#ifndef ANALYSIS_FLOW_H
#define ANALYSIS_FLOW_H

#include "analysis/dominators.h"
#include "analysis/ssa.h"
#include "analysis/uses.h"

struct edge_list {
    ptxfe_edge *items;
    size_t count, capacity;
};

struct use_list {
    ptxfe_value_use *items;
    size_t count, capacity;
};

struct ptxfe_flow {
    struct arena arena, scratch;
    const ptxfe_module *module;
    struct unit *unit;
    uint64_t revision; /* of the unit */
    uint32_t pass;     /* of its binding */
    struct cfg cfg;

    /* NULL until asked for. */
    const struct search *search;
    const uint32_t *order;
    const struct tree *trees[2]; /* by ptxfe_dominance */
    const struct crossings *frontiers[FRONTIER_KIND_COUNT];
    const struct loops *loops;
    const struct crossings *loop_exits;
    struct ssa *ssa;
    enum { SSA_UNLINKED, SSA_LINKED, SSA_TOO_LARGE } ssa_state;
    const struct origin *origins;
    const struct uniformity *uniformity;
    const struct block_uniformity *block_uniformity;
    const struct liveness *liveness;
    const struct instruction_list *dead;

    struct pointer_map step_numbers; /* by instruction, from 1 */
    uint32_t latest_step;

    /* The answers of public calls that last until the next. */
    struct uses uses;
    VECTOR(const ptxfe_symbol *) symbols;
    struct numbers found, frontier;
    struct edge_list dependences, back_edges, exits;
    struct use_list values_used, value_inputs, value_uses;
};

/* PTXFE_STALE after an edit, and PTXFE_BAD_ARGUMENT for a block past the last. */
ptxfe_status flow_require_block(const ptxfe_flow *flow, size_t block);

/* The same, and PTXFE_INVALID if the function's paths are not known. */
ptxfe_status flow_require_paths(const ptxfe_flow *flow, size_t block);

/* Runs work that may allocate in the flow's arenas, and then frees the scratch one. */
ptxfe_status flow_run(ptxfe_flow *flow, void (*work)(void *context), void *context);

/* ---- Call these, and the flow_ functions of the other headers here, within flow_run. ---- */

/* Depth first, from the entry. */
const struct search *flow_search(ptxfe_flow *flow);

const struct tree *flow_tree(ptxfe_flow *flow, ptxfe_dominance which);
const struct crossings *flow_frontiers(ptxfe_flow *flow, enum frontier_kind kind);
const struct loops *flow_loops(ptxfe_flow *flow);
const struct crossings *flow_loop_exits(ptxfe_flow *flow);

/* Only the lists are there: see ssa_list. */
const struct ssa *flow_steps(ptxfe_flow *flow);

/* NULL if the function's paths are not known, or if it needs too many phis. */
const struct ssa *flow_ssa(ptxfe_flow *flow);

/* The step of one of the function's instructions. Quickest when they are asked for in order. */
uint32_t flow_step_of(ptxfe_flow *flow, const ptxfe_node *instruction);

#endif
