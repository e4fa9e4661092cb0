/* Whether two trees say the same. Places, layout, comments and symbols do not count. */
#ifndef AST_EQUAL_H
#define AST_EQUAL_H

#include "ast/node.h"

/* The nodes themselves: their kinds, words and texts, and how many children they have. */
bool ast_is_alike(const ptxfe_node *a, const ptxfe_node *b);

/* This statement if it is no comment, or else the next that is none; or NULL. */
static inline ptxfe_node *ast_skip_comments(ptxfe_node *statement)
{
    while (statement && ast_is_one_of(statement, AST_COMMENT_KINDS))
        statement = ast_next(statement);
    return statement;
}

#endif
