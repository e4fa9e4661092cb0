/* Which values and branches are the same in all threads of a warp or block. <ptxfe/values.h> says
 * what that means. The function must have an SSA form. */
#ifndef ANALYSIS_UNIFORMITY_H
#define ANALYSIS_UNIFORMITY_H

#include "analysis/flow.h"

#define NO_STEP UINT32_MAX

/* "Varying" only means that nothing shows it to be uniform. A warning wants more than that, so each
 * verdict names where the difference starts, and prefers a special register such as %tid. */
struct divergence {
    uint32_t cause; /* a step; NO_STEP if it is uniform, or for a parameter or unwritten register */
    uint8_t level;  /* a ptxfe_uniformity */
    bool is_from_special;
};

struct uniformity {
    struct divergence *values;
    struct divergence *branches; /* by block */
    uint8_t *uses;               /* the ptxfe_uniformity of the value at each use */
};

const struct uniformity *flow_uniformity(ptxfe_flow *flow);

/* Of the registers, variables and special registers that an operand of a step reads. */
ptxfe_uniformity flow_operand_uniformity(ptxfe_flow *flow, uint32_t step,
                                         const ptxfe_node *operand);

/* analysis/block_uniformity.c */
struct block_uniformity {
    uint32_t branch; /* a block whose branch keeps some threads away, or NO_BLOCK */
    uint8_t level;   /* a ptxfe_uniformity */
};

/* By block: whether all threads run it. */
const struct block_uniformity *flow_block_uniformity(ptxfe_flow *flow);

#endif
