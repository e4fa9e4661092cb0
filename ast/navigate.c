/* The public way to read nodes of any kind. */
#include "ast/module.h"
#include "ast/schema.h"

#include <ptxfe/node.h>

#include <string.h>

ptxfe_kind ptxfe_kind_of(const ptxfe_node *node)
{
    return node ? (ptxfe_kind)node->kind : PTXFE_NODE_NONE;
}

ptxfe_field ptxfe_field_of(const ptxfe_node *node)
{
    if (!node || node->flags & NODE_REMOVED)
        return PTXFE_FIELD_NONE;
    if (ast_is_statement(node))
        return ast_container(node)->kind == PTXFE_NODE_BLOCK ? PTXFE_FIELD_BODY
                                                             : PTXFE_FIELD_DIRECTIVES;
    return (ptxfe_field)node->field;
}

const char *ptxfe_kind_name(ptxfe_kind kind)
{
    return (unsigned)kind < KIND_COUNT ? ast_schema[kind].name : NULL;
}

const char *ptxfe_field_name(ptxfe_field field)
{
    return (unsigned)field < FIELD_COUNT ? ast_field_names[field] : NULL;
}

ptxfe_span ptxfe_span_of(const ptxfe_node *node)
{
    return node ? ast_span(node) : NO_SPAN;
}

const char *ptxfe_text(const ptxfe_node *node)
{
    return node && ast_is_one_of(node, AST_LEAF_KINDS) ? ast_text(node) : NULL;
}

const char *ptxfe_word(const ptxfe_node *node)
{
    return node && node->word ? word_name(node->word) : NULL;
}

static struct nodes children_in(const ptxfe_node *node, ptxfe_field field)
{
    if (!node || !ast_has_branch(node))
        return (struct nodes){0};
    return field ? ast_field_list(node, field) : ast_children(node);
}

size_t ptxfe_child_count(const ptxfe_node *node, ptxfe_field field)
{
    return children_in(node, field).count;
}

ptxfe_node *ptxfe_child_at(const ptxfe_node *node, ptxfe_field field, size_t index)
{
    struct nodes children = children_in(node, field);
    return index < children.count ? nodes_at(children, index) : NULL;
}

ptxfe_node *ptxfe_child(const ptxfe_node *node, ptxfe_field field)
{
    return ptxfe_child_at(node, field, 0);
}

ptxfe_node *ptxfe_first(const ptxfe_node *container)
{
    const ptxfe_node *body = ast_body(container);
    return body ? ast_first(body) : NULL;
}

ptxfe_node *ptxfe_last(const ptxfe_node *container)
{
    const ptxfe_node *body = ast_body(container);
    return body && ast_first(body) ? ast_previous(&body->list->head.node) : NULL;
}

static ptxfe_node *neighbour(const ptxfe_node *node, ptxfe_node *(*step)(const ptxfe_node *))
{
    if (!node || !ast_is_statement(node))
        return NULL;
    ast_unpack(ast_container(node));
    if (!ast_statement(node)->next)
        return NULL;
    ptxfe_node *found = step(node);
    while (found && found->flags & NODE_REMOVED)
        found = step(found);
    return found;
}

ptxfe_node *ptxfe_next(const ptxfe_node *statement)
{
    return neighbour(statement, ast_next);
}

ptxfe_node *ptxfe_previous(const ptxfe_node *statement)
{
    return neighbour(statement, ast_previous);
}

ptxfe_node *ptxfe_parent(const ptxfe_node *node)
{
    return node ? ast_parent(node) : NULL;
}

ptxfe_node *ptxfe_statement_of(const ptxfe_node *node)
{
    while (node && !ast_is_statement(node))
        node = ast_parent(node);
    return (ptxfe_node *)node;
}

ptxfe_node *ptxfe_function_of(const ptxfe_node *node)
{
    while (node && node->kind != PTXFE_NODE_FUNCTION)
        node = ast_parent(node);
    return (ptxfe_node *)node;
}

ptxfe_module *ptxfe_module_of(const ptxfe_node *node)
{
    return node ? ast_module_of(node) : NULL;
}

bool ptxfe_is_attached(const ptxfe_node *node)
{
    return node && ast_is_attached(node);
}

const char *ptxfe_name(const ptxfe_node *node)
{
    if (ptxfe_kind_of(node) == PTXFE_NODE_DECLARATION)
        node = ptxfe_child(node, PTXFE_FIELD_DECLARATORS);
    while (node && ast_has_branch(node))
        node = ast_field(node, PTXFE_FIELD_NAME);
    return node && ast_is_one_of(node, AST_ATOM_KINDS | KIND_BIT(STRING)) ? ast_text(node) : NULL;
}

const char *ptxfe_qualifier(const ptxfe_node *node, const char *slot)
{
    for (enum word_class each = CLASS_NONE; node && each <= CLASS_OPERATOR; each++)
        if (ast_has_branch(node) && strcmp(word_class_name(each), slot) == 0)
            return ptxfe_word(ast_qualifier(node, each));
    return NULL;
}

bool ptxfe_is_kernel(const ptxfe_node *node)
{
    return ptxfe_kind_of(node) == PTXFE_NODE_FUNCTION && node->word == WORD_ENTRY;
}

ptxfe_node *ptxfe_find_function(const ptxfe_module *module, const char *name)
{
    ptxfe_node *prototype = NULL;
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (statement->kind != PTXFE_NODE_FUNCTION ||
            strcmp(ast_text(ast_field(statement, PTXFE_FIELD_NAME)), name) != 0)
            continue;
        if (ast_field(statement, PTXFE_FIELD_BODY))
            return statement;
        prototype = statement;
    }
    return prototype;
}
