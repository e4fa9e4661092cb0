/* The text of one statement when the layout is kept: copied, spliced or printed afresh. */
#include "ast/sources.h"
#include "unparse/kept.h"

void kept_put(struct keeper *keeper, struct stretch text)
{
    output_bytes(keeper->out, text.start, stretch_length(text));
    for (; keeper->marker && text.start < text.end; text.start++)
        keeper->line += *text.start == kept_line_break(keeper);
}

struct stretch kept_line_end_of(const struct source *source)
{
    const char *first = memchr(source->text, source->line_end, source->length);
    if (!first)
        return stretch_of("\n");
    return (struct stretch){first - (first > source->text && first[-1] == '\r'), first + 1};
}

static struct stretch text_at(const ptxfe_module *module, ptxfe_span span,
                              const struct source **source)
{
    uint32_t offset = span.start;
    *source = span.end == PTXFE_NO_OFFSET ? NULL : ast_source_at(module, &offset);
    if (!*source)
        return (struct stretch){0};
    const char *start = (*source)->text + offset;
    return (struct stretch){start, start + (span.end - span.start)};
}

struct stretch kept_source_of(const struct keeper *keeper, const ptxfe_node *node)
{
    const struct source *own = &keeper->module->source;
    const struct source *source = NULL;
    struct stretch text = text_at(keeper->module, ast_span(node), &source);
    const char *line_break =
        source && source != own ? memchr(text.start, source->line_end, stretch_length(text)) : NULL;
    if (!line_break)
        return text;
    struct stretch line_end = {line_break - (line_break[-1] == '\r'), line_break + 1};
    return stretches_equal(line_end, keeper->style.line_end) ? text : (struct stretch){0};
}

static void pass_marker(struct keeper *keeper, const ptxfe_node *node)
{
    if (node->kind != PTXFE_NODE_LINE_MARKER)
        return;
    keeper->marker = node;
    keeper->line = 0;
}

/* Writes what comes before a comment in `text`, and returns where to go on after it. */
static const char *strip_comment(struct keeper *keeper, struct stretch text, struct stretch comment)
{
    struct stretch wide = comment;
    while (wide.start > text.start && is_blank(wide.start[-1]))
        wide.start--;
    while (wide.end < text.end && is_blank(*wide.end))
        wide.end++;
    bool starts_line = wide.start[-1] == kept_line_break(keeper);
    const char *next_line = wide.end;
    while (*next_line == '\r' && *next_line != kept_line_break(keeper))
        next_line++;
    bool ends_line = next_line < text.end && *next_line++ == kept_line_break(keeper);

    kept_put(keeper,
             (struct stretch){text.start, starts_line && !ends_line ? comment.start : wide.start});
    if (!starts_line && !ends_line)
        kept_put(keeper, stretch_of(" "));
    return starts_line && ends_line ? next_line : wide.end;
}

void kept_copy(struct keeper *keeper, struct stretch text)
{
    for (; keeper->inner.count; nodes_take(&keeper->inner)) {
        const ptxfe_node *node = nodes_at(keeper->inner, 0);
        const struct source *source = NULL;
        struct stretch comment = text_at(keeper->module, ast_span(node), &source);
        if (!source || comment.start < text.start)
            continue;
        if (comment.start >= text.end)
            break;
        if (node->kind == PTXFE_NODE_COMMENT && keeper->strips_comments) {
            text.start = strip_comment(keeper, text, comment);
            continue;
        }
        kept_put(keeper, (struct stretch){text.start, comment.end});
        text.start = comment.end;
        pass_marker(keeper, node);
    }
    kept_put(keeper, text);
}

/* The statements of a body are not its parts. */
static bool has_renamed_part(const ptxfe_node *node)
{
    if (!ast_has_branch(node))
        return ast_is_renamed(node);
    AST_FOR_CHILDREN (child, node)
        if (has_renamed_part(child))
            return true;
    return false;
}

static bool has_changed(const struct keeper *keeper, const ptxfe_node *statement)
{
    if (statement->kind == PTXFE_NODE_ERROR || !ast_has_branch(statement))
        return false;
    if (statement->flags & NODE_EDITED ||
        (statement->flags & NODE_NO_SEMICOLON && ptx_precedes_block(statement)))
        return true;
    return (keeper->module->has_renames || keeper->is_in_placed_code) &&
           has_renamed_part(statement);
}

static struct stretch print_afresh(struct keeper *keeper, const ptxfe_node *statement,
                                   bool has_old_text)
{
    struct printer printer = {.out = capture_start(&keeper->fresh, &keeper->out->scratch),
                              .strips_comments = keeper->strips_comments,
                              .style = &keeper->style};
    ptx_print_head(&printer, statement, !has_old_text);
    keeper->must_break = printer.must_break;
    return capture_finish(&keeper->fresh);
}

void kept_statement_text(struct keeper *keeper, const ptxfe_node *statement)
{
    struct stretch old = kept_source_of(keeper, statement);
    const ptxfe_node *body = ast_body(statement);
    keeper->inner = ast_has_branch(statement) ? ast_comments(statement) : (struct nodes){0};
    if (old.start && body)
        old.end = old.start + (body->start - statement->start);

    if (!old.start) {
        kept_put(keeper, print_afresh(keeper, statement, false));
        while (keeper->inner.count)
            pass_marker(keeper, nodes_take(&keeper->inner));
    } else if (has_changed(keeper, statement)) {
        kept_splice(keeper, old, print_afresh(keeper, statement, true));
    } else {
        kept_copy(keeper, old);
        keeper->must_break = ast_is_one_of(statement, AST_COMMENT_KINDS) && old.start[1] != '*';
    }
    pass_marker(keeper, statement);
}
