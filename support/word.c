#include "support/word.h"

#include <stdint.h>
#include <string.h>

#define WORD_ROW(name, spelling, class, token) {spelling, CLASS_##class},
static const struct {
    char spelling[32];
    uint8_t class;
} words[WORD_COUNT] = {{"", CLASS_NONE}, WORDS(WORD_ROW)};

const char *word_spelling(enum word word)
{
    return words[word].spelling;
}

const char *word_name(enum word word)
{
    return words[word].spelling + (words[word].spelling[0] == '.');
}

enum word_class word_class(enum word word)
{
    return (enum word_class)words[word].class;
}

const char *word_class_name(enum word_class class)
{
    static const char names[][10] = {
        [CLASS_DIRECTIVE] = "directive", [CLASS_FUNCTION] = "function",
        [CLASS_LINKAGE] = "linkage",     [CLASS_SPACE] = "space",
        [CLASS_TYPE] = "type",           [CLASS_VECTOR] = "vector",
        [CLASS_ALIGN] = "align",         [CLASS_POINTER] = "pointer",
        [CLASS_TUNING] = "tuning",       [CLASS_ATTRIBUTE] = "attribute",
        [CLASS_DWARF] = "size",          [CLASS_OPERATOR] = "operator"};
    return names[class];
}

/* A byte that few words share. A search by it spares a small module a tenth of its parse. */
#define TAG(text, length)                                                                          \
    (char)(((text)[(length) / 2] * 7 + (text)[(length)-1] * 3 + (int)(length)) & 127)
#define WORD_TAG(name, spelling, class, token) TAG(spelling, sizeof(spelling) - 1),

enum word word_find(const char *spelling)
{
    static const char tags[] = {WORDS(WORD_TAG)};
    size_t length = strlen(spelling);
    const char *end = tags + (length ? sizeof tags : 0);
    for (const char *at = tags;
         at < end && (at = memchr(at, TAG(spelling, length), (size_t)(end - at))); at++)
        if (strcmp(words[at - tags + 1].spelling, spelling) == 0)
            return (enum word)(at - tags + 1);
    return WORD_NONE;
}

unsigned word_type_size(enum word type)
{
    static const uint8_t sizes[WORD_COUNT] = {
        [WORD_B8] = 1,  [WORD_U8] = 1,   [WORD_S8] = 1,  [WORD_B16] = 2,   [WORD_U16] = 2,
        [WORD_S16] = 2, [WORD_F16] = 2,  [WORD_B32] = 4, [WORD_U32] = 4,   [WORD_S32] = 4,
        [WORD_F32] = 4, [WORD_B64] = 8,  [WORD_U64] = 8, [WORD_F16X2] = 4, [WORD_S64] = 8,
        [WORD_F64] = 8, [WORD_B128] = 16};
    return sizes[type];
}
