/* Which registers hold a value that will be read, and which instructions compute none. The
 * function's paths must be known. */
#ifndef ANALYSIS_LIVENESS_H
#define ANALYSIS_LIVENESS_H

#include "analysis/flow.h"
#include "analysis/sets.h"

/* What is live at the start or the end of a block is the union of that set and `throughout`. */
struct liveness {
    struct sets sets;                       /* of register numbers */
    set_id *at_start, *at_end, *throughout; /* by block */
};

const struct liveness *flow_liveness(ptxfe_flow *flow);

struct instruction_list {
    ptxfe_node **items;
    size_t count, capacity;
};

const struct instruction_list *flow_dead_instructions(ptxfe_flow *flow);

/* What is needed, starting from the steps that must stay. The arrays are in the scratch arena. */
struct needed {
    bool *steps, *values;
};

/* analysis/dead.c. If `keeps_all`, every step that the entry reaches must stay; else only those
 * that are not removable. */
struct needed find_needed(ptxfe_flow *flow, const struct ssa *ssa, bool keeps_all);

/* The steps of find_needed for a function that has no SSA form. */
bool *find_needed_steps_by_liveness(ptxfe_flow *flow);

#endif
