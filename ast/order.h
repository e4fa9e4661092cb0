/* Which of two statements comes first. */
#ifndef AST_ORDER_H
#define AST_ORDER_H

#include "ast/module.h"

/* In source order, in which a block or function comes before all that is in it. Both must be in one
 * tree; either may be the head of a list, for its end. In a unit that has had statements inserted
 * it allocates, and takes constant time on average. */
bool ast_is_before(const ptxfe_node *first, const ptxfe_node *second);

/* The same for any two nodes. */
bool ast_node_is_before(const ptxfe_node *first, const ptxfe_node *second);

/* After this, and until the next edit, comparing two such statements allocates nothing. */
void ast_prepare_order(const ptxfe_node *statement);

/* For a statement that is leaving its list. */
void ast_forget_order(const ptxfe_node *statement);

#endif
