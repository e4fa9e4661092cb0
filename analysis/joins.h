/* Where threads meet again after they have diverged at a branch. */
#ifndef ANALYSIS_JOINS_H
#define ANALYSIS_JOINS_H

#include "analysis/flow.h"

enum join_kind {
    JOIN_AT_BLOCK,      /* they may come by different edges; for a header, from outside its loop */
    JOIN_BY_BACK_EDGES, /* they may come to this header by different back edges */
    JOIN_ANYWHERE,      /* the block is in an irreducible loop, where they may meet by any edges */
    JOIN_AFTER_LOOP     /* they may leave this loop after different numbers of iterations */
};

struct join {
    enum join_kind kind;
    uint32_t block;
};

struct join_list {
    struct join *items;
    size_t count, capacity;
};

/* It lives in the flow's scratch arena. */
struct join_finder *join_finder_new(ptxfe_flow *flow);

/* Adds the joins that follow if threads diverge at the end of a block that the entry reaches. None
 * is added twice, even by different calls. */
void joins_of_branch(struct join_finder *finder, uint32_t block, struct join_list *reported);

#endif
