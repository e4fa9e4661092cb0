/* The public token stream: the scanner's tokens, with dotted names taken apart. */
#include "lexer/scanner.h"

#include <ptxfe/tokens.h>

#include <stdlib.h>
#include <string.h>

struct ptxfe_lexer {
    struct arena arena;
    struct source source;
    struct source_cursor cursor;
    struct scanner scanner;
    uint32_t end;        /* of the latest token */
    uint32_t dotted_end; /* of the dotted name being taken apart */
};

struct opening {
    ptxfe_lexer *lexer;
    const char *text;
    size_t length;
};

static void open_lexer(void *context)
{
    const struct opening *opening = context;
    ptxfe_lexer *lexer = opening->lexer;
    lexer->source = source_copy(&lexer->arena, "", opening->text, opening->length);
    lexer->cursor = source_cursor_at_start(&lexer->source);
    lexer->end = source_bom_length(&lexer->source);
    lexer->scanner.arena = &lexer->arena;
    scanner_open(&lexer->scanner, &lexer->source);
}

ptxfe_status ptxfe_lexer_new(const char *text, size_t length, ptxfe_lexer **lexer)
{
    *lexer = NULL;
    if (length > PTXFE_MAX_INPUT)
        return PTXFE_BAD_ARGUMENT;
    struct opening opening = {calloc(1, sizeof **lexer), text, length};
    if (!opening.lexer || !arena_try(&opening.lexer->arena, NULL, open_lexer, &opening)) {
        ptxfe_lexer_free(opening.lexer);
        return PTXFE_OUT_OF_MEMORY;
    }
    *lexer = opening.lexer;
    return PTXFE_OK;
}

void ptxfe_lexer_free(ptxfe_lexer *lexer)
{
    if (lexer)
        arena_free(&lexer->arena);
    free(lexer);
}

/* While this runs, a NUL ends the token or the blanks after it. */
static ptxfe_token_kind number_kind(enum token token, const char *text)
{
    char radix = (char)(text[0] == '0' ? text[1] | 0x20 : 0);
    if (token == TOKEN_FLOAT && (radix == 'f' || radix == 'd'))
        return radix == 'f' ? PTXFE_TOKEN_FLOAT_BITS : PTXFE_TOKEN_DOUBLE_BITS;
    if (token == TOKEN_FLOAT)
        return strpbrk(text, "eE") ? PTXFE_TOKEN_EXPONENT : PTXFE_TOKEN_FLOAT;
    if (radix == 'x' || radix == 'b')
        return radix == 'x' ? PTXFE_TOKEN_HEXADECIMAL : PTXFE_TOKEN_BINARY;
    return radix >= '0' && radix <= '7' ? PTXFE_TOKEN_OCTAL : PTXFE_TOKEN_DECIMAL;
}

#define SAME_KIND(name) [TOKEN_##name] = PTXFE_TOKEN_##name,

static ptxfe_token_kind public_kind(enum token token, const char *text)
{
    static const uint8_t kinds[TOKEN_COUNT] = {PUNCTUATION_TOKENS(SAME_KIND) SAME_KIND(
        STRING) SAME_KIND(DWARF) SAME_KIND(RAW_SOURCE) SAME_KIND(COMMENT) SAME_KIND(LINE_MARKER)};
    if (token == TOKEN_INTEGER || token == TOKEN_FLOAT)
        return number_kind(token, text);
    if (token == TOKEN_NAME)
        return text[0] == '%' ? PTXFE_TOKEN_REGISTER : PTXFE_TOKEN_IDENTIFIER;
    return (ptxfe_token_kind)kinds[token];
}

static void take_dotted_part(const ptxfe_lexer *lexer, ptxfe_token *token)
{
    const char *text = lexer->source.text;
    uint32_t end = token->span.start;
    if (text[end] == '.') {
        token->kind = PTXFE_TOKEN_DOT;
        end += 1;
    } else if (text[end] == ':') {
        bool is_double = text[end + 1] == ':';
        token->kind = is_double ? PTXFE_TOKEN_COLON_COLON : PTXFE_TOKEN_COLON;
        end += 1U + is_double;
    } else {
        token->kind = PTXFE_TOKEN_IDENTIFIER;
        while (end < lexer->dotted_end && text[end] != '.' && text[end] != ':')
            end++;
    }
    token->span.end = end;
}

static bool scan(ptxfe_lexer *lexer, ptxfe_token *token)
{
    struct lexeme lexeme;
    enum token kind = scanner_next(&lexeme, lexer->scanner.flex);
    token->span = (ptxfe_span){lexeme.start, lexeme.end};
    token->kind = public_kind(kind, lexer->source.text + lexeme.start);
    if (kind == TOKEN_MNEMONIC || kind == TOKEN_DOT_NAME)
        lexer->dotted_end = lexeme.end;
    return kind != TOKEN_END;
}

bool ptxfe_lexer_next(ptxfe_lexer *lexer, ptxfe_token *token)
{
    token->span.start = lexer->end;
    if (lexer->end >= lexer->dotted_end && !scan(lexer, token))
        return false;
    if (token->span.start < lexer->dotted_end)
        take_dotted_part(lexer, token);

    source_cursor_move(&lexer->cursor, token->span.start);
    token->line = lexer->cursor.line;
    token->column = source_cursor_column(&lexer->cursor);
    token->text = lexer->source.text + token->span.start;
    token->length = token->span.end - token->span.start;
    token->gap = token->span.start > lexer->end ? PTXFE_GAP_SPACE : PTXFE_GAP_NONE;
    if (lexer->cursor.line_start > lexer->end)
        token->gap = PTXFE_GAP_NEWLINE;
    lexer->end = token->span.end;
    return true;
}

const char *ptxfe_token_kind_name(ptxfe_token_kind kind)
{
    /* clang-format off */
    static const char names[][14] = {
        "invalid", "colon_colon", "dot", "comma", "semicolon", "colon", "open_paren", "close_paren",
        "open_bracket", "close_bracket", "open_brace", "close_brace", "plus", "minus", "star",
        "slash", "less", "greater", "assign", "percent", "bang", "bar", "ampersand", "caret",
        "tilde", "at", "question", "shift_left", "shift_right", "less_equal", "greater_equal",
        "equal", "not_equal", "and", "or", "identifier", "register", "string", "decimal",
        "hexadecimal", "octal", "binary", "float", "exponent", "float_bits", "double_bits", "dwarf",
        "raw_source", "comment", "line_marker"};
    /* clang-format on */
    _Static_assert(COUNT_OF(names) == PTXFE_TOKEN_LINE_MARKER + 1, "a name for each kind");
    return names[(size_t)kind < COUNT_OF(names) ? kind : PTXFE_TOKEN_INVALID];
}
