/* The actions that finish statements and put them, and the comments around them, in their lists. */
#include "grammar/parser.h"

void abandon_outline(struct parser *parser)
{
    if (parser->extent != WHOLE_TEXT)
        arena_escape(&parser->module->arena);
}

/* Packed lines are read from the module's text, which a fragment's is not. */
void allow_runs(struct parser *parser)
{
    bool is_in_section = parser->blocks.count == 1 &&
                         parser->blocks.items->owner->kind == PTXFE_NODE_SECTION &&
                         parser->source == &parser->module->source;
    scanner_allow_runs(&parser->scanner, is_in_section ? RUNS_OF_DATA : RUNS_OF_CODE);
}

/* A leaf of this stretch of the source, with its line ends made LF. Other CRs stay. */
static ptxfe_node leaf_with_lf(struct parser *parser, ptxfe_kind kind, ptxfe_span span)
{
    const struct source *source = parser->source;
    ptxfe_node leaf =
        ast_text_leaf(parser->arena, kind, span, source->text + span.start, span.end - span.start);
    char *text = (char *)leaf.long_text->text;
    char *to = memchr(text, '\r', span.end - span.start);
    if (!to)
        return leaf;
    for (const char *from = to; *from; from++) {
        while (*from == '\n' && to > text && to[-1] == '\r')
            to--;
        *to++ = (char)(*from == source->line_end ? '\n' : *from);
    }
    *to = '\0';
    return leaf;
}

void hold_comment(struct parser *parser, enum token token, struct lexeme lexeme)
{
    const char *text = parser->source->text;
    if (lexeme.start < parser->comments_end)
        return; /* its statement is being read again */
    parser->comments_end = lexeme.end;
    while ((unsigned char)text[lexeme.end - 1] <= ' ')
        lexeme.end--;
    ptxfe_kind kind = token == TOKEN_COMMENT ? PTXFE_NODE_COMMENT : PTXFE_NODE_LINE_MARKER;
    ptxfe_node comment = leaf_with_lf(parser, kind, span_of(lexeme, lexeme));
    comment.flags |= ast_layout_before(parser->source, lexeme.start);
    if (kind == PTXFE_NODE_LINE_MARKER) {
        abandon_outline(parser);
        comment.flags &= (uint8_t)~NODE_TRAILING;
        parser->module->has_line_markers = true;
        if (!parser->lines)
            parser->lines = ARENA_NEW(parser->arena, struct marked_lines);
        marked_lines_restart(parser->arena, parser->lines, parser->source, &comment);
    }
    if (parser->first_comment == parser->comments.count)
        parser->first_comment = parser->comments.count = 0;
    VECTOR_PUSH(&parser->scratch, &parser->comments, comment);
}

/* Takes the next comment that is waiting, if it starts before this offset. */
static inline const ptxfe_node *take_comment(struct parser *parser, uint32_t before)
{
    if (parser->first_comment == parser->comments.count ||
        parser->comments.items[parser->first_comment].start >= before)
        return NULL;
    return &parser->comments.items[parser->first_comment++];
}

inline void append_comments(struct parser *parser, uint32_t before)
{
    for (const ptxfe_node *comment; (comment = take_comment(parser, before));)
        ast_link_before(&parser->list->head,
                        ast_new_statement(parser->arena, parser->module, *comment));
}

/* A diagnostic is about the next statement to be finished, and leaves the module with it. */
static void attach_diagnostics(struct parser *parser, const ptxfe_node *statement)
{
    const struct diagnostics *all = parser->diagnostics;
    abandon_outline(parser);
    for (; parser->attached_diagnostics < all->list.count; parser->attached_diagnostics++) {
        struct diagnostic *diagnostic = &all->list.items[parser->attached_diagnostics];
        diagnostic->node = diagnostic->anchor_node = statement;
    }
}

inline ptxfe_node *append_statement(struct parser *parser, ptxfe_node *statement, uint32_t end)
{
    /* The usual gaps, a line end with or without a tab, have no room for a blank line. */
    uint32_t gap = statement->start - parser->statement_end;
    if (gap > 2 || (gap == 2 && parser->source->text[statement->start - 1] != '\t'))
        statement->flags |= ast_layout_before(parser->source, statement->start) & NODE_BLANK_BEFORE;
    parser->parts.count = parser->nested_count = 0;
    parser->has_error = false;
    parser->statement_end = end;
    if (parser->diagnostics->list.count)
        attach_diagnostics(parser, statement);
    ast_link_before(&parser->list->head, statement);
    if (parser->is_read_again) {
        parser->is_read_again = false;
        allow_runs(parser);
    }
    return statement;
}

static inline ptxfe_node *append_parts(struct parser *parser, ptxfe_kind kind, ptxfe_span span)
{
    return append_statement(parser,
                            ast_new_branch_statement(parser->arena, parser->module, kind, span,
                                                     parser->parts.items, parser->parts.count),
                            span.end);
}

void statement_error(struct parser *parser, enum code code, ptxfe_span span, const char *format,
                     ...)
{
    if (parser->has_error)
        return;
    va_list arguments;
    va_start(arguments, format);
    report_list(parser->diagnostics, PTXFE_ERROR, code, NULL, span, format, arguments);
    va_end(arguments);
    parser->has_error = true;
}

void report_deep_nesting(struct parser *parser, ptxfe_span span)
{
    statement_error(parser, CODE_TOO_DEEP, span,
                    "nesting is too deep: the limit is %d levels of blocks, brackets or operators",
                    AST_MAX_DEPTH);
}

ptxfe_node *finish_error(struct parser *parser, ptxfe_span span)
{
    append_comments(parser, span.start);
    while (take_comment(parser, span.end))
        continue; /* the node's source has them */
    scanner_restore(&parser->scanner);
    push_part(parser, leaf_with_lf(parser, PTXFE_NODE_STRING, span));

    /* The source comes before the names. */
    ptxfe_node source = *top_part(parser);
    memmove(parser->parts.items + 1, parser->parts.items,
            (parser->parts.count - 1) * sizeof source);
    parser->parts.items[0] = source;
    return append_parts(parser, PTXFE_NODE_ERROR, span);
}

/* Leaves as the parts only the names that a refused declaration would have declared. */
static void keep_declared_names(struct parser *parser)
{
    size_t kept = 0;
    for (size_t i = 0; i < parser->parts.count; i++) {
        const ptxfe_node *name = &parser->parts.items[i];
        if (name->kind != PTXFE_NODE_DECLARATOR)
            continue;
        while (ast_has_branch(name))
            name = ast_child(name, 0);
        if (name->kind == PTXFE_NODE_NAME)
            parser->parts.items[kept++] = *name;
    }
    parser->parts.count = kept;
}

/* An operator chain grows to the left, so the parser's stack never sees how deep it is. */
void check_nesting(struct parser *parser)
{
    for (size_t i = 0; i < parser->parts.count; i++)
        if (ast_is_deeper_than(&parser->parts.items[i], AST_MAX_DEPTH))
            report_deep_nesting(parser, ast_span(&parser->parts.items[i]));
}

ptxfe_node *finish_statement(struct parser *parser, ptxfe_kind kind, uint32_t start, uint32_t end)
{
    ptxfe_span span = {start == AT_PARTS ? parser->parts.items->start : start,
                       end == AT_PARTS ? ast_span(top_part(parser)).end : end};
    if (parser->nested_count > AST_MAX_DEPTH)
        check_nesting(parser);
    if (parser->has_error) {
        keep_declared_names(parser);
        return finish_error(parser, span);
    }
    append_comments(parser, span.start);
    for (const ptxfe_node *comment; (comment = take_comment(parser, span.end));) {
        push_part(parser, *comment);
        top_part(parser)->flags &= (uint8_t)~NODE_BLANK_BEFORE;
    }
    return append_parts(parser, kind, span);
}

void finish_with_word(struct parser *parser, ptxfe_kind kind, uint32_t start, struct lexeme keyword)
{
    finish_statement(parser, kind, start, AT_PARTS)->word = keyword.atom->word;
}

void finish_version(struct parser *parser, struct lexeme keyword, struct lexeme number)
{
    if (keyword.end + strspn(parser->source->text + keyword.end, " \t") != number.start)
        statement_error(
            parser, CODE_VERSION_SPACING, span_of(keyword, number),
            "only spaces may come between '.version' and its number, not a comment or a line "
            "break");
    push_number(parser, PTXFE_NODE_FLOAT, number);
    finish_statement(parser, PTXFE_NODE_VERSION, keyword.start, number.end);
}

ptxfe_node *finish_function(struct parser *parser, struct lexeme keyword, uint32_t end)
{
    uint32_t first_part = parser->parts.items->start;
    ptxfe_node *function = finish_statement(
        parser, PTXFE_NODE_FUNCTION, first_part < keyword.start ? first_part : keyword.start, end);
    function->word = keyword.atom->word;
    return function;
}

void finish_prototype(struct parser *parser, struct lexeme keyword, uint32_t semicolon_end)
{
    ptxfe_node *function = finish_function(parser, keyword, semicolon_end);
    if (semicolon_end == AT_PARTS)
        function->flags |= NODE_NO_SEMICOLON;
}
