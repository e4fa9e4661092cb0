/* Whether a register can still be unwritten where it is read. The function must have an
 * SSA form. */
#ifndef LINT_UNWRITTEN_H
#define LINT_UNWRITTEN_H

#include "lint/conditions.h"

/* By value: whether some path, possible or not, leaves it unwritten. */
const bool *lint_unwritten_values(struct linter *linter);

enum certainty { WRITTEN, MAYBE_UNWRITTEN, UNWRITTEN };

/* Looks for a path to a read that meets these conditions, and has no write on it. */
enum certainty lint_find_unwritten(struct linter *linter, const struct conditions *conditions,
                                   const struct use *read);

/* The first instruction that writes a register, or NULL. */
const ptxfe_node *lint_first_write(struct linter *linter, uint32_t reg);

/* Adds a note on that write or, if there is none, on the symbol's declaration. */
void lint_note_write(struct linter *linter, const ptxfe_symbol *symbol, const ptxfe_node *write,
                     enum certainty certainty);

/* Takes a path back over one use: from the step or phi that has it to the value that it uses. */
void assume_use(struct linter *linter, struct conditions *conditions, const struct use *use);

#endif
