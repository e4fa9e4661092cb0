/* The walker, for the library's own passes. ptxfe_walk is the same one. */
#ifndef AST_WALK_H
#define AST_WALK_H

#include "ast/node.h"

/* Calls `visit` for each node of these kinds at or below `node`, in source order. */
typedef void node_visitor(void *context, ptxfe_node *node);
void ast_visit(const ptxfe_node *node, uint64_t kinds, node_visitor *visit, void *context);

/* The first such node, or NULL. */
ptxfe_node *ast_find(const ptxfe_node *node, uint64_t kinds);

#endif
