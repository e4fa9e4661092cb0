/* The two halves of ptxfe_lint. The code that they are given must have passed the check. They add
 * to `found`, and jump out by the module's arena if memory runs out. */
#ifndef LINT_LINT_H
#define LINT_LINT_H

#include "ast/module.h"

/* The warnings that one definition shows by itself. */
void lint_function(ptxfe_module *module, const ptxfe_node *function, struct diagnostics *found);

/* -Wf64 and -Wlocal-memory. They look through calls, and so need the whole tree. */
void lint_gates(ptxfe_module *module, struct arena *scratch, struct diagnostics *found);

/* If this holds of no definition, lint_gates finds nothing. */
bool lint_may_trip_gate(const ptxfe_module *module, const ptxfe_node *function);

#endif
