#include "transform/nearest.h"

#include "bind/entity.h"
#include "support/suggest.h"

#include <ptxfe/analysis.h>

#include <stdlib.h>
#include <string.h>

/* Finding the nearest names reads all of them, so it is done for only so many unknown ones. */
enum { MAX_SUGGESTED = 20 };

enum { LONGEST_WORD = 64, MOST_TYPOS = 2 };

struct candidate {
    const char *name;
    size_t distance;
};

/* A mangled name holds each of its words behind its length, as in `_ZN2nn4gemmEv`. */
static size_t distance_to_words(const char *wanted, const char *mangled)
{
    size_t least = SIZE_MAX;
    for (const char *at = mangled; (at = strpbrk(at, "123456789"));) {
        char *start = NULL;
        size_t length = strtoul(at, &start, 10);
        length = strnlen(start, length);
        at = start + length;
        char word[LONGEST_WORD + 1] = "";
        if (length > LONGEST_WORD || length + MOST_TYPOS < strlen(wanted) ||
            length > strlen(wanted) + MOST_TYPOS)
            continue;
        size_t distance = edit_distance(wanted, memcpy(word, start, length));
        if (distance <= MOST_TYPOS && distance < least)
            least = distance;
    }
    return least;
}

/* A name that holds the wanted one is nearest of all: that is how C++ mangles `saxpy`. */
static size_t distance_between(const char *wanted, const char *name)
{
    if (strstr(name, wanted))
        return 0;
    size_t whole = edit_distance(wanted, name);
    size_t of_word = strncmp(name, "_Z", 2) == 0 ? distance_to_words(wanted, name) : SIZE_MAX;
    return of_word < whole ? of_word : whole;
}

/* Keeps the list sorted, and returns its new length. It has room for one too many. */
static size_t offer(struct candidate *nearest, size_t count, struct candidate candidate)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(nearest[i].name, candidate.name) == 0)
            return count;
    size_t at = count;
    for (; at && nearest[at - 1].distance > candidate.distance; at--)
        nearest[at] = nearest[at - 1];
    nearest[at] = candidate;
    return count + (count < PTXFE_MAX_NEAREST);
}

size_t ptxfe_nearest_names(const char *wanted, const char *const *names, size_t count,
                           const char **nearest)
{
    struct candidate best[PTXFE_MAX_NEAREST + 1];
    size_t best_count = 0;
    for (size_t i = 0; i < count; i++)
        best_count = offer(best, best_count,
                           (struct candidate){names[i], distance_between(wanted, names[i])});
    size_t kept = 0; /* those far behind the best would only distract */
    for (; kept < best_count && best[kept].distance <= 2 * best[0].distance + 1; kept++)
        nearest[kept] = best[kept].name;
    return kept;
}

/* Names are given whole, to be copied. */
static const char *suggest(const ptxfe_module *module, struct arena *scratch, const char *name)
{
    VECTOR(const char *) names = {0};
    AST_FOR_STATEMENTS (statement, &module->root)
        if (statement->kind == PTXFE_NODE_FUNCTION)
            VECTOR_PUSH(scratch, &names, ast_text(ast_name_in(statement)));
    const char *nearest[PTXFE_MAX_NEAREST];
    size_t count = ptxfe_nearest_names(name, names.items, names.count, nearest);
    const char *list = count == 0 ? "; it has no functions" : "; the nearest: ";
    for (size_t i = 0; i < count; i++)
        list = arena_format(scratch, "%s%s'%.4096s'", list, i ? ", " : "", nearest[i]);
    return list;
}

void report_unknown_function(ptxfe_module *module, struct arena *scratch, const char *name,
                             size_t earlier)
{
    report_error(&module->diagnostics, CODE_UNKNOWN_FUNCTION, NO_SPAN,
                 "the module has no function '%.80s'%s", name,
                 earlier < MAX_SUGGESTED ? suggest(module, scratch, name) : "");

    /* It goes before the check's errors, of which a report shows only so many. */
    struct diagnostic *rest = module->diagnostics.list.items + earlier;
    size_t last = module->diagnostics.list.count - earlier - 1;
    struct diagnostic error = rest[last];
    memmove(rest + 1, rest, last * sizeof *rest);
    rest[0] = error;
}
