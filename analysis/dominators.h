/* Dominator and post-dominator trees. */
#ifndef ANALYSIS_DOMINATORS_H
#define ANALYSIS_DOMINATORS_H

#include "analysis/cfg.h"

/* One for each block. The blocks that it dominates have the `size` places from its own on. */
struct dominance {
    uint32_t parent; /* or NO_BLOCK */
    uint32_t place;
    uint32_t size; /* 0 if it is not in the tree */
};

/* The result is in `arena`; `scratch` may be freed afterwards. */
struct dominance *find_dominators(struct arena *arena, struct arena *scratch, const struct cfg *cfg,
                                  bool backward);

/* Whether a dominates b. */
static inline bool is_above(const struct dominance *a, const struct dominance *b)
{
    return b->size && b->place - a->place < a->size;
}

#endif
