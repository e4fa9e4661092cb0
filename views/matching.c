/* Finds functions by the names that people know them by. */
#include "ast/module.h"
#include "support/stretch.h"
#include "views/demangle.h"

#include <ptxfe/views.h>

#include <fnmatch.h>
#include <stdlib.h>

struct pattern {
    const char *text; /* without spaces */
    size_t index;
    bool is_glob, is_found;
};

struct matcher {
    struct arena scratch;
    struct demangler demangler;
    const ptxfe_module *module;
    const char *const *texts;
    size_t count;
    ptxfe_match_visitor *found;
    void *context;

    VECTOR(struct pattern) patterns; /* those still to be looked for, sorted */
    VECTOR(char) spelling;
    const char *name; /* of the current function */
};

typedef void spelling_test(struct matcher *matcher, const char *spelling);

/* Places in `void ns::kernel<int>(float*)`. */
struct cxx_name {
    const char *qualified, *last_word, *arguments, *parameters, *end;
};

static struct cxx_name split_cxx_name(const char *text)
{
    const char *end = text + strlen(text);
    struct cxx_name name = {text, text, NULL, end, end};
    int depth = 0;
    for (const char *at = text; at < end && name.parameters == end; at++) {
        if (!depth && *at == ' ')
            name = (struct cxx_name){at + 1, at + 1, NULL, end, end};
        else if (!depth && at > text && at[-1] == ':' && *at != ':')
            name = (struct cxx_name){name.qualified, at, NULL, end, end};
        else if (!depth && *at == '<' && !name.arguments)
            name.arguments = at;
        else if (!depth && *at == '(' && at > name.last_word) /* not `(anonymous namespace)` */
            name.parameters = at;
        depth += (strchr("<({[", *at) != NULL) - (depth && strchr(">)}]", *at));
    }
    name.arguments = name.arguments ? name.arguments : name.parameters;
    return name;
}

/* It lasts until the next call. */
static const char *without_spaces(struct matcher *matcher, struct stretch text)
{
    VECTOR_RESERVE(&matcher->scratch, &matcher->spelling, stretch_length(text) + 1);
    char *to = matcher->spelling.items;
    for (; text.start < text.end; text.start++)
        if (*text.start != ' ')
            *to++ = *text.start;
    *to = '\0';
    return matcher->spelling.items;
}

/* `k*` is not to find every function that returns a `key`. */
static void try_demangled(struct matcher *matcher, spelling_test *test, bool with_result)
{
    const char *text = demangled(&matcher->demangler, matcher->name);
    if (!text)
        return;
    struct cxx_name name = split_cxx_name(text);
    const char *starts[] = {text, name.qualified, name.last_word};
    const char *ends[] = {name.end, name.parameters, name.arguments};
    for (size_t i = !with_result; i < COUNT_OF(starts); i++)
        for (size_t j = 0; j < COUNT_OF(ends); j++)
            test(matcher, without_spaces(matcher, (struct stretch){starts[i], ends[j]}));
}

static int compare_patterns(const void *left, const void *right)
{
    return strcmp(((const struct pattern *)left)->text, ((const struct pattern *)right)->text);
}

static void try_exactly(struct matcher *matcher, const char *spelling)
{
    struct pattern *first = matcher->patterns.items;
    struct pattern *end = first + matcher->patterns.count;
    struct pattern wanted = {.text = spelling};
    struct pattern *each =
        bsearch(&wanted, first, matcher->patterns.count, sizeof wanted, compare_patterns);
    while (each && each > first && compare_patterns(each - 1, &wanted) == 0)
        each--;
    for (; each && each < end && compare_patterns(each, &wanted) == 0; each++) {
        each->is_found = true;
        matcher->found(matcher->context, each->index, matcher->name);
    }
}

static void try_globs(struct matcher *matcher, const char *spelling)
{
    for (size_t i = 0; i < matcher->patterns.count; i++) {
        const struct pattern *pattern = &matcher->patterns.items[i];
        if (fnmatch(pattern->text, spelling, 0) == 0)
            matcher->found(matcher->context, pattern->index, matcher->name);
    }
}

enum round { BY_NAME, BY_CXX_NAME, BY_GLOB };

/* Afterwards only the patterns that a later round may still find are left. */
static void search(struct matcher *matcher, enum round round)
{
    if (!matcher->patterns.count)
        return;
    AST_FOR_STATEMENTS (statement, &matcher->module->root) {
        if (!ast_is_one_of(statement, KIND_BIT(FUNCTION) | KIND_BIT(ALIAS)))
            continue;
        spelling_test *test = round == BY_GLOB ? try_globs : try_exactly;
        matcher->name = ast_text(ast_name_in(statement));
        if (round != BY_CXX_NAME)
            test(matcher, matcher->name);
        if (round != BY_NAME)
            try_demangled(matcher, test, round == BY_CXX_NAME);
    }
    size_t left = 0;
    for (size_t i = 0; i < matcher->patterns.count; i++) {
        struct pattern pattern = matcher->patterns.items[i];
        bool is_mangled = strncmp(pattern.text, "_Z", 2) == 0;
        if (!pattern.is_found && (pattern.is_glob || (round == BY_NAME && !is_mangled)))
            matcher->patterns.items[left++] = pattern;
    }
    matcher->patterns.count = left;
}

static void match(void *context)
{
    struct matcher *matcher = context;
    for (size_t i = 0; i < matcher->count; i++) {
        const char *text = without_spaces(matcher, stretch_of(matcher->texts[i]));
        /* The star in `f(float*)` is a pointer's. */
        bool is_glob = strcspn(text, "*?[") < strcspn(text, "(");
        VECTOR_PUSH(&matcher->scratch, &matcher->patterns,
                    (struct pattern){arena_copy_text(&matcher->scratch, text, strlen(text)), i,
                                     is_glob, false});
    }
    if (matcher->patterns.count)
        qsort(matcher->patterns.items, matcher->count, sizeof(struct pattern), compare_patterns);
    search(matcher, BY_NAME);
    search(matcher, BY_CXX_NAME);
    search(matcher, BY_GLOB);
}

ptxfe_status ptxfe_match_functions(const ptxfe_module *module, const char *const *patterns,
                                   size_t count, ptxfe_match_visitor *found, void *context)
{
    if (!module || !found)
        return PTXFE_BAD_ARGUMENT;
    struct matcher matcher = {
        .module = module, .texts = patterns, .count = count, .found = found, .context = context};
    bool is_done = arena_try(&matcher.scratch, NULL, match, &matcher);
    demangler_free(&matcher.demangler);
    arena_free(&matcher.scratch);
    return is_done ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}
