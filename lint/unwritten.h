/* Whether a register can still be unwritten where it is read. The function must have an SSA form.
 */
#ifndef LINT_UNWRITTEN_H
#define LINT_UNWRITTEN_H

#include "lint/conditions.h"

/* By value: whether some path, possible or not, leaves it unwritten. */
const bool *lint_unwritten_values(struct linter *linter);

enum certainty { WRITTEN, MAYBE_UNWRITTEN, UNWRITTEN };

/* Looks for a path to a read that meets these conditions, and has no write on it. */
enum certainty lint_find_unwritten(struct linter *linter, const struct conditions *conditions,
                                   const struct use *read);

/* Adds a note on a write of the register, or else on its declaration. */
void lint_note_write(struct linter *linter, uint32_t reg);

/* Takes a path back over one use: from the step or phi that has it to the value that it uses. */
void assume_use(struct linter *linter, struct conditions *conditions, const struct use *use);

#endif
