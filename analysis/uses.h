/* What one instruction reads, writes and does. */
#ifndef ANALYSIS_USES_H
#define ANALYSIS_USES_H

#include "bind/entity.h"

#include <ptxfe/analysis.h>

struct uses {
    struct arena *arena; /* NULL to find only the effects */
    VECTOR(ptxfe_register_use) list;
    unsigned effects;
};

/* Replaces the list and the effects. `function` may be NULL, for one with no results. */
void find_uses(struct uses *uses, const ptxfe_node *function, const ptxfe_node *instruction);

/* Adds a read of each of a function's .reg results. */
void add_result_uses(struct uses *uses, const ptxfe_node *function);

#endif
