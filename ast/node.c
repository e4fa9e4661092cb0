#include "ast/node.h"

#include "ast/schema.h"

#include <string.h>

struct nodes ast_field_list(const ptxfe_node *node, ptxfe_field field)
{
    struct nodes list = ast_children(node);
    for (; list.count && list.slots->field != field; list.count--)
        list.slots++;
    /* From the far end, since only the last fields of a node can be long lists. */
    while (list.count && list.slots[list.count - 1].field != field)
        list.count--;
    return list;
}

size_t ast_field_end(const ptxfe_node *node, ptxfe_field field)
{
    struct nodes children = ast_children(node);
    const struct field_schema *wanted = ast_field_schema(node->kind, field);
    while (children.count &&
           ast_field_schema(node->kind, children.slots[children.count - 1].field) > wanted)
        children.count--;
    return children.count;
}

ptxfe_node *ast_qualifier(const ptxfe_node *node, enum word_class class)
{
    AST_FOR_CHILDREN (child, node) {
        if (child->word == WORD_PTR || child->kind == PTXFE_NODE_DECLARATOR)
            break;
        if (child->kind == PTXFE_NODE_QUALIFIER && word_class(child->word) == class)
            return child;
    }
    return NULL;
}

size_t nodes_index_of(struct nodes nodes, const ptxfe_node *node)
{
    size_t index = ((uintptr_t)node - (uintptr_t)nodes.slots) / sizeof *node;
    if (index < nodes.count)
        return index;
    for (index = 0; index < nodes.count && nodes_at(nodes, index) != node;)
        index++;
    return index;
}

ptxfe_node *ast_body(const ptxfe_node *node)
{
    if (node && ast_is_one_of(node, KIND_BIT(FUNCTION) | KIND_BIT(SECTION)))
        return ast_field(node, PTXFE_FIELD_BODY);
    return node && ast_is_one_of(node, AST_LIST_KINDS) ? (ptxfe_node *)node : NULL;
}

/* A branch and a statement both end with a node pointer, and only a statement's is a container. */
ptxfe_node *ast_owner(const ptxfe_node *part)
{
    _Static_assert(
        offsetof(struct branch, owner) + sizeof(void *) == offsetof(struct branch, children) &&
            offsetof(struct statement, container) + sizeof(void *) == sizeof(struct statement),
        "the pointer comes right before the children");
    /* With a loop for each distance, no step waits for the load of the one before. */
    while (part->hop == 3)
        part -= 1 << 2 * HOP_SHIFT;
    while (part->hop == 2)
        part -= 1 << HOP_SHIFT;
    while (part->hop)
        part--;
    ptxfe_node *before = ((ptxfe_node *const *)part)[-1];
    return ast_is_one_of(before, AST_LIST_KINDS) ? &((struct statement *)part - 1)->node : before;
}

ptxfe_node *ast_parent(const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_MODULE || node->flags & NODE_REMOVED)
        return NULL;
    return ast_is_statement(node) ? ast_container(node) : ast_owner(node);
}

ptxfe_node *ast_statement_of(const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_MODULE)
        return &node->list->head.node;
    while (!ast_is_statement(node))
        node = ast_owner(node);
    return (ptxfe_node *)node;
}

bool ast_is_within(const ptxfe_node *node, const ptxfe_node *ancestor)
{
    while (node && node != ancestor)
        node = ast_parent(node);
    return node != NULL;
}

ptxfe_node *ast_name_in(const ptxfe_node *node)
{
    const uint64_t built_on_first = KIND_BIT(SELECT) | KIND_BIT(UNARY) | KIND_BIT(OFFSET) |
                                    KIND_BIT(ELEMENT) | KIND_BIT(ADDRESS) | KIND_BIT(GENERIC);
    if (node->kind == PTXFE_NODE_DECLARATION)
        node = ast_field(node, PTXFE_FIELD_DECLARATORS);
    while (node && ast_has_branch(node))
        node = ast_is_one_of(node, built_on_first) ? ast_child(node, 0)
                                                   : ast_field(node, PTXFE_FIELD_NAME);
    const uint64_t names = KIND_BIT(NAME) | KIND_BIT(IDENTIFIER) | KIND_BIT(SINK);
    return node && ast_is_one_of(node, names) ? (ptxfe_node *)node : NULL;
}

static uint32_t leaf_length(const ptxfe_node *leaf)
{
    if (ast_is_one_of(leaf, AST_ATOM_KINDS))
        return ast_atom(leaf)->length;
    if (leaf->kind == PTXFE_NODE_MNEMONIC)
        return leaf->variant->spelling->length;
    if (leaf->flags & NODE_COMPACT)
        return (uint32_t)strlen(leaf->short_text);
    return leaf->long_text->source_length;
}

ptxfe_span ast_span(const ptxfe_node *node)
{
    if (node->start == PTXFE_NO_OFFSET || ast_is_renamed(node))
        return NO_SPAN;
    if (ast_is_one_of(node, AST_LEAF_KINDS))
        return (ptxfe_span){node->start, node->start + leaf_length(node)};
    if (ast_is_one_of(node, AST_LIST_KINDS))
        return (ptxfe_span){node->start, node->list->end};
    return (ptxfe_span){node->start,
                        node->flags & NODE_COMPACT ? node->compact.end : node->branch->end};
}
