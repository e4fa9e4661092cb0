/* Where threads meet again after they have parted at a branch. */
#ifndef ANALYSIS_JOINS_H
#define ANALYSIS_JOINS_H

#include "analysis/flow.h"

enum meeting_kind {
    MEET_AT_BLOCK,  /* they may come by different edges; for a header, from outside its loop */
    MEET_NEXT_TURN, /* they may come to this header by different back edges */
    MEET_ANYWHERE,  /* the block is in an irreducible loop, where they keep no step at all */
    MEET_AFTER_LOOP /* they may leave this loop after different numbers of turns */
};

struct meeting {
    enum meeting_kind kind;
    uint32_t block;
};

struct meetings {
    struct meeting *items;
    size_t count, capacity;
};

/* It lives in the flow's scratch arena. */
struct joins *joins_new(ptxfe_flow *flow);

/* Adds the meetings that follow if threads part at the end of a block that the entry reaches. None
 * is added twice, even by different calls. */
void joins_part_at(struct joins *joins, uint32_t block, struct meetings *meetings);

#endif
