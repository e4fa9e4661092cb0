#include "lexer/words.h"

#include "lexer/scanner.h"
#include "support/word.h"

#include <string.h>

/* The first token, if the text is that and then at most some dotted words; else TOKEN_END. */
static enum token scan_word(struct arena *arena, const char *text, bool *has_more)
{
    size_t length = strlen(text);
    if (length > PTXFE_MAX_INPUT)
        return TOKEN_END;
    char *copy = memcpy(arena_resize(arena, NULL, length + SOURCE_PADDING), text, length);
    memset(copy + length, 0, SOURCE_PADDING);
    struct source source = {.text = copy, .length = (uint32_t)length, .line_end = '\n'};
    struct bare_scanner scanner;
    void *flex = bare_scanner_open(&scanner, &source);

    struct lexeme lexeme;
    enum token first = scanner_next(&lexeme, flex);
    bool is_whole = lexeme.start == 0;
    *has_more = lexeme.end < length;
    for (uint32_t end = lexeme.end; is_whole && end < length; end = lexeme.end)
        is_whole = scanner_next(&lexeme, flex) == TOKEN_DOT_NAME && lexeme.start == end;
    arena_release(copy);
    return is_whole ? first : TOKEN_END;
}

static bool is_reserved(const char *text)
{
    return strcmp(text, "_") == 0 || (text[0] != '%' && text[0] != '$' && word_find(text));
}

bool is_name_text(struct arena *arena, const char *text)
{
    bool has_more = false;
    return scan_word(arena, text, &has_more) == TOKEN_NAME && !has_more && !is_reserved(text);
}

bool is_mnemonic_text(struct arena *arena, const char *text)
{
    bool has_more = false;
    /* A scanner with no names of its own does not join a bank to its load: ld.const[2].u32 */
    if (strstr(text, ".const["))
        return !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.[]")];
    enum token token = scan_word(arena, text, &has_more);
    return token == TOKEN_MNEMONIC || (token == TOKEN_NAME && !is_reserved(text));
}
