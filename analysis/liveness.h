/* Which registers hold a value that will be read, and which instructions compute none. */
#ifndef ANALYSIS_LIVENESS_H
#define ANALYSIS_LIVENESS_H

#include "analysis/cfg.h"
#include "analysis/sets.h"

struct liveness {
    struct sets sets;
    VECTOR(const ptxfe_symbol *) registers; /* by member of the sets; NULL if it is never used */
    set_id *at_start, *at_end;              /* by block */
};

/* The carry flag is 0. */
static inline uint32_t member_for(const ptxfe_symbol *symbol)
{
    return symbol ? symbol->number + 1 : 0;
}

/* In both, the result is in `arena`, and `scratch` may be freed afterwards. */
struct liveness *find_liveness(struct arena *arena, struct arena *scratch, const struct cfg *cfg);

struct instruction_list {
    ptxfe_node **items;
    size_t count;
};

struct instruction_list find_dead(struct arena *arena, struct arena *scratch,
                                  const struct cfg *cfg);

#endif
