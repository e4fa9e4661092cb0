#include "analysis/nearest.h"

#include "analysis/tree.h"
#include "support/suggest.h"

#include <string.h>

enum { MAX_NEAREST = 5 };

struct candidate {
    const ptxfe_node *name;
    size_t distance;
};

/* A name that holds the wanted one is nearest of all: that is how C++ mangles `saxpy`. */
static size_t distance_between(const char *wanted, const char *name)
{
    return strstr(name, wanted) ? 0 : edit_distance(wanted, name);
}

/* Keeps the list sorted, and returns its new length. It has room for one too many. */
static size_t offer(struct candidate *nearest, size_t count, struct candidate candidate)
{
    for (size_t i = 0; i < count; i++)
        if (ast_atom(nearest[i].name) == ast_atom(candidate.name))
            return count;
    size_t at = count;
    for (; at && nearest[at - 1].distance > candidate.distance; at--)
        nearest[at] = nearest[at - 1];
    nearest[at] = candidate;
    return count + (count < MAX_NEAREST);
}

void report_unknown_function(ptxfe_module *module, struct arena *scratch, const char *name)
{
    struct candidate nearest[MAX_NEAREST + 1];
    size_t count = 0;
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (statement->kind != PTXFE_NODE_FUNCTION)
            continue;
        const ptxfe_node *own = declared_name(statement);
        count =
            offer(nearest, count, (struct candidate){own, distance_between(name, ast_text(own))});
    }
    /* Names are given whole, to be copied. Those far behind the best would only distract. */
    const char *list = count == 0 ? "; it has no functions" : "; the nearest: ";
    for (size_t i = 0; i < count && nearest[i].distance <= 2 * nearest[0].distance + 1; i++)
        list =
            arena_format(scratch, "%s%s'%.4096s'", list, i ? ", " : "", ast_text(nearest[i].name));
    report_error(&module->diagnostics, NO_SPAN, "the module has no function '%.80s'%s", name, list);

    /* It goes first, or the check's errors in a rough module could push it past the report's limit.
     */
    struct diagnostic *all = module->diagnostics.list.items;
    size_t last = module->diagnostics.list.count - 1;
    struct diagnostic error = all[last];
    memmove(all + 1, all, last * sizeof *all);
    all[0] = error;
}
