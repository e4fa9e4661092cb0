/* The walker. Its recursion is bounded by AST_MAX_DEPTH.
 *
 * A walk keeps no state in the tree, so that threads may share a tree. To keep its place while a
 * callback edits, it reads the module's record of the statements that have left a list. */
#include "ast/walk.h"

#include "ast/module.h"
#include "ast/packed_data.h"

#include <ptxfe/node.h>

struct walk {
    const ptxfe_visitor *visitor;
    void *context;
    uint64_t kinds; /* those that have callbacks */
    const ptxfe_module *module;
    size_t earlier_departures; /* from before the walk */
    node_visitor *simple;      /* in place of the visitor, for ast_visit */
};

/* A line is a statement with the comments that trail it. An insertion after the statement goes
 * after those, so noting the next line in advance passes over whatever is inserted beside
 * this one. */
struct cursor {
    struct statement *next_on_line, *next_line;
    size_t departures; /* those that it has taken into account */
};

static inline bool visit(const struct walk *walk, ptxfe_node *node);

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

static struct statement *if_trailing(struct statement *statement)
{
    return statement->node.flags & NODE_TRAILING ? statement : NULL;
}

/* Steps past the statements that the cursor was about to reach, and that have left. Returns false
 * if the list itself has. */
static bool catch_up(const struct walk *walk, struct cursor *cursor, const ptxfe_node *container)
{
    for (; cursor->departures < walk->module->departures.count; cursor->departures++) {
        struct departure departure = walk->module->departures.items[cursor->departures];
        ASSUME(departure.statement);
        if (departure.statement == cursor->next_on_line)
            cursor->next_on_line = if_trailing(departure.next);
        if (departure.statement == cursor->next_line)
            cursor->next_line = departure.next;
        const ptxfe_node *departed = &departure.statement->node;
        if (departed->flags & NODE_REMOVED && ast_body(departed) &&
            ast_is_within(container, departed))
            return false;
    }
    return true;
}

/* A statement that is moved ahead of the walk would be met again, and again. */
static bool has_been_moved(const struct walk *walk, const ptxfe_node *statement)
{
    return statement->flags & NODE_PLACED &&
           pointer_map_find(&walk->module->returns, statement) > walk->earlier_departures;
}

static bool visit_statements(const struct walk *walk, const ptxfe_node *container)
{
    ASSUME(walk->module);
    const uint64_t in_data = KIND_BIT(DATA) | KIND_BIT(LABEL) | AST_COMMENT_KINDS;
    if (!(walk->kinds & (in_data | AST_OPERAND_ROLE_KINDS)) &&
        ast_has_only_packed_data(container->list))
        return true;
    ast_unpack(container);
    struct cursor cursor = {NULL, container->list->head.next, walk->module->departures.count};
    while (catch_up(walk, &cursor, container)) {
        struct statement *statement = cursor.next_on_line ? cursor.next_on_line : cursor.next_line;
        if (!statement->node.kind)
            break;
        if (statement == cursor.next_line) {
            do
                cursor.next_line = cursor.next_line->next;
            while (if_trailing(cursor.next_line));
        }
        cursor.next_on_line = if_trailing(statement->next);
        if (!has_been_moved(walk, &statement->node) && !visit(walk, &statement->node))
            return false;
    }
    return true;
}

static bool visit_children(const struct walk *walk, const ptxfe_node *node)
{
    if (ast_is_one_of(node, AST_LIST_KINDS))
        return visit_statements(walk, node);
    const uint64_t hold_statements =
        KIND_BIT(FUNCTION) | KIND_BIT(SECTION) | KIND_BIT(PARAMETERS) | KIND_BIT(CALL_PROTOTYPE);
    bool wants_parts = walk->kinds & (~AST_STATEMENT_KINDS | AST_COMMENT_KINDS);
    if (!ast_has_branch(node) || !(wants_parts || ast_is_one_of(node, hold_statements)))
        return true;
    AST_FOR_CHILDREN (child, node)
        if (!(child->flags & NODE_REMOVED) && !visit(walk, child))
            return false;
    return true;
}

static bool call_visitor(const struct walk *walk, ptxfe_node *node)
{
    const ptxfe_visitor *visitor = walk->visitor;
    uint8_t was_removed = node->flags & NODE_REMOVED;
    ptxfe_step step = visitor->enter ? visitor->enter(node, walk->context) : PTXFE_CONTINUE;
    ptxfe_callback *own = callback_for(visitor, node);
    if (step == PTXFE_CONTINUE && own && (node->flags & NODE_REMOVED) == was_removed)
        step = own(node, walk->context);
    if (step != PTXFE_CONTINUE || (node->flags & NODE_REMOVED) != was_removed)
        return step != PTXFE_STOP;
    return visit_children(walk, node) &&
           (!visitor->leave || visitor->leave(node, walk->context) != PTXFE_STOP);
}

/* Most nodes are leaves, and take no call but that of the callback. */
static inline bool visit(const struct walk *walk, ptxfe_node *node)
{
    if (ast_is_one_of(node, walk->kinds)) {
        if (walk->visitor)
            return call_visitor(walk, node);
        uint8_t was_removed = node->flags & NODE_REMOVED;
        walk->simple(walk->context, node);
        if ((node->flags & NODE_REMOVED) != was_removed)
            return true;
    }
    return ast_is_one_of(node, AST_LEAF_KINDS) || visit_children(walk, node);
}

static bool walk_from(const ptxfe_node *node, struct walk walk)
{
    /* Most walks are over one operand, which holds no list and so needs no cursor. */
    if (ast_is_one_of(node, AST_LIST_KINDS | KIND_BIT(FUNCTION) | KIND_BIT(SECTION))) {
        walk.module = ast_module_of(node);
        walk.earlier_departures = walk.module->departures.count;
    }
    return visit(&walk, (ptxfe_node *)node);
}

bool ptxfe_walk(const ptxfe_node *node, const ptxfe_visitor *visitor, void *context)
{
    uint64_t kinds = visitor->enter || visitor->leave ? UINT64_MAX : 0;
    kinds |= (visitor->function ? KIND_BIT(FUNCTION) : 0) |
             (visitor->declaration ? KIND_BIT(DECLARATION) : 0) |
             (visitor->label ? KIND_BIT(LABEL) : 0) |
             (visitor->instruction ? KIND_BIT(INSTRUCTION) : 0) |
             (visitor->name ? KIND_BIT(NAME) : 0);
    return !node ||
           walk_from(node, (struct walk){.visitor = visitor, .context = context, .kinds = kinds});
}

void ast_visit(const ptxfe_node *node, uint64_t kinds, node_visitor *visit, void *context)
{
    walk_from(node, (struct walk){.simple = visit, .context = context, .kinds = kinds});
}

static ptxfe_step stop_at(ptxfe_node *node, void *found)
{
    *(ptxfe_node **)found = node;
    return PTXFE_STOP;
}

ptxfe_node *ast_find(const ptxfe_node *node, uint64_t kinds)
{
    static const ptxfe_visitor visitor = {.enter = stop_at};
    ptxfe_node *found = NULL;
    walk_from(node, (struct walk){.visitor = &visitor, .context = &found, .kinds = kinds});
    return found;
}
