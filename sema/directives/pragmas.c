/* The strings of .pragma. One that the manual does not list means nothing, and passes. */
#include "sema/directives/declarations.h"

#include <stdlib.h>
#include <string.h>

enum argument { NOTHING, ANY_NUMBER, POSITIVE_NUMBER };

/* Those that can stand only inside a function. */
static const struct pragma {
    char name[24];
    uint8_t version, sm;
    uint8_t argument;
} pragmas[] = {
    {"used_bytes_mask", 83, 50, ANY_NUMBER},
    {"enable_smem_spilling", 87, 75, NOTHING},
    {"frequency", 90, 10, POSITIVE_NUMBER},
};

static bool is_argument(const char *text, enum argument argument)
{
    char *end;
    long long number = strtoll(text, &end, 0);
    return end != text && (number > 0 || argument == ANY_NUMBER) && end[strspn(end, " \t")] == '\0';
}

static void check_known(struct checker *checker, const ptxfe_node *string,
                        const struct pragma *pragma)
{
    const char *argument = ast_text(string) + strlen(pragma->name);
    const char *what = arena_format(&checker->scratch, "pragma \"%s\"", pragma->name);
    if (checker->depth == 0)
        sema_error(checker, CODE_MISPLACED_PRAGMA, string,
                   "%s can stand only in the body of a function", what);
    else if (sema_require(checker, string, what, pragma->version, pragma->sm) && pragma->argument &&
             !is_argument(argument, pragma->argument))
        sema_error(checker, CODE_PRAGMA_ARGUMENT, string, "%s needs a %snumber, as in \"%s 15\"",
                   what, pragma->argument == POSITIVE_NUMBER ? "positive whole " : "",
                   pragma->name);
}

void sema_check_pragma(struct checker *checker, const ptxfe_node *pragma)
{
    if (!sema_require_word(checker, pragma, WORD_PRAGMA, 20, 10))
        return;
    AST_FOR_FIELD (string, pragma, PTXFE_FIELD_VALUES) {
        const char *text = ast_text(string);
        size_t length = strcspn(text, " \t");
        if (!sema_check_string(checker, string))
            continue;
        for (size_t i = 0; i < COUNT_OF(pragmas); i++)
            if (strlen(pragmas[i].name) == length && memcmp(pragmas[i].name, text, length) == 0)
                check_known(checker, string, &pragmas[i]);
    }
}
