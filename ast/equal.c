#include "ast/equal.h"

#include <ptxfe/node.h>

#include <string.h>

static size_t count_without_comments(const ptxfe_node *node)
{
    return ast_has_branch(node) ? ast_child_count(node) - ast_comments(node).count : 0;
}

bool ast_is_alike(const ptxfe_node *a, const ptxfe_node *b)
{
    if (a->kind != b->kind || a->word != b->word)
        return false;
    if (ast_is_one_of(a, AST_LEAF_KINDS))
        return strcmp(ast_text(a), ast_text(b)) == 0;
    return count_without_comments(a) == count_without_comments(b);
}

static bool have_equal_statements(const ptxfe_node *a, const ptxfe_node *b)
{
    a = ast_skip_comments(ast_first(a));
    b = ast_skip_comments(ast_first(b));
    while (a && b && ptxfe_equal(a, b)) {
        a = ast_skip_comments(ast_next(a));
        b = ast_skip_comments(ast_next(b));
    }
    return !a && !b;
}

bool ptxfe_equal(const ptxfe_node *a, const ptxfe_node *b)
{
    if (!a || !b || !ast_is_alike(a, b))
        return false;
    if (ast_is_one_of(a, AST_LIST_KINDS))
        return have_equal_statements(a, b);
    size_t count = count_without_comments(a);
    for (size_t i = 0; i < count; i++)
        if (ast_child(a, i)->field != ast_child(b, i)->field ||
            !ptxfe_equal(ast_child(a, i), ast_child(b, i)))
            return false;
    return true;
}
