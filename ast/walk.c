/* The walker. Its recursion is bounded by AST_MAX_DEPTH. */
#include "ast/node.h"

#include <ptxfe/node.h>

struct walk {
    const ptxfe_visitor *visitor;
    void *context;
    bool wants_parts;
};

static bool visit(const struct walk *walk, ptxfe_node *node);

static ptxfe_callback *callback_for(const ptxfe_visitor *visitor, const ptxfe_node *node)
{
    switch (node->kind) {
    case PTXFE_NODE_FUNCTION:
        return visitor->function;
    case PTXFE_NODE_DECLARATION:
        return visitor->declaration;
    case PTXFE_NODE_LABEL:
        return visitor->label;
    case PTXFE_NODE_INSTRUCTION:
        return visitor->instruction;
    case PTXFE_NODE_NAME:
        return visitor->name;
    default:
        return NULL;
    }
}

static bool visit_statement(const struct walk *walk, struct statement *statement)
{
    return statement->node.flags & NODE_REMOVED || visit(walk, &statement->node);
}

/* What follows is noted before each visit, so that what a callback inserts is passed over. An
 * insertion after a statement goes after the comments on its line, so those count as part of it. */
static bool visit_statements(const struct walk *walk, const ptxfe_node *container)
{
    for (struct statement *line = container->list->head.next; line->node.kind;) {
        struct statement *comment = line->next;
        struct statement *next_line = comment;
        size_t comment_count = 0;
        for (; next_line->node.flags & NODE_TRAILING; next_line = next_line->next)
            comment_count++;
        if (!visit_statement(walk, line))
            return false;
        for (; comment_count && comment->node.kind == PTXFE_NODE_COMMENT; comment_count--) {
            struct statement *next = comment->next;
            if (!visit_statement(walk, comment))
                return false;
            comment = next;
        }
        line = next_line;
    }
    return true;
}

static bool visit_children(const struct walk *walk, const ptxfe_node *node)
{
    if (ast_is_one_of(node, AST_LIST_KINDS))
        return visit_statements(walk, node);
    const uint64_t hold_statements =
        KIND_BIT(FUNCTION) | KIND_BIT(SECTION) | KIND_BIT(PARAMETERS) | KIND_BIT(CALL_PROTOTYPE);
    if (!ast_has_branch(node) || !(walk->wants_parts || ast_is_one_of(node, hold_statements)))
        return true;
    AST_FOR_CHILDREN (child, node)
        if (!visit(walk, child))
            return false;
    return true;
}

static bool visit(const struct walk *walk, ptxfe_node *node)
{
    const ptxfe_visitor *visitor = walk->visitor;
    ptxfe_callback *own = callback_for(visitor, node);
    uint8_t was_removed = node->flags & NODE_REMOVED;
    ptxfe_step step = visitor->enter ? visitor->enter(node, walk->context) : PTXFE_CONTINUE;
    if (step == PTXFE_CONTINUE && own && (node->flags & NODE_REMOVED) == was_removed)
        step = own(node, walk->context);
    if (step != PTXFE_CONTINUE || (node->flags & NODE_REMOVED) != was_removed)
        return step != PTXFE_STOP;
    return visit_children(walk, node) &&
           (!visitor->leave || visitor->leave(node, walk->context) != PTXFE_STOP);
}

bool ptxfe_walk(const ptxfe_node *node, const ptxfe_visitor *visitor, void *context)
{
    struct walk walk = {visitor, context, visitor->enter || visitor->name || visitor->leave};
    return !node || visit(&walk, (ptxfe_node *)node);
}
