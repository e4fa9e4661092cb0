#include "transform/comments.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$%"

bool comment_next_word(struct comment_word *word)
{
    word->text += word->length;
    word->text += strcspn(word->text, NAME_CHARACTERS);
    word->length = strspn(word->text, NAME_CHARACTERS);
    return word->length > 0;
}

/* What follows `prefix` and any blanks, or NULL if the text does not start with it. */
static const char *after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length + strspn(text + length, " \t") : NULL;
}

struct comment_word comment_compiler_subject(const ptxfe_node *comment)
{
    /* The text on either side of the name. Where that is empty, the comment must end. */
    static const char notes[][2][28] = {
        /* LLVM and nvcc */
        {".globl", ""},
        {".globl", "// -- Begin function"},
        {".weak", ""},
        {".weak", "// -- Begin function"},
        {"-- Begin function", ""},
        {"@", ""},
        {"", "has been demoted"},
        /* GCC */
        {"BEGIN FUNCTION DECL:", ""},
        {"BEGIN FUNCTION DEF:", ""},
        {"BEGIN GLOBAL FUNCTION DECL:", ""},
        {"BEGIN GLOBAL FUNCTION DEF:", ""},
        {"BEGIN VAR DECL:", ""},
        {"BEGIN VAR DEF:", ""},
        {"BEGIN GLOBAL VAR DECL:", ""},
        {"BEGIN GLOBAL VAR DEF:", ""},
        {":FUNC_MAP \"", "\""},
        {":VAR_MAP \"", "\""},
    };
    const char *text = after(ast_text(comment), "//");
    for (size_t i = 0; text && i < COUNT_OF(notes); i++) {
        const char *name = after(text, notes[i][0]);
        size_t length = name ? strspn(name, NAME_CHARACTERS) : 0;
        const char *rest = length ? after(name + length, "") : NULL;
        if (rest && (*notes[i][1] ? after(rest, notes[i][1]) != NULL : !*rest))
            return (struct comment_word){name, length};
    }
    return (struct comment_word){0};
}

bool comment_is_legal_notice(const ptxfe_node *comment)
{
    /* Not strcasestr, whose idea of case follows the locale. */
    static const char signs[][10] = {"Copyright", "copyright", "COPYRIGHT", "Licen",
                                     "licen",     "LICEN",     "SPDX-",     "\xC2\xA9"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(ast_text(comment), signs[i]))
            return true;
    return false;
}
