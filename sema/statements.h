/* The pass over a module: which statement may stand where, and which part checks it. */
#ifndef SEMA_STATEMENTS_H
#define SEMA_STATEMENTS_H

#include "ast/walk.h"
#include "sema/checker.h"

/* Calls `reach_body` for each definition, after its name has been checked. */
void sema_check_module_scope(struct checker *checker, node_visitor *reach_body, void *context);

/* The header and the body, but for what ties them to other declarations. */
void sema_check_definition(struct checker *checker, const ptxfe_node *function);

#endif
