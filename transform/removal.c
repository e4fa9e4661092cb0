#include "transform/removal.h"

#include "ast/copy.h"
#include "ast/walk.h"

struct planned_line {
    ptxfe_node *statement;
    ptxfe_node *marker; /* a copy of the last line marker in it, which holds for what follows too */
};

static void take_marker(void *last, ptxfe_node *marker)
{
    *(const ptxfe_node **)last = marker;
}

void removal_add_line(struct removal *removal, ptxfe_node *statement)
{
    ptxfe_module *module = removal->module;
    const ptxfe_node *marker = NULL;
    if (module->has_line_markers)
        ast_visit(statement, KIND_BIT(LINE_MARKER), take_marker, (void *)&marker);
    VECTOR_PUSH(removal->scratch, &removal->lines,
                (struct planned_line){
                    statement, marker ? ast_new_statement(&module->arena, module, *marker) : NULL});
    const struct statement *end = edit_place_after(ast_statement(statement));
    for (const struct statement *each = ast_statement(statement); each != end; each = each->next)
        removal->statement_count++;
}

void removal_add_children(struct removal *removal, ptxfe_node *statement,
                          bool (*is_unwanted)(const void *context, const ptxfe_node *child),
                          const void *context)
{
    size_t kept = 0;
    AST_FOR_CHILDREN (child, statement)
        kept += !is_unwanted(context, child);
    if (kept == ast_child_count(statement))
        return;
    struct rearrangement rest = ast_rearrange(statement, kept);
    AST_FOR_CHILDREN (child, statement)
        if (!is_unwanted(context, child))
            ast_keep_child(&rest, child);
    VECTOR_PUSH(removal->scratch, &removal->rearrangements, rest);
}

static bool is_debug_option(const void *context, const ptxfe_node *child)
{
    (void)context;
    return child->field == PTXFE_FIELD_NAMES && strcmp(ast_text(child), "debug") == 0;
}

static bool has_only_debug_option(const ptxfe_node *target)
{
    AST_FOR_FIELD (name, target, PTXFE_FIELD_NAMES)
        if (!is_debug_option(NULL, name))
            return false;
    return true;
}

void removal_add_debug_option(struct removal *removal, ptxfe_node *target)
{
    if (has_only_debug_option(target))
        removal_add_line(removal, target);
    else
        removal_add_children(removal, target, is_debug_option, NULL);
}

void removal_add_debug_data(struct removal *removal, ptxfe_node *container, uint64_t kinds)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (ast_is_one_of(statement, kinds))
            removal_add_line(removal, statement);
        else if (statement->kind == PTXFE_NODE_TARGET)
            removal_add_debug_option(removal, statement);
        else if (statement->kind == PTXFE_NODE_BLOCK || ast_is_definition(statement))
            removal_add_debug_data(removal, ast_body(statement), kinds);
    }
}

/* A blank line above it stays. */
static void remove_line(struct planned_line line)
{
    if (line.statement->flags & NODE_REMOVED) /* a comment that went with its statement */
        return;
    struct statement *end = edit_place_after(ast_statement(line.statement));
    uint8_t blank = line.statement->flags & NODE_BLANK_BEFORE;
    for (struct statement *each = ast_statement(line.statement); each != end; each = each->next)
        edit_remove(&each->node);
    if (line.marker)
        edit_insert(end, line.marker);
    ptxfe_node *next = line.marker ? line.marker : &end->node;
    if (next->kind)
        next->flags |= blank;
}

void removal_commit(struct removal *removal)
{
    ast_reserve_changes(removal->module, removal->statement_count, 0);
    for (size_t i = 0; i < removal->rearrangements.count; i++)
        edit_commit(&removal->rearrangements.items[i]);
    for (size_t i = 0; i < removal->lines.count; i++)
        remove_line(removal->lines.items[i]);
}
