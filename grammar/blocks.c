/* The actions that open and close blocks, and the bodies of functions and sections. */
#include "grammar/parser.h"

void finish_packed_data(struct parser *parser)
{
    if (parser->packed.bytes)
        ast_set_packed(parser->arena, parser->list, parser->packed);
    parser->packed.bytes = 0;
}

/* A brace in a comment or a string misleads this, which the parse of the body then shows. */
static uint32_t guess_block_end(const struct parser *parser, uint32_t start)
{
    const char *text = parser->source->text;
    const char *end = text + parser->source->length;
    const char *at = text + start;
    for (size_t depth = 1; depth; depth--) {
        const char *close = memchr(at, '}', (size_t)(end - at));
        if (!close)
            return 0;
        for (; (at = memchr(at, '{', (size_t)(close - at))); at++)
            depth++;
        at = close + 1;
    }
    return (uint32_t)(at - text);
}

/* In an outline, passes over the body that has just been opened. Returns where it ends; or 0, and
 * the body is to be parsed as usual. */
static uint32_t defer_body(struct parser *parser, const ptxfe_node *owner)
{
    if (parser->extent != OUTLINE || parser->blocks.count != 1)
        return 0;
    scanner_restore(&parser->scanner);
    uint32_t start = parser->statement_end;
    uint32_t end = guess_block_end(parser, start);
    if (!end || (owner->kind == PTXFE_NODE_SECTION && parser->needs.debug_labels &&
                 memchr(parser->source->text + start, ':', end - start)))
        return 0;
    parser->list->is_deferred = true;
    scanner_seek(&parser->scanner, end);
    return end;
}

static void enter_block(struct parser *parser, ptxfe_node block, ptxfe_node *owner)
{
    VECTOR_PUSH(&parser->scratch, &parser->blocks,
                (struct open_block){parser->list, owner, block.start});
    parser->list = block.list;
    allow_runs(parser);
}

static void leave_block(struct parser *parser, uint32_t end)
{
    struct open_block block = parser->blocks.items[--parser->blocks.count];
    parser->list->end = end;
    if (block.owner->kind != PTXFE_NODE_BLOCK)
        *ast_end_of(block.owner) = end;
    if (!parser->blocks.count)
        finish_packed_data(parser);
    parser->list = block.outer_list;
    allow_runs(parser);
}

static void leave_if_deferred(struct parser *parser, const ptxfe_node *owner)
{
    uint32_t end = defer_body(parser, owner);
    if (!end)
        return;
    leave_block(parser, end);
    parser->statement_end = end;
}

/* Closes all open blocks, with one error. */
static void close_unclosed(struct parser *parser, ptxfe_span place, const char *what)
{
    if (!parser->blocks.count)
        return;
    abandon_outline(parser);
    uint32_t brace = parser->blocks.items[parser->blocks.count - 1].brace;
    report_error(parser->diagnostics, CODE_UNBALANCED_BRACE, place, "expected '}' before %s", what);
    report_note(parser->diagnostics, (ptxfe_span){brace, brace + 1}, "this '{' is never closed");
    while (parser->blocks.count)
        leave_block(parser, parser->statement_end);
}

bool open_block(struct parser *parser, struct lexeme brace)
{
    if (parser->blocks.count == AST_MAX_DEPTH)
        return false;
    append_comments(parser, brace.start);
    ptxfe_node block = ast_block(parser->arena, parser->module, brace.start);
    ptxfe_node *statement = ast_new_statement(parser->arena, parser->module, block);
    enter_block(parser, block, append_statement(parser, statement, brace.end));
    return true;
}

bool open_section(struct parser *parser, struct lexeme keyword, struct lexeme brace)
{
    if (parser->blocks.count == AST_MAX_DEPTH)
        return false;
    ptxfe_node body = ast_block(parser->arena, parser->module, brace.start);
    push_part(parser, body);
    ptxfe_node *section = finish_statement(parser, PTXFE_NODE_SECTION, keyword.start, brace.end);
    enter_block(parser, body, section);
    leave_if_deferred(parser, section);
    return true;
}

void open_function(struct parser *parser, struct lexeme keyword, struct lexeme brace)
{
    close_unclosed(parser, span_of(keyword, keyword), "the next function");
    ptxfe_node body = ast_block(parser->arena, parser->module, brace.start);
    push_part(parser, body);
    ptxfe_node *function = finish_function(parser, keyword, brace.end);
    if (function->kind == PTXFE_NODE_FUNCTION)
        ast_give_unit(function, parser->arena);
    enter_block(parser, body, function);
    leave_if_deferred(parser, function);
}

void close_block(struct parser *parser, struct lexeme brace)
{
    if (!parser->blocks.count) {
        statement_error(parser, CODE_UNBALANCED_BRACE, span_of(brace, brace),
                        "this '}' closes nothing");
        finish_error(parser, span_of(brace, brace));
        return;
    }
    append_comments(parser, brace.start);
    leave_block(parser, brace.end);
    parser->statement_end = brace.end;
}

void close_source(struct parser *parser)
{
    close_unclosed(parser, (ptxfe_span){parser->statement_end, parser->statement_end},
                   "the end of the input");
    append_comments(parser, PTXFE_NO_OFFSET);
    if (parser->lines)
        marked_lines_extend(parser->arena, parser->lines, parser->source, parser->source->length);
}
