/* ptxfe: the order of blocks, frontiers, control dependence and loops. Include <ptxfe/ptxfe.h>.
 *
 * These are questions to a ptxfe_flow, and follow the rules of <ptxfe/analysis.h>. An array marked
 * "brief" lasts until the next call of the function that gave it. */
#ifndef PTXFE_CONTROL_H
#define PTXFE_CONTROL_H

#include <ptxfe/analysis.h>

/* The blocks that the entry reaches, each before its successors except along a loop's back edge. */
PTXFE_API ptxfe_status ptxfe_flow_reverse_postorder(ptxfe_flow *flow, const uint32_t **blocks,
                                                    size_t *count);

/* Where a block's dominance ends: the blocks that it does not strictly dominate, although it
 * dominates a predecessor. For post-dominators, read "successor". Brief. */
PTXFE_API ptxfe_status ptxfe_flow_frontier(ptxfe_flow *flow, ptxfe_dominance which, size_t block,
                                           const uint32_t **blocks, size_t *count);

/* The branches that decide whether a block runs: for each, an edge after which it surely does,
 * while some other edge of that branch can miss it. None if the block has no path to the exit.
 * Brief. */
PTXFE_API ptxfe_status ptxfe_flow_control_dependences(ptxfe_flow *flow, size_t block,
                                                      const ptxfe_edge **edges, size_t *count);

/* ---- Loops ---- */

#define PTXFE_NO_LOOP SIZE_MAX

/* An outermost loop is a largest set of blocks, among those that the entry reaches, with a path
 * from each to each. Its header is the one that a depth-first search finds first. The loops inside
 * it are found in the same way among its other blocks.
 *
 * Loops are numbered from 0, each directly before those that are inside it. */
typedef struct ptxfe_loop {
    size_t header;
    size_t parent;          /* or PTXFE_NO_LOOP */
    unsigned depth;         /* 1 for an outermost loop */
    bool is_irreducible;    /* it can also be entered at other blocks than the header */
    const uint32_t *blocks; /* the header first; those of inner loops too */
    size_t block_count;
} ptxfe_loop;

PTXFE_API ptxfe_status ptxfe_flow_loop_count(ptxfe_flow *flow, size_t *count);

/* Here and below, a loop past the last gives PTXFE_BAD_ARGUMENT. */
PTXFE_API ptxfe_status ptxfe_flow_loop(ptxfe_flow *flow, size_t index, ptxfe_loop *loop);

/* The innermost loop that has a block, or PTXFE_NO_LOOP. */
PTXFE_API ptxfe_status ptxfe_flow_loop_of(ptxfe_flow *flow, size_t block, size_t *loop);

/* Takes constant time. */
PTXFE_API ptxfe_status ptxfe_flow_loop_has(ptxfe_flow *flow, size_t loop, size_t block, bool *has);

/* The edges from inside a loop to its header. Their sources are its latches. Brief. */
PTXFE_API ptxfe_status ptxfe_flow_loop_back_edges(ptxfe_flow *flow, size_t loop,
                                                  const ptxfe_edge **edges, size_t *count);

/* The edges that leave a loop. Brief. */
PTXFE_API ptxfe_status ptxfe_flow_loop_exits(ptxfe_flow *flow, size_t loop,
                                             const ptxfe_edge **edges, size_t *count);

#endif
