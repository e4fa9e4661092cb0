/* The actions for runs. The scanner has matched their syntax, so these only pick out the leaves,
 * and build what the grammar's own rules would. */
#include "grammar/parser.h"

/* The name that starts here, in a run. Only such bytes as `,` `+` `]` and `}` can end it. */
static inline struct lexeme name_at(const struct parser *parser, uint32_t start)
{
    const char *text = parser->source->text;
    uint32_t end = start + 1;
    while ((text[end] >= '0' && (text[end] | ' ') != '}') || text[end] == '$')
        end++;
    return (struct lexeme){start, end, NULL};
}

static inline void push_name(struct parser *parser, struct lexeme name)
{
    name.atom = atom_intern_padded(&parser->module->atoms, parser->source->text + name.start,
                                   name.end - name.start);
    push_atom(parser, PTXFE_NODE_NAME, name);
}

/* 4 or -4 */
static void push_signed(struct parser *parser, uint32_t start, uint32_t end)
{
    bool is_negative = parser->source->text[start] == '-';
    push_number(parser, PTXFE_NODE_INTEGER, (struct lexeme){start + is_negative, end, NULL});
    if (is_negative)
        wrap_unary(parser, WORD_MINUS, (struct lexeme){start, start + 1, NULL});
}

static void push_address(struct parser *parser, struct lexeme brackets)
{
    struct lexeme base = name_at(parser, brackets.start + 1);
    uint32_t at = base.end;
    push_name(parser, base);
    bool has_offset = parser->source->text[at] == '+';
    if (has_offset)
        push_signed(parser, at + 1, brackets.end - 1);
    wrap_parts(parser, PTXFE_NODE_ADDRESS, 1U + has_offset, brackets.start, brackets.end);
}

static void push_vector(struct parser *parser, struct lexeme braces)
{
    size_t count = 0;
    for (uint32_t at = braces.start + 1; at < braces.end; count++) {
        struct lexeme element = name_at(parser, at + (parser->source->text[at] == ' '));
        push_name(parser, element);
        at = element.end + 1;
    }
    wrap_parts(parser, PTXFE_NODE_VECTOR, count, braces.start, braces.end);
}

void push_run(struct parser *parser, struct lexeme run)
{
    push_mnemonic(parser, run);
    for (size_t i = 0; i < parser->scanner.operand_count; i++) {
        struct plain_operand plain = parser->scanner.operands[i];
        struct lexeme operand = {plain.start, plain.end, NULL};
        if (plain.first_token == TOKEN_NAME)
            push_name(parser, operand);
        else if (plain.first_token == TOKEN_OPEN_BRACKET)
            push_address(parser, operand);
        else if (plain.first_token == TOKEN_OPEN_BRACE)
            push_vector(parser, operand);
        else if (plain.first_token == TOKEN_FLOAT)
            push_number(parser, PTXFE_NODE_FLOAT, operand);
        else
            push_signed(parser, operand.start, operand.end);
    }
}

/* Returns where the next word starts. */
static uint32_t push_qualifier(struct parser *parser, uint32_t start)
{
    const char *text = parser->source->text;
    struct lexeme keyword = name_at(parser, start);
    keyword.atom = atom_intern_padded(&parser->module->atoms, text + start, keyword.end - start);
    if (!keyword.atom->token)
        scanner_classify(keyword.atom);
    wrap_qualifier(parser, keyword, 0, keyword.end);
    while (text[keyword.end] <= ' ')
        keyword.end++;
    return keyword.end;
}

void finish_declaration_run(struct parser *parser, struct lexeme run)
{
    const char *text = parser->source->text;
    struct lexeme name = {push_qualifier(parser, push_qualifier(parser, run.start)), run.end - 1,
                          NULL};
    bool is_range = text[name.end - 1] == '>';
    while (is_range && text[name.end] != '<')
        name.end--;
    push_name(parser, name);
    if (is_range) {
        push_number(parser, PTXFE_NODE_INTEGER, (struct lexeme){name.end + 1, run.end - 2, NULL});
        wrap_range(parser, run.end - 1);
    }
    wrap_parts(parser, PTXFE_NODE_DECLARATOR, 1, name.start, run.end - 1);
    finish_statement(parser, PTXFE_NODE_DECLARATION, run.start, run.end);
}

/* Three numbers, each after one blank. Returns where they end. */
static uint32_t push_position(struct parser *parser, uint32_t at)
{
    for (int i = 0; i < 3; i++) {
        uint32_t start = ++at;
        while (parser->source->text[++at] >= '0')
            continue;
        push_number(parser, PTXFE_NODE_INTEGER, (struct lexeme){start, at, NULL});
    }
    return at;
}

void finish_loc_run(struct parser *parser, struct lexeme run)
{
    uint32_t at = push_position(parser, run.start + (uint32_t)strlen(".loc"));
    if (run.atom) {
        at += (uint32_t)strlen(", function_name ");
        uint32_t comma = at + run.atom->length;
        push_atom(parser, PTXFE_NODE_NAME, (struct lexeme){at, comma, run.atom});
        push_position(parser, comma + (uint32_t)strlen(", inlined_at"));
        wrap_parts(parser, PTXFE_NODE_PLACE, 3, comma + 2, run.end);
    }
    finish_statement(parser, PTXFE_NODE_LOC, run.start, run.end)->word = WORD_LOC;
}

void finish_address_run(struct parser *parser, struct lexeme run)
{
    if (parser->packed.stays_packed) {
        pack_data_run(parser, run);
        return;
    }
    push_name(parser, (struct lexeme){run.start + sizeof ".b64", run.end, NULL});
    finish_statement(parser, PTXFE_NODE_DATA, run.start, run.end)->word =
        parser->source->text[run.start + 2] == '3' ? WORD_B32 : WORD_B64;
}

void pack_data_run(struct parser *parser, struct lexeme run)
{
    const char *text = parser->source->text;
    uint32_t limit = parser->piece_end > run.start ? parser->piece_end : run.start + 1;
    const char *cut = limit < run.end ? memchr(text + limit, '\n', run.end - limit) : NULL;
    if (cut) {
        parser->rest_of_run = (struct lexeme){(uint32_t)(cut + 1 - text), run.end, NULL};
        run.end = parser->rest_of_run.start;
    }
    append_comments(parser, run.start);
    if (!parser->packed.bytes)
        parser->packed.start = run.start;
    parser->packed.end = parser->statement_end = run.end;
    parser->packed.bytes += run.end - run.start + 1;
}
