/* The messages for syntax errors. */
#include "grammar/parser.h"
#include "support/suggest.h"

enum { QUOTED_LENGTH = 60 };

static const char *text_of(struct parser *parser, const struct scanned_token *token)
{
    size_t length = token->lexeme.end - token->lexeme.start;
    return arena_copy_text(&parser->scratch, parser->source->text + token->lexeme.start,
                           length < QUOTED_LENGTH ? length : QUOTED_LENGTH);
}

static const char *about_stray(struct parser *parser, const char *text)
{
    unsigned char first = (unsigned char)text[0];
    if (first >= 0x80)
        return arena_format(&parser->scratch,
                            "'%s' is not ASCII; outside comments, PTX allows nothing else", text);
    if (first < ' ' || first == 0x7F)
        return arena_format(&parser->scratch, "stray control byte 0x%02x", first);
    if (first == '\'')
        return "PTX has no character constants; write the number, or a string in double quotes";
    return arena_format(&parser->scratch, "stray '%s'", text);
}

static const char *about_number(struct parser *parser, const char *text)
{
    const char *advice = "a name cannot start with a digit, and the only suffix is 'U'";
    int radix = text[0] == '0' ? text[1] | 0x20 : 0;
    if (radix == 'f' || radix == 'd')
        advice =
            radix == 'f' ? "'0f' takes exactly 8 hex digits" : "'0d' takes exactly 16 hex digits";
    else if (radix == 'b' || radix == 'x')
        advice = radix == 'b' ? "'0b' takes the digits 0 and 1, then at most a 'U'"
                              : "'0x' takes hex digits, then at most a 'U'";
    else if (radix && !text[strspn(text, "0123456789")])
        advice = "a leading 0 makes it octal";
    else if (strchr(text, '.'))
        advice = strchr(text, '.')[1] > '9' && strchr(text, '.')[2] ? "put a space before the dot"
                                                                    : "a float takes no suffix";
    return arena_format(&parser->scratch, "'%s' is not a number: %s", text, advice);
}

static const char *about_invalid_token(struct parser *parser, enum token kind, const char *text)
{
    switch (kind) {
    case TOKEN_STRAY:
        return about_stray(parser, text);
    case TOKEN_BAD_NUMBER:
        return about_number(parser, text);
    case TOKEN_OPEN_STRING:
        return "this string is never closed; note that \\\" is not an escape in PTX";
    case TOKEN_OPEN_COMMENT:
        return "this comment is never closed; add '*/'";
    case TOKEN_OPEN_RAW_SOURCE:
        return "this '" RAW_SOURCE_OPENER "' has no '" RAW_SOURCE_CLOSER "'";
    default:
        text += 1 + strspn(text + 1, " \t");
        if (strncmp(text, "line", 4) == 0 || (*text >= '0' && *text <= '9'))
            return "a line marker is '#line NUMBER \"FILE\"', with nothing after it on its line";
        return "PTX has no preprocessor; run the file through 'cpp' first, or remove this line";
    }
}

static const char *about_unknown_word(struct parser *parser, const char *what, const char *text)
{
    struct suggestion nearest = suggestion_for(text);
    for (enum word word = WORD_NONE + 1; word < WORD_COUNT; word++)
        if (word_spelling(word)[0] == '.')
            suggestion_offer(&nearest, word_spelling(word));
    if (!nearest.best)
        return arena_format(&parser->scratch, "unknown %s '%s'", what, text);
    return arena_format(&parser->scratch, "unknown %s '%s'; did you mean '%s'?", what, text,
                        nearest.best);
}

static const char *about_qualifier(struct parser *parser, const char *text)
{
    static const struct {
        char start[10], advice[60];
    } known[] = {{".bf16x2", "hold it in a .b32"},        {".bf16", "hold it in a .b16"},
                 {".tf32", "hold it in a .b32"},          {".e", "hold it in a .b8, .b16 or .b32"},
                 {".u2", "the smallest type has 8 bits"}, {".u4", "the smallest type has 8 bits"},
                 {".s2", "the smallest type has 8 bits"}, {".s4", "the smallest type has 8 bits"},
                 {".v3", "a vector is .v2 or .v4"},       {".v8", "a vector is .v2 or .v4"},
                 {".shared::", "write '.shared'"},        {".param::", "write '.param'"}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        size_t length = strlen(known[i].start);
        if (strncmp(text, known[i].start, length) == 0 && (length > 2 || text[length] <= '9'))
            return arena_format(&parser->scratch, "'%s' cannot stand in a declaration; %s", text,
                                known[i].advice);
    }
    return about_unknown_word(parser, "type or qualifier", text);
}

static const char *about_first_token(struct parser *parser, enum token kind, const char *text)
{
    switch (kind) {
    case TOKEN_DOT_NAME:
        return about_unknown_word(parser, "directive", text);
    case TOKEN_SEMICOLON:
        return "extra ';': PTX has no empty statement";
    case TOKEN_TUNING_COUNT:
    case TOKEN_TUNING_SHAPE:
    case TOKEN_TUNING_FLAG:
    case TOKEN_LANGUAGE:
        return arena_format(&parser->scratch,
                            "'%s' belongs between a function's parameters and its '{'", text);
    case TOKEN_BRANCHTARGETS:
    case TOKEN_CALLTARGETS:
    case TOKEN_CALLPROTOTYPE:
        return arena_format(&parser->scratch, "'%s' needs a name, as in 'name: %s ...'", text,
                            text);
    default:
        return arena_format(&parser->scratch, "expected an instruction or a directive, not '%s'",
                            text);
    }
}

static bool is_operator(enum token kind)
{
    return kind >= TOKEN_PLUS && kind <= TOKEN_OR && kind != TOKEN_ASSIGN && kind != TOKEN_AT;
}

static bool follows_qualifier(const struct syntax_error *error)
{
    enum token previous = error->previous.kind;
    if (previous == TOKEN_INTEGER) /* an alignment */
        return error->first.kind == TOKEN_SPACE || error->first.kind == TOKEN_LINKAGE;
    return previous == TOKEN_SPACE || previous == TOKEN_LINKAGE ||
           (previous >= TOKEN_TYPE && previous <= TOKEN_PTR);
}

/* Slips that belong to one kind of statement, or NULL. */
static const char *about_statement(const struct syntax_error *error)
{
    enum token first = error->first.kind;
    enum token previous = error->previous.kind;
    enum token found = error->found.kind;
    bool is_call = first == TOKEN_NAME || first == TOKEN_MNEMONIC || first == TOKEN_AT;
    if (found == TOKEN_OPEN_PAREN && previous == TOKEN_ENTRY)
        return "a kernel has no result; write it through a pointer parameter";
    if (found == TOKEN_OPEN_PAREN && previous == TOKEN_NAME && is_call)
        return "expected ',' before '('; a call is written 'call (results), f, (arguments);'";
    if (found == TOKEN_OPEN_BRACKET && previous == TOKEN_NAME && !is_call)
        return "an element has no address here; write the array's name + an offset in bytes";
    if (found == TOKEN_OPEN_BRACE && first == TOKEN_AT && previous == TOKEN_NAME)
        return "a guard applies to one instruction, not to a block; branch around the block";
    if (found == TOKEN_COMMA && first == TOKEN_LOC && previous == TOKEN_INTEGER)
        return "the file, line and column of '.loc' take no commas between them";
    if (first == TOKEN_TYPE && previous == TOKEN_NAME)
        return "a declaration starts with its state space, such as '.reg' or '.global'";
    if (found == TOKEN_SEMICOLON && (first == TOKEN_TYPE || first == TOKEN_LOC))
        return "this directive takes no ';'";
    return first == TOKEN_TYPE ? "data is a list of plain numbers, or one symbol" : NULL;
}

/* Slips that come from habits of other languages, or NULL. */
static const char *about_habit(struct parser *parser, const struct syntax_error *error,
                               const char *text)
{
    enum token found = error->found.kind;
    enum token previous = error->previous.kind;
    const bool *expected = parser->expected;
    bool follows_name =
        previous == TOKEN_NAME && error->previous.lexeme.end == error->found.lexeme.start;
    bool wants_constant = expected[TOKEN_INTEGER] && !expected[TOKEN_NAME];

    if (found == TOKEN_MINUS && previous == TOKEN_NAME)
        return error->is_in_address
                   ? "an address can only add its offset; write '+-' in place of '-'"
                   : "a name can only have a constant added; write '+-' in place of '-'";
    if ((found == TOKEN_DOT_NAME || found == TOKEN_DOT) && follows_name)
        return "a name cannot contain '.'; write '_' or '$' in its place";
    if (found == TOKEN_NAME && text[0] == '%' && follows_name)
        return "a name can have '%' only as its first character; write '_' or '$' in its place";
    if (found == TOKEN_MNEMONIC && expected[TOKEN_NAME])
        return arena_format(&parser->scratch,
                            "a name such as '%s' cannot contain '.'; write '_' or '$' in its place",
                            text);
    if (found == TOKEN_DOT_NAME && follows_qualifier(error))
        return about_qualifier(parser, text);
    if (found == TOKEN_NAME && wants_constant && is_operator(previous))
        return arena_format(&parser->scratch,
                            "'%s' is not a constant; compute this with an instruction of its own",
                            text);
    if (found == TOKEN_NAME && text[0] == '%' && previous == TOKEN_INTEGER)
        return arena_format(
            &parser->scratch,
            "'%s' reads as a name; add a ',' before it, or a space after '%%' for a remainder",
            text);
    if ((found == TOKEN_FUNCTION_NAME || found == TOKEN_INLINED_AT || found == TOKEN_WARP_SZ) &&
        expected[TOKEN_NAME])
        return arena_format(&parser->scratch, "'%s' is a reserved word; choose another name", text);
    if (found == TOKEN_COLON_COLON)
        return "'::' is part of a modifier such as '.shared::cta', and takes no space around it";
    if (previous == TOKEN_COMMA && (found == TOKEN_CLOSE_BRACE || found == TOKEN_CLOSE_PAREN))
        return arena_format(&parser->scratch, "remove the ',' before '%s'", text);
    return about_statement(error);
}

/* What Bison expected, without the operators that could also have continued an expression. */
static const char *describe_expected(struct parser *parser)
{
    static const struct {
        uint8_t token;
        char name[20];
    } choices[] = {{TOKEN_COMMA, "','"},
                   {TOKEN_SEMICOLON, "';'"},
                   {TOKEN_CLOSE_PAREN, "')'"},
                   {TOKEN_CLOSE_BRACKET, "']'"},
                   {TOKEN_CLOSE_BRACE, "'}'"},
                   {TOKEN_OPEN_BRACE, "'{'"},
                   {TOKEN_COLON, "':'"},
                   {TOKEN_NAME, "a name"},
                   {TOKEN_INTEGER, "a number"},
                   {TOKEN_STRING, "a quoted string"},
                   {TOKEN_SPACE, "a state space"},
                   {TOKEN_FLOAT, "a version like 8.0"},
                   {TOKEN_FUNCTION_NAME, "'function_name'"},
                   {TOKEN_INLINED_AT, "'inlined_at'"},
                   {TOKEN_MANAGED, "'.managed'"},
                   {TOKEN_DWARF_SIZE, "'.byte'"}};
    const bool *expected = parser->expected;
    if (expected[TOKEN_INTEGER] && expected[TOKEN_FLOAT])
        return expected[TOKEN_NAME] ? "a name or a constant" : "a constant";
    const char *all = NULL;
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (expected[choices[i].token])
            all = all ? arena_format(&parser->scratch, "%s or %s", all, choices[i].name)
                      : choices[i].name;
    if (!all && expected[TOKEN_GREATER])
        return "'>'";
    return all ? all : "the end of the statement";
}

static const char *describe(struct parser *parser, const struct syntax_error *error)
{
    enum token found = error->found.kind;
    const char *text = text_of(parser, &error->found);
    if (found > TOKEN_LINE_MARKER)
        return about_invalid_token(parser, found, text);
    if (error->previous.kind == TOKEN_END)
        return about_first_token(parser, found, text);
    const char *slip = about_habit(parser, error, text);
    if (slip)
        return slip;
    if (found == TOKEN_END)
        return arena_format(&parser->scratch, "expected %s, but the input ends here",
                            describe_expected(parser));
    return arena_format(&parser->scratch, "expected %s, not '%s'", describe_expected(parser), text);
}

static enum code code_of(const struct syntax_error *error)
{
    switch (error->found.kind) {
    case TOKEN_STRAY:
        return CODE_INVALID_TOKEN;
    case TOKEN_BAD_NUMBER:
        return CODE_INVALID_NUMBER;
    case TOKEN_OPEN_STRING:
    case TOKEN_OPEN_COMMENT:
    case TOKEN_OPEN_RAW_SOURCE:
        return CODE_UNCLOSED_TOKEN;
    case TOKEN_DOT_NAME:
        return error->previous.kind == TOKEN_END || follows_qualifier(error)
                   ? CODE_UNKNOWN_DIRECTIVE
                   : CODE_SYNTAX;
    default:
        return error->found.kind > TOKEN_LINE_MARKER ? CODE_PREPROCESSOR : CODE_SYNTAX;
    }
}

void report_syntax_error(struct parser *parser, const struct syntax_error *error)
{
    uint32_t gap = error->previous.lexeme.end;
    if (error->is_c_control)
        statement_error(
            parser, CODE_C_STATEMENT, span_of(error->first.lexeme, error->first.lexeme),
            "PTX has no '%s'; set a predicate with setp, and branch with '@p bra LABEL;'",
            text_of(parser, &error->first));
    else if (error->lacks_semicolon && error->found.kind < TOKEN_COMMENT)
        statement_error(parser, CODE_MISSING_SEMICOLON, (ptxfe_span){gap, gap},
                        "expected ';' at the end of the statement");
    else if (error->found.kind == TOKEN_END)
        statement_error(parser, code_of(error), (ptxfe_span){gap, gap}, "%s",
                        describe(parser, error));
    else
        statement_error(parser, code_of(error), span_of(error->found.lexeme, error->found.lexeme),
                        "%s", describe(parser, error));
}
