/* What must be true for a thread to take some path, so that a path which none can take raises no
 * warning. A path is followed backward, from where the bug would show.
 *
 * The function must have an SSA form, except for lint_can_run. */
#ifndef LINT_CONDITIONS_H
#define LINT_CONDITIONS_H

#include "lint/comparisons.h"

enum { MAX_CONDITIONS = 32 };

/* It starts zeroed. When it is full it forgets, and so only ever lets more paths through. */
struct conditions {
    struct comparison items[MAX_CONDITIONS];
    uint8_t count;
    bool is_impossible;
};

/* That a predicate operand of a step, such as `!p` or `0`, is true or false. */
void assume_operand(struct linter *linter, struct conditions *all, uint32_t step,
                    const ptxfe_node *operand, bool truth);

/* That a step is reached, and that its guard is true or false. */
void assume_step(struct linter *linter, struct conditions *all, uint32_t step, bool runs);

/* That block `to`, where the path has got back to, was entered from block `from`. */
void assume_edge(struct linter *linter, struct conditions *all, uint32_t from, uint32_t to);

/* False if no thread can ever run a step. */
bool lint_can_run(struct linter *linter, uint32_t step);

#endif
