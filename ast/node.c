#include "ast/node.h"

#include <string.h>

struct nodes ast_field_list(const ptxfe_node *node, ptxfe_field field)
{
    struct nodes list = {ast_field(node, field), 0};
    if (!list.items)
        return list;
    /* From the far end, since only the last fields of a node can be long lists. */
    const ptxfe_node *last = ast_children(node) + ast_child_count(node) - 1;
    while (last->field != field)
        last--;
    list.count = (size_t)(last - list.items) + 1;
    return list;
}

struct statement_list *ast_list_of(const ptxfe_node *container)
{
    if (container && ast_is_one_of(container, KIND_BIT(FUNCTION) | KIND_BIT(SECTION)))
        container = ast_field(container, PTXFE_FIELD_BODY);
    return container && ast_is_one_of(container, AST_LIST_KINDS) ? container->list : NULL;
}

static uint32_t leaf_length(const ptxfe_node *leaf)
{
    if (ast_is_one_of(leaf, AST_ATOM_KINDS))
        return ast_atom(leaf)->length;
    if (leaf->kind == PTXFE_NODE_MNEMONIC)
        return leaf->variant->spelling->length;
    if (leaf->flags & NODE_SHORT)
        return (uint32_t)strlen(leaf->short_text);
    return leaf->long_text->source_length;
}

ptxfe_span ast_span(const ptxfe_node *node)
{
    if (node->start == PTXFE_NO_OFFSET)
        return NO_SPAN;
    if (ast_is_one_of(node, AST_LEAF_KINDS))
        return (ptxfe_span){node->start, node->start + leaf_length(node)};
    bool is_list = ast_is_one_of(node, AST_LIST_KINDS);
    return (ptxfe_span){node->start, is_list ? node->list->end : node->branch->end};
}
