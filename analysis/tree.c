#include "analysis/tree.h"

void visit_names(const ptxfe_node *node, name_visitor *visit, void *context)
{
    if (node->kind == PTXFE_NODE_NAME) {
        visit(context, node);
    } else if (ast_has_branch(node)) {
        AST_FOR_CHILDREN (child, node)
            visit_names(child, visit, context);
    } else if (ast_is_one_of(node, AST_LIST_KINDS)) {
        AST_FOR_STATEMENTS (statement, node)
            visit_names(statement, visit, context);
    }
}

void drop_children(ptxfe_node *statement,
                   bool (*is_unwanted)(const void *context, const ptxfe_node *child),
                   const void *context)
{
    uint32_t kept = 0;
    AST_FOR_CHILDREN (child, statement)
        if (!is_unwanted(context, child))
            ast_children(statement)[kept++] = *child;
    statement->branch->count = kept;
}
