/* Tells each error which line of the original source its PTX came from. */
#include "ast/lines.h"
#include "sema/declarations.h"

#include <inttypes.h>

/* One pass over the tree and the sorted diagnostics together. */
struct pass {
    struct checker *checker;
    size_t next, count; /* among the diagnostics */
    uint32_t last_noted;
    const ptxfe_node *loc, *marker; /* those in force */
    uint32_t marker_line;
    struct source_cursor cursor;
};

static void note_loc(struct pass *pass, uint32_t anchor)
{
    const ptxfe_node *numbers = ast_children(pass->loc);
    const ptxfe_node *file = sema_find_file(pass->checker, sema_value_of(&numbers[0]));
    uint64_t line = sema_value_of(&numbers[1]);
    if (file && line)
        sema_note_for(pass->checker, anchor, ast_span(pass->loc),
                      "this code was compiled from %.300s:%" PRIu64 ":%" PRIu64,
                      ast_text(ast_field(file, PTXFE_FIELD_NAME)), line,
                      sema_value_of(&numbers[2]));
}

/* The marker gives the number of the line after its own. */
static void note_marker(struct pass *pass, uint32_t anchor)
{
    struct origin origin = ast_marker_origin(pass->marker);
    source_cursor_seek(&pass->cursor, anchor);
    sema_note_for(pass->checker, anchor, ast_span(pass->marker),
                  "this code came from %.*s:%" PRIu64,
                  origin.file_length < 300 ? (int)origin.file_length : 300, origin.file,
                  origin.line + pass->cursor.line - pass->marker_line - 1);
}

static void note_errors_before(struct pass *pass, uint32_t offset)
{
    for (; pass->next < pass->count; pass->next++) {
        struct diagnostic found = pass->checker->diagnostics->list.items[pass->next];
        if (found.anchor >= offset)
            return;
        if (found.severity != PTXFE_ERROR || found.anchor == pass->last_noted)
            continue;
        pass->last_noted = found.anchor;
        if (pass->loc)
            note_loc(pass, found.anchor);
        else if (pass->marker)
            note_marker(pass, found.anchor);
    }
}

static void visit(ptxfe_node *node, void *context)
{
    struct pass *pass = context;
    uint64_t kinds = KIND_BIT(LOC) | KIND_BIT(LINE_MARKER);
    if (!ast_is_one_of(node, kinds) || node->start == PTXFE_NO_OFFSET)
        return;
    note_errors_before(pass, node->start);
    if (node->kind == PTXFE_NODE_LINE_MARKER) {
        source_cursor_seek(&pass->cursor, node->start);
        pass->marker = node;
        pass->marker_line = pass->cursor.line;
    } else if (node->word != WORD_LOC_INTERMEDIATE) {
        pass->loc = NULL; /* an error in a .loc is not in the code that it describes */
        note_errors_before(pass, ast_span(node).end);
        pass->loc = node;
    }
}

void sema_note_origins(struct checker *checker)
{
    struct pass pass = {.checker = checker,
                        .count = checker->diagnostics->list.count,
                        .last_noted = PTXFE_NO_OFFSET,
                        .cursor = source_cursor_at_start(&checker->module->source)};
    AST_FOR_STATEMENTS (statement, &checker->module->root) {
        sema_visit(statement, visit, &pass);
        if (pass.loc && statement->start != PTXFE_NO_OFFSET)
            note_errors_before(&pass, ast_span(statement).end);
        pass.loc = NULL;
    }
    note_errors_before(&pass, PTXFE_NO_OFFSET);
}
