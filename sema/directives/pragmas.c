#include "sema/directives/pragmas.h"

#include "sema/directives/bytes.h"
#include "sema/gates.h"
#include "sema/report.h"

#include <stdlib.h>
#include <string.h>

enum argument { NOTHING, ANY_NUMBER, POSITIVE_NUMBER };

/* Those that can stand only inside a function. */
static const struct pragma {
    char name[24];
    uint8_t feature; /* an enum feature */
    uint8_t argument;
} pragmas[] = {
    {"used_bytes_mask", FEATURE_USED_BYTES_MASK, ANY_NUMBER},
    {"enable_smem_spilling", FEATURE_SMEM_SPILLING, NOTHING},
    {"frequency", FEATURE_FREQUENCY, POSITIVE_NUMBER},
};

static const struct pragma *find_pragma(const char *text)
{
    size_t length = strcspn(text, " \t");
    for (size_t i = 0; i < COUNT_OF(pragmas); i++)
        if (strlen(pragmas[i].name) == length && memcmp(pragmas[i].name, text, length) == 0)
            return &pragmas[i];
    return NULL;
}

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
    const char *what = isa_feature_name(&isa_features[pragma->feature]);
    if (checker->depth == 0)
        sema_error(checker, CODE_MISPLACED_PRAGMA, string,
                   "%s can stand only in the body of a function", what);
    else if (sema_require(checker, string, pragma->feature) && pragma->argument &&
             !is_argument(argument, pragma->argument))
        sema_error(checker, CODE_PRAGMA_ARGUMENT, string, "%s needs a %snumber, as in \"%s 15\"",
                   what, pragma->argument == POSITIVE_NUMBER ? "positive whole " : "",
                   pragma->name);
}

void sema_check_pragma(struct checker *checker, const ptxfe_node *pragma)
{
    if (!sema_require(checker, pragma, FEATURE_PRAGMA))
        return;
    AST_FOR_FIELD (string, pragma, PTXFE_FIELD_VALUES) {
        const char *text = ast_text(string);
        if (!sema_check_string(checker, string))
            continue;
        const struct pragma *known = find_pragma(text);
        if (known)
            check_known(checker, string, known);
        else if (ast_is_statement(pragma) && checker->depth == 0 && strcmp(text, "nounroll") != 0)
            sema_error(
                checker, CODE_MISPLACED_PRAGMA, string,
                "ptxas takes only \"nounroll\" at module scope; move \"%.80s\" into a function",
                text);
    }
}
