/* Examples of instructions. Each has been through the checker. */
#ifndef VIEWS_EXPLAIN_EXAMPLE_H
#define VIEWS_EXPLAIN_EXAMPLE_H

#include "views/explain/subset.h"

/* Lines for a function's body, declarations first. NULL if the subset has no valid instruction. */
const char *find_example(struct arena *arena, const struct subset *subset);

#endif
