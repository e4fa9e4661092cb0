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
    if (node->flags & NODE_LINKED)
        return node->depth ? PTXFE_FIELD_BODY : PTXFE_FIELD_DIRECTIVES;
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
    return field ? ast_field_list(node, field)
                 : (struct nodes){ast_children(node), ast_child_count(node)};
}

size_t ptxfe_child_count(const ptxfe_node *node, ptxfe_field field)
{
    return children_in(node, field).count;
}

ptxfe_node *ptxfe_child_at(const ptxfe_node *node, ptxfe_field field, size_t index)
{
    struct nodes children = children_in(node, field);
    return index < children.count ? &children.items[index] : NULL;
}

ptxfe_node *ptxfe_child(const ptxfe_node *node, ptxfe_field field)
{
    return ptxfe_child_at(node, field, 0);
}

static ptxfe_node *unless_head(struct statement *statement)
{
    return statement->node.kind ? &statement->node : NULL;
}

ptxfe_node *ptxfe_first(const ptxfe_node *container)
{
    const struct statement_list *list = ast_list_of(container);
    return list ? unless_head(list->head.next) : NULL;
}

ptxfe_node *ptxfe_last(const ptxfe_node *container)
{
    const struct statement_list *list = ast_list_of(container);
    return list ? unless_head(list->head.previous) : NULL;
}

static ptxfe_node *neighbour(const ptxfe_node *node, bool is_forward)
{
    struct statement *statement = node && node->flags & NODE_LINKED ? ast_statement(node) : NULL;
    while (statement) {
        statement = is_forward ? statement->next : statement->previous;
        if (statement && !(statement->node.flags & NODE_REMOVED))
            return unless_head(statement);
    }
    return NULL;
}

ptxfe_node *ptxfe_next(const ptxfe_node *statement)
{
    return neighbour(statement, true);
}

ptxfe_node *ptxfe_previous(const ptxfe_node *statement)
{
    return neighbour(statement, false);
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
    struct nodes parts = children_in(node, PTXFE_FIELD_NONE);
    for (size_t i = 0; i < parts.count && parts.items[i].word != WORD_PTR; i++) {
        const ptxfe_node *part = &parts.items[i];
        if (part->kind == PTXFE_NODE_QUALIFIER &&
            strcmp(word_class_name(word_class(part->word)), slot) == 0)
            return word_name(part->word);
    }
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
