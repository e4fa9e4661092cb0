#include "isa/isa.h"
#include "lexer/scanner.h"
#include "support/word.h"

#include <string.h>

#define WORD_TOKEN(name, spelling, class, token) TOKEN_##token,
static const uint8_t token_of_word[WORD_COUNT] = {TOKEN_END, WORDS(WORD_TOKEN)};

static enum token classify(struct atom *word)
{
    const char *text = word->text;
    word->word = (uint8_t)word_find(text);
    if (word->word)
        return (enum token)token_of_word[word->word];
    const char *dot = strchr(text, '.');
    if (!dot)
        return strcmp(text, "_") == 0 ? TOKEN_SINK : TOKEN_NAME;
    if (dot == text)
        return TOKEN_DOT_NAME;
    return isa_starts_opcode(text, (size_t)(dot - text)) ? TOKEN_MNEMONIC : TOKEN_NAME;
}

enum token scanner_classify(struct atom *word)
{
    word->token = (uint8_t)classify(word);
    return (enum token)word->token;
}
