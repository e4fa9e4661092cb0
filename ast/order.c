/* Until a statement is inserted into a unit, offsets tell the order. After that, statements are
 * given rising ordinals when they are first compared, with gaps for later ones. */
#include "ast/order.h"

#include "ast/schema.h"
#include "ast/walk.h"

/* 0 for the head, and for a statement that has none yet. */
static uint32_t known_ordinal(const struct unit *unit, const struct statement *statement)
{
    return pointer_map_find(&unit->ordinals, statement);
}

/* The statements between two others, all of which are to be numbered. */
struct window {
    const struct statement *before, *after;
    uint64_t count;
};

/* Takes in up to `more` statements on each side, and then any that have no ordinal. */
static void widen(const struct unit *unit, struct window *window, uint64_t more)
{
    for (uint64_t i = 0;
         window->before->node.kind && (i < more || !known_ordinal(unit, window->before));
         i++, window->count++)
        window->before = window->before->previous;
    for (uint64_t i = 0;
         window->after->node.kind && (i < more || !known_ordinal(unit, window->after));
         i++, window->count++)
        window->after = window->after->next;
}

static uint64_t gap_in(const struct unit *unit, const struct window *window)
{
    uint64_t high = window->after->node.kind ? known_ordinal(unit, window->after) : UINT32_MAX;
    return (high - known_ordinal(unit, window->before)) / (window->count + 1);
}

/* A window of N statements must leave gaps of N, so that the work of numbering it pays for as many
 * insertions. This is Dietz and Sleator's rule. */
static void number_around(struct unit *unit, const struct statement *statement)
{
    struct window window = {statement->previous, statement->next, 1};
    widen(unit, &window, 0);
    while (gap_in(unit, &window) < window.count && window.before != window.after)
        widen(unit, &window, window.count);
    pointer_map_reserve(unit->arena, &unit->ordinals, window.count);

    uint32_t gap = (uint32_t)gap_in(unit, &window);
    uint32_t ordinal = known_ordinal(unit, window.before);
    for (statement = window.before->next; statement != window.after; statement = statement->next)
        *pointer_map_at(unit->arena, &unit->ordinals, statement) = ordinal += gap;
}

static void ensure_ordinal(const ptxfe_node *statement)
{
    struct unit *unit = ast_container(statement)->list->unit;
    if (unit->has_placed_statements && !known_ordinal(unit, ast_statement(statement)))
        number_around(unit, ast_statement(statement));
}

static bool is_before_in_list(const ptxfe_node *first, const ptxfe_node *second)
{
    if (!first->kind || !second->kind)
        return first->kind;
    const struct unit *unit = ast_container(first)->list->unit;
    if (!unit->has_placed_statements)
        return first->start < second->start;
    ensure_ordinal(first);
    ensure_ordinal(second);
    return known_ordinal(unit, ast_statement(first)) < known_ordinal(unit, ast_statement(second));
}

static unsigned depth_of(const ptxfe_node *statement)
{
    return ast_container(statement)->list->depth;
}

static const ptxfe_node *enclosing(const ptxfe_node *statement)
{
    return ast_statement_of(ast_container(statement));
}

bool ast_is_before(const ptxfe_node *first, const ptxfe_node *second)
{
    bool is_outer = depth_of(first) < depth_of(second);
    while (ast_container(first) != ast_container(second)) {
        if (depth_of(first) > depth_of(second))
            first = enclosing(first);
        else
            second = enclosing(second);
    }
    return first == second ? is_outer : is_before_in_list(first, second);
}

static unsigned part_depth(const ptxfe_node *node)
{
    return ast_is_statement(node) ? 0 : 1 + part_depth(ast_owner(node));
}

static bool is_before_in_statement(const ptxfe_node *first, const ptxfe_node *second)
{
    unsigned first_depth = part_depth(first);
    unsigned second_depth = part_depth(second);
    for (unsigned depth = first_depth; depth > second_depth; depth--)
        first = ast_owner(first);
    for (unsigned depth = second_depth; depth > first_depth; depth--)
        second = ast_owner(second);
    if (first == second)
        return first_depth < second_depth;
    while (ast_owner(first) != ast_owner(second)) {
        first = ast_owner(first);
        second = ast_owner(second);
    }
    struct nodes siblings = ast_children(ast_owner(first));
    return nodes_index_of(siblings, first) < nodes_index_of(siblings, second);
}

bool ast_node_is_before(const ptxfe_node *first, const ptxfe_node *second)
{
    const ptxfe_node *statements[] = {ast_statement_of(first), ast_statement_of(second)};
    return statements[0] == statements[1] ? is_before_in_statement(first, second)
                                          : ast_is_before(statements[0], statements[1]);
}

void ast_prepare_order(const ptxfe_node *statement)
{
    for (; statement->kind; statement = enclosing(statement))
        ensure_ordinal(statement);
}

static void forget_ordinal(void *unit, ptxfe_node *statement)
{
    pointer_map_erase(&((struct unit *)unit)->ordinals, statement);
}

void ast_forget_order(const ptxfe_node *statement)
{
    struct unit *unit = ast_unit_of(statement);
    if (statement->kind != PTXFE_NODE_FUNCTION && ast_body(statement))
        unit = ast_body(statement)->list->unit;
    forget_ordinal(ast_unit_of(statement), (ptxfe_node *)statement);
    if (unit->ordinals.count && statement->kind != PTXFE_NODE_FUNCTION)
        ast_visit(statement, AST_STATEMENT_KINDS, forget_ordinal, unit);
}
