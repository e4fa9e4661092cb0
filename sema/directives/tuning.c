#include "sema/directives/tuning.h"

#include "sema/directives/pragmas.h"
#include "sema/gates.h"
#include "sema/report.h"

#include <string.h>
#include <strings.h>

enum { KERNEL = 1, FUNC = 2, PROTOTYPE = 4, POSITIVE = 8, ONCE = 16 };

static const struct tuning {
    uint8_t feature; /* an enum feature */
    uint8_t flags;
    uint8_t excludes; /* an enum word */
    uint8_t most;     /* the highest value, or 0 for no limit */
} tunings[WORD_COUNT] = {
    [WORD_MAXNREG] = {FEATURE_MAXNREG, KERNEL | POSITIVE, WORD_NONE, 0},
    [WORD_MAXNTID] = {FEATURE_MAXNTID, KERNEL | POSITIVE, WORD_REQNTID, 0},
    [WORD_REQNTID] = {FEATURE_REQNTID, KERNEL | POSITIVE, WORD_MAXNTID, 0},
    [WORD_MINNCTAPERSM] = {FEATURE_MINNCTAPERSM, KERNEL | POSITIVE, WORD_NONE, 0},
    [WORD_MAXNCTAPERSM] = {FEATURE_MAXNCTAPERSM, KERNEL | POSITIVE, WORD_NONE, 0},
    [WORD_MINPERCTAMEMORY] = {FEATURE_MINPERCTAMEMORY, KERNEL, WORD_NONE, 0},
    [WORD_REQNCTAPERCLUSTER] = {FEATURE_REQNCTAPERCLUSTER, KERNEL, WORD_MAXCLUSTERRANK, 0},
    [WORD_MAXCLUSTERRANK] = {FEATURE_MAXCLUSTERRANK, KERNEL, WORD_REQNCTAPERCLUSTER, 0},
    [WORD_EXPLICITCLUSTER] = {FEATURE_EXPLICITCLUSTER, KERNEL, WORD_NONE, 0},
    [WORD_BLOCKSARECLUSTERS] = {FEATURE_BLOCKSARECLUSTERS, KERNEL, WORD_NONE, 0},
    [WORD_NORETURN] = {FEATURE_NORETURN, FUNC | PROTOTYPE | ONCE, WORD_NONE, 0},
    [WORD_ABI_PRESERVE] = {FEATURE_ABI_PRESERVE, FUNC | PROTOTYPE | ONCE, WORD_NONE, 237},
    [WORD_ABI_PRESERVE_CONTROL] = {FEATURE_ABI_PRESERVE_CONTROL, FUNC | PROTOTYPE | ONCE, WORD_NONE,
                                   11},
    [WORD_LANGUAGE] = {FEATURE_LANGUAGE, KERNEL | FUNC, WORD_NONE, 10},
};

/* In the order of their codes; two codes are reserved. */
static const char languages[][16] = {
    "unknown",       "",        "",     "ptx", "nvvm", "cuda c++", "cuda c++ tile", "tile ir",
    "python-cutile", "fortran", "optix"};

static const ptxfe_node *last_directive(const ptxfe_node *header, enum word word)
{
    const ptxfe_node *last = NULL;
    AST_FOR_FIELD (directive, header, PTXFE_FIELD_DIRECTIVES)
        last = directive->word == word ? directive : last;
    return last;
}

const char *sema_tuning_difference(struct checker *checker, enum word word, const ptxfe_node *a,
                                   const ptxfe_node *b)
{
    const ptxfe_node *own = last_directive(a, word);
    const ptxfe_node *other = last_directive(b, word);
    if (!own != !other)
        return arena_format(&checker->scratch, "only one of them has %s", word_spelling(word));
    if (own && ast_value_of(ast_field(own, PTXFE_FIELD_VALUES)) !=
                   ast_value_of(ast_field(other, PTXFE_FIELD_VALUES)))
        return arena_format(&checker->scratch, "their %s counts differ", word_spelling(word));
    return NULL;
}

static bool check_language_name(struct checker *checker, const ptxfe_node *name)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (languages[i][0] && strcasecmp(languages[i], ast_text(name)) == 0)
            return true;
    return sema_error(checker, CODE_UNKNOWN_LANGUAGE, name,
                      "unknown language \"%.80s\"; write \"ptx\", \"nvvm\", \"cuda c++\", \"cuda "
                      "c++ tile\", \"tile ir\", \"python-cutile\", \"fortran\", \"optix\" or "
                      "\"unknown\"",
                      ast_text(name));
}

static bool check_value(struct checker *checker, enum word word, const ptxfe_node *value)
{
    uint32_t number;
    if (value->kind == PTXFE_NODE_STRING)
        return check_language_name(checker, value);
    if (!sema_evaluate_count(checker, value, &number))
        return false;
    if (tunings[word].most && number > tunings[word].most)
        return sema_error(checker, CODE_TUNING_VALUE, value, "%s takes a value of at most %u",
                          word_spelling(word), tunings[word].most);
    if (number == 0 && (tunings[word].flags & POSITIVE))
        return sema_error(checker, CODE_TUNING_VALUE, value, "%s needs a value of at least 1",
                          word_spelling(word));
    return true;
}

static bool check_owner(struct checker *checker, const ptxfe_node *header,
                        const ptxfe_node *directive)
{
    const char *name = word_spelling(directive->word);
    unsigned flags = tunings[directive->word].flags;
    unsigned owner = header->word == WORD_ENTRY ? KERNEL : FUNC;
    if (header->kind == PTXFE_NODE_CALL_PROTOTYPE)
        owner = PROTOTYPE;
    if (!(flags & owner))
        return sema_error(checker, CODE_MISPLACED_TUNING, directive, "%s is only for %s; remove it",
                          name, flags & KERNEL ? "an .entry" : "a .func");
    if (!(flags & PROTOTYPE) && !ast_body(header))
        return sema_error(checker, CODE_MISPLACED_TUNING, directive,
                          "%s belongs on a definition, not on a prototype", name);
    return true;
}

static bool check_noreturn(struct checker *checker, const ptxfe_node *header,
                           const ptxfe_node *directive, const ptxfe_node *const *seen)
{
    if (signature_list(header, PTXFE_FIELD_RESULTS).count)
        return sema_error(checker, CODE_TUNING_CONFLICT, directive,
                          "a function with a result cannot be .noreturn");
    if (seen[WORD_ABI_PRESERVE] || seen[WORD_ABI_PRESERVE_CONTROL])
        return sema_error(checker, CODE_TUNING_ORDER, directive,
                          ".noreturn must come before the .abi_ directives");
    return true;
}

static bool check_directive(struct checker *checker, const ptxfe_node *header,
                            const ptxfe_node *directive, const ptxfe_node *const *seen)
{
    enum word word = directive->word;
    const struct tuning *tuning = &tunings[word];
    if (!check_owner(checker, header, directive) ||
        !sema_require(checker, directive, tuning->feature))
        return false;
    if (seen[word] && (tuning->flags & ONCE))
        return sema_error(checker, CODE_TUNING_CONFLICT, directive, "%s is given twice",
                          word_spelling(word));
    if (seen[WORD_LANGUAGE] && header->word == WORD_FUNC)
        return sema_error(checker, CODE_TUNING_ORDER, directive,
                          "one .language must be the last directive of a .func");
    if (seen[tuning->excludes])
        return sema_error(checker, CODE_TUNING_CONFLICT, directive,
                          "a kernel cannot have both %s and %s; keep one",
                          word_spelling(tuning->excludes), word_spelling(word));
    AST_FOR_CHILDREN (value, directive)
        if (!check_value(checker, word, value))
            return false;
    return word != WORD_NORETURN || check_noreturn(checker, header, directive, seen);
}

void sema_check_tuning(struct checker *checker, const ptxfe_node *header)
{
    if (!ast_field(header, PTXFE_FIELD_DIRECTIVES))
        return;
    const ptxfe_node *seen[WORD_COUNT] = {NULL};
    bool is_sound = true;
    AST_FOR_FIELD (directive, header, PTXFE_FIELD_DIRECTIVES) {
        if (directive->kind == PTXFE_NODE_QUALIFIER) {
            is_sound &= check_directive(checker, header, directive, seen);
            seen[directive->word] = directive;
        } else if (ast_body(header)) {
            sema_check_pragma(checker, directive);
        } else {
            sema_error(checker, CODE_MISPLACED_PRAGMA, directive,
                       "a prototype cannot have a .pragma; end it with ';'");
        }
    }
    if (is_sound && seen[WORD_BLOCKSARECLUSTERS] &&
        !(seen[WORD_REQNTID] && seen[WORD_REQNCTAPERCLUSTER]))
        sema_error(checker, CODE_TUNING_CONFLICT, seen[WORD_BLOCKSARECLUSTERS],
                   ".blocksareclusters needs both .reqntid and .reqnctapercluster on its kernel");
}
