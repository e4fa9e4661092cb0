/* Recovery: finds where a statement with a syntax error ends, so that one fault is one error.
 *
 * Bison's own way, dropping tokens up to a `;`, would swallow whatever follows a directive that has
 * no terminator. So the statement is scanned again here, minding brackets and line starts. */
#include "grammar/parser.h"

struct skip {
    struct parser *parser;
    struct syntax_error error;
    struct scanned_token token, previous;
    uint32_t fault; /* where the parser gave up */
    size_t index;   /* of `token` in the statement */
    long parens, brackets, braces;
    bool has_body, has_mnemonic, may_declare;
};

static void advance(struct skip *skip)
{
    struct scanner *scanner = &skip->parser->scanner;
    skip->previous = skip->token;
    do
        skip->token.kind = scanner_next(&skip->token.lexeme, scanner->flex);
    while (skip->token.kind == TOKEN_COMMENT || skip->token.kind == TOKEN_LINE_MARKER);
    scanner_restore(scanner);
}

static bool starts_line(const struct skip *skip)
{
    for (uint32_t at = skip->previous.lexeme.end; at < skip->token.lexeme.start; at++)
        if (source_ends_line(skip->parser->source, at))
            return true;
    return false;
}

static bool is_label(const struct skip *skip)
{
    const char *rest = skip->parser->source->text + skip->token.lexeme.end;
    return skip->token.kind == TOKEN_NAME && rest[strspn(rest, " \t")] == ':';
}

static bool can_start_statement(const struct skip *skip)
{
    const struct scanned_token *token = &skip->token;
    switch (token->kind) {
    case TOKEN_AT:
    case TOKEN_DWARF:
    case TOKEN_MNEMONIC:
    case TOKEN_PREPROCESSOR:
        return true;
    case TOKEN_NAME:
        return is_label(skip) ||
               (skip->previous.kind != TOKEN_COMMA &&
                isa_starts_opcode(token->lexeme.atom->text, token->lexeme.atom->length));
    case TOKEN_TYPE:
    case TOKEN_DWARF_SIZE:
        return !skip->has_body && !skip->parens;
    case TOKEN_SPACE:
        return skip->parens <= 0;
    case TOKEN_OPEN_BRACE:
        return skip->previous.kind != TOKEN_COMMA && skip->previous.kind != TOKEN_ASSIGN &&
               !skip->braces;
    default:
        return token->kind >= TOKEN_VERSION && token->kind <= TOKEN_LINKAGE;
    }
}

/* After `ret` with no `;`, the next opcode or label passes for an operand. */
static bool was_taken_for_operand(const struct skip *skip)
{
    return skip->has_mnemonic && (skip->token.kind == TOKEN_MNEMONIC || is_label(skip));
}

static bool starts_c_control(const struct skip *skip)
{
    static const char keywords[][8] = {"if", "else", "for", "while", "do", "switch"};
    const char *rest = skip->parser->source->text + skip->token.lexeme.end;
    rest += strspn(rest, " \t\r\n");
    for (size_t i = 0; i < COUNT_OF(keywords) && skip->token.kind == TOKEN_NAME; i++)
        if (strcmp(skip->token.lexeme.atom->text, keywords[i]) == 0)
            return *rest == '(' || *rest == '{';
    return false;
}

static bool starts_next_statement(const struct skip *skip)
{
    enum token kind = skip->token.kind;
    if (kind == TOKEN_END)
        return true;
    if (!skip->index)
        return false;
    if (skip->error.is_c_control) /* what it controls is a statement of its own */
        return (kind != TOKEN_OPEN_PAREN || skip->index > 1) &&
               (skip->parens <= 0 || starts_line(skip));
    if (skip->token.lexeme.start < skip->fault)
        return was_taken_for_operand(skip) && starts_line(skip);
    if (skip->previous.kind == TOKEN_SEMICOLON && skip->previous.lexeme.start >= skip->fault)
        return !skip->has_body || skip->parens <= 0;
    bool guards_block = skip->error.first.kind == TOKEN_AT && !skip->has_mnemonic;
    if (kind == TOKEN_OPEN_BRACE ? skip->has_body || guards_block
                                 : kind == TOKEN_CLOSE_BRACE && !skip->braces)
        return true;
    return starts_line(skip) &&
           (can_start_statement(skip) || skip->error.first.kind == TOKEN_PREPROCESSOR);
}

static void take_token(struct skip *skip)
{
    enum token kind = skip->token.kind;
    skip->parens += (kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN);
    skip->brackets += (kind == TOKEN_OPEN_BRACKET) - (kind == TOKEN_CLOSE_BRACKET);
    skip->braces += (kind == TOKEN_OPEN_BRACE) - (kind == TOKEN_CLOSE_BRACE);
    skip->has_body |=
        kind == TOKEN_ENTRY || kind == TOKEN_FUNC || (kind == TOKEN_SECTION && !skip->index);
    bool is_guard = skip->previous.kind == TOKEN_AT || skip->previous.kind == TOKEN_BANG;
    skip->has_mnemonic |=
        !skip->may_declare && !is_guard && (kind == TOKEN_NAME || kind == TOKEN_MNEMONIC);
    if (kind == TOKEN_NAME && (skip->may_declare || (!skip->index && is_label(skip))))
        push_atom(skip->parser, PTXFE_NODE_NAME, skip->token.lexeme);
    skip->index++;
    advance(skip);
}

/* `.loc` and data have no terminator, so the parser has finished one by the time that it meets
 * more on the same line. The fault is in that statement, and it is taken back. */
static void reopen_unterminated(struct parser *parser)
{
    ptxfe_node *last = &parser->list->head.previous->node;
    if (!ast_is_one_of(last, KIND_BIT(DATA) | KIND_BIT(LOC)) ||
        *ast_end_of(last) != parser->statement_end)
        return;
    scanner_restore(&parser->scanner);
    const char *text = parser->source->text;
    if (parser->statement_end + strspn(text + parser->statement_end, " \t") != parser->lookahead)
        return;
    ast_unlink(last);
    parser->statement_end = last->start;
    memset(parser->expected, 0, sizeof parser->expected);
}

static struct skip start_skipping(struct parser *parser)
{
    struct skip skip = {.parser = parser, .fault = parser->lookahead};
    parser->parts.count = 0;
    scanner_allow_runs(&parser->scanner, NO_RUNS);
    scanner_seek(&parser->scanner, parser->statement_end);
    advance(&skip);
    skip.error.first = skip.token;
    enum token kind = skip.token.kind;
    skip.may_declare = kind == TOKEN_DOT_NAME || (kind >= TOKEN_ENTRY && kind < TOKEN_COMMENT);
    return skip;
}

static void finish_skipping(const struct skip *skip)
{
    struct parser *parser = skip->parser;
    uint32_t end = skip->previous.lexeme.end;
    finish_error(parser, (ptxfe_span){skip->error.first.lexeme.start, end});
    parser->comments.count = parser->first_comment; /* later ones will be scanned again */
    parser->comments_end = end;
    allow_runs(parser);
    scanner_seek(&parser->scanner, end);
}

static void note_fault(struct skip *skip)
{
    skip->error.previous = skip->previous;
    skip->error.found = skip->token;
    skip->error.is_in_address = skip->brackets > 0;
}

/* A run may have hidden where the fault is, or have been the only fault. */
static void read_again_without_runs(struct parser *parser)
{
    parser->is_read_again = true;
    parser->parts.count = parser->nested_count = 0;
    scanner_allow_runs(&parser->scanner, NO_RUNS);
    scanner_seek(&parser->scanner, parser->statement_end);
}

void recover_from_syntax_error(struct parser *parser)
{
    if (!parser->is_read_again) {
        read_again_without_runs(parser);
        return;
    }
    reopen_unterminated(parser);
    struct skip skip = start_skipping(parser);
    skip.error.is_c_control = starts_c_control(&skip);
    for (; !starts_next_statement(&skip); take_token(&skip))
        if (skip.token.lexeme.start == skip.fault)
            note_fault(&skip);
    uint32_t next = skip.token.lexeme.start;
    if (next <= skip.fault) {
        note_fault(&skip);
        skip.error.lacks_semicolon = next < skip.fault || parser->expected[TOKEN_SEMICOLON];
    }
    report_syntax_error(parser, &skip.error);
    finish_skipping(&skip);
}

void recover_from_deep_nesting(struct parser *parser)
{
    struct skip skip = start_skipping(parser);
    report_deep_nesting(parser, (ptxfe_span){skip.fault, skip.fault + 1});
    enum token first = skip.token.kind;
    bool is_block = first == TOKEN_OPEN_BRACE || first == TOKEN_SECTION;
    enum token last = is_block ? TOKEN_CLOSE_BRACE : TOKEN_SEMICOLON;
    do
        take_token(&skip);
    while (skip.token.kind != TOKEN_END &&
           !(skip.previous.kind == last && (!is_block || skip.braces <= 0)));
    finish_skipping(&skip);
}
