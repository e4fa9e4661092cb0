/* The actions for runs. The scanner has matched their syntax, so these only pick out the leaves,
 * and build what the grammar's own rules would. */
#include "grammar/parser.h"

/* Within a run, nothing else has these bytes. */
static inline bool is_leaf_byte(char byte)
{
    return byte >= '0' ? byte != ']' && byte != '}' : byte == '%' || byte == '$';
}

/* The next name or number at or after `*at`, which moves past it. */
static inline struct lexeme next_leaf(const struct parser *parser, uint32_t *at)
{
    const char *text = parser->source->text;
    uint32_t start = *at;
    while (!is_leaf_byte(text[start]))
        start++;
    uint32_t end = start + 1;
    while (is_leaf_byte(text[end]))
        end++;
    *at = end;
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
    uint32_t at = brackets.start + 1;
    push_name(parser, next_leaf(parser, &at));
    bool has_offset = parser->source->text[at] == '+';
    if (has_offset)
        push_signed(parser, at + 1, brackets.end - 1);
    wrap_parts(parser, PTXFE_NODE_ADDRESS, 1U + has_offset, brackets.start, brackets.end);
}

static void push_vector(struct parser *parser, struct lexeme braces)
{
    size_t count = 0;
    for (uint32_t at = braces.start + 1; at < braces.end - 1; count++)
        push_name(parser, next_leaf(parser, &at));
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

static void push_position(struct parser *parser, uint32_t *at)
{
    for (int i = 0; i < 3; i++)
        push_number(parser, PTXFE_NODE_INTEGER, next_leaf(parser, at));
}

void finish_loc_run(struct parser *parser, struct lexeme run)
{
    uint32_t at = run.start + sizeof ".loc";
    push_position(parser, &at);
    if (at < run.end) {
        at += sizeof ", function_name";
        push_name(parser, next_leaf(parser, &at));
        uint32_t keyword = at + sizeof ",";
        at = keyword + sizeof "inlined_at";
        push_position(parser, &at);
        wrap_parts(parser, PTXFE_NODE_PLACE, 3, keyword, at);
    }
    finish_statement(parser, PTXFE_NODE_LOC, run.start, run.end)->word = WORD_LOC;
}

static enum word data_type_at(const char *text)
{
    static const uint8_t by_first_digit[10] = {
        [8] = WORD_B8, [1] = WORD_B16, [3] = WORD_B32, [6] = WORD_B64};
    return by_first_digit[text[2] - '0'];
}

bool finish_data_run(struct parser *parser, struct lexeme run)
{
    const char *text = parser->source->text;
    for (uint32_t at = run.start; at < run.end;) {
        while (text[at] != '.')
            at++;
        uint32_t start = at;
        at += sizeof ".b8";
        do {
            struct lexeme value = next_leaf(parser, &at);
            if (text[value.start] == '$' || text[value.start] == '_')
                push_name(parser, value);
            else
                push_number(parser, PTXFE_NODE_INTEGER, value);
        } while (text[at] == ',');
        finish_statement(parser, PTXFE_NODE_DATA, start, at)->word =
            (uint8_t)data_type_at(text + start);
        if (parser->piece_end && at > parser->piece_end && parser->blocks.count == 1) {
            parser->rest_of_run = (struct lexeme){at, run.end, NULL};
            return false;
        }
    }
    return true;
}
