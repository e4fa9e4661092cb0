/* Registers that an asynchronous instruction, such as wgmma.mma_async, has not let go of yet. */
#ifndef ANALYSIS_PENDING_H
#define ANALYSIS_PENDING_H

#include "analysis/cfg.h"
#include "analysis/sets.h"
#include "ast/walk.h"

/* The names in the operands that such an instruction holds. It must have a form. */
void visit_held_names(const ptxfe_node *instruction, node_visitor *visit, void *context);

/* Adds them to the sets at the start and end of each block. Members are numbered as in ssa.h. */
void add_pending_registers(struct arena *scratch, const struct cfg *cfg, struct sets *sets,
                           set_id *at_start, set_id *at_end);

#endif
