/* Removes debug data. */
#include "analysis/tree.h"
#include "ast/build.h"

static bool is_debug_option(const void *context, const ptxfe_node *child)
{
    (void)context;
    return child->field == PTXFE_FIELD_NAMES && strcmp(ast_text(child), "debug") == 0;
}

static bool is_trailing_comment(const ptxfe_node *statement)
{
    return statement && statement->kind == PTXFE_NODE_COMMENT && statement->flags & NODE_TRAILING;
}

void remove_line(ptxfe_node *statement)
{
    ptxfe_node *next = ast_next(statement);
    bool has_blank = statement->flags & NODE_BLANK_BEFORE;
    ast_unlink(statement);
    for (; is_trailing_comment(next); next = ast_next(next))
        ast_unlink(next);
    if (next && has_blank)
        next->flags |= NODE_BLANK_BEFORE;
}

/* The last line marker in a statement or its body, or NULL. */
static const ptxfe_node *last_marker_in(const ptxfe_node *statement)
{
    const ptxfe_node *last = statement->kind == PTXFE_NODE_LINE_MARKER ? statement : NULL;
    struct nodes comments = ast_has_branch(statement) ? ast_comments(statement) : (struct nodes){0};
    for (size_t i = 0; i < comments.count; i++)
        if (comments.items[i].kind == PTXFE_NODE_LINE_MARKER)
            last = &comments.items[i];
    const struct statement_list *body = ast_list_of(statement);
    for (const ptxfe_node *inner = body ? ast_next(&body->head.node) : NULL; inner;
         inner = ast_next(inner)) {
        const ptxfe_node *marker = last_marker_in(inner);
        last = marker ? marker : last;
    }
    return last;
}

struct marker_copy {
    ptxfe_node *statement, *marker;
};

struct marker_search {
    ptxfe_module *module;
    statement_test *will_go;
    const void *context;
    VECTOR(struct marker_copy) copies;
};

static void copy_markers_in(struct marker_search *search, const struct statement_list *list)
{
    struct arena *arena = &search->module->arena;
    for (ptxfe_node *statement = list ? ast_next(&list->head.node) : NULL; statement;
         statement = ast_next(statement)) {
        if (!search->will_go(search->context, statement)) {
            copy_markers_in(search, ast_list_of(statement));
            continue;
        }
        const ptxfe_node *marker = last_marker_in(statement);
        if (!marker)
            continue;
        struct marker_copy copy = {statement, ast_new_statement(arena, *marker)};
        VECTOR_PUSH(arena, &search->copies, copy);
    }
}

static void copy_markers(void *context)
{
    struct marker_search *search = context;
    copy_markers_in(search, &search->module->statements);
}

bool save_line_markers(ptxfe_module *module, statement_test *will_go, const void *context)
{
    struct marker_search search = {module, will_go, context, {0}};
    bool has_all = arena_try(&module->arena, NULL, copy_markers, &search);
    for (size_t i = 0; has_all && i < search.copies.count; i++) {
        struct marker_copy copy = search.copies.items[i];
        ptxfe_node *last = copy.statement;
        while (is_trailing_comment(ast_next(last)))
            last = ast_next(last);
        ast_link_before(ast_statement(last)->next, copy.marker);
    }
    arena_release(search.copies.items);
    return has_all;
}

void remove_debug_data(ptxfe_node *container, uint64_t kinds)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (ast_is_one_of(statement, kinds)) {
            remove_line(statement);
        } else if (statement->kind == PTXFE_NODE_TARGET) {
            drop_children(statement, is_debug_option, NULL);
            if (!ast_field(statement, PTXFE_FIELD_NAMES))
                remove_line(statement);
        } else if (statement->kind == PTXFE_NODE_BLOCK) {
            remove_debug_data(statement, kinds);
        } else if (function_body(statement)) {
            remove_debug_data(function_body(statement), kinds);
        }
    }
}

#define DEBUG_KINDS                                                                                \
    (KIND_BIT(LOC) | KIND_BIT(FILE) | KIND_BIT(SECTION) | KIND_BIT(DWARF) | KIND_BIT(IR_SECTION))

static bool is_debug_data(const void *context, const ptxfe_node *statement)
{
    (void)context;
    return ast_is_one_of(statement, DEBUG_KINDS);
}

ptxfe_status ptxfe_strip_debug(ptxfe_module *module)
{
    if (!save_line_markers(module, is_debug_data, NULL))
        return PTXFE_OUT_OF_MEMORY;
    remove_debug_data(&module->root, DEBUG_KINDS);
    module->scope_revision = ++module->revision;
    return PTXFE_OK;
}
