#include "cli/selection.h"

#include "cli/job.h"

#include <stdlib.h>
#include <string.h>

/* Finding the nearest names reads all of them, so it is done for only so many missing ones. */
enum { MAX_SUGGESTED = 20 };

bool selection_start(struct selection *selection, struct names wanted)
{
    *selection = (struct selection){
        .wanted = wanted, .lock = PTHREAD_MUTEX_INITIALIZER, .missing_count = wanted.count};
    if (!wanted.count)
        return true;
    selection->is_found = calloc(wanted.count, sizeof *selection->is_found);
    return selection->is_found;
}

static const char *function_name(const ptxfe_node *statement)
{
    ptxfe_kind kind = ptxfe_kind_of(statement);
    return kind == PTXFE_NODE_FUNCTION || kind == PTXFE_NODE_ALIAS ? ptxfe_name(statement) : NULL;
}

static bool add_name(struct names *names, size_t *capacity, const char *name)
{
    if (names->count == *capacity) {
        const char **larger = realloc(names->items, (2 * *capacity + 64) * sizeof *larger);
        if (!larger)
            return false;
        names->items = larger;
        *capacity = 2 * *capacity + 64;
    }
    names->items[names->count++] = name;
    return true;
}

static bool remember(struct selection *selection, const char *name)
{
    char *copy = strdup(name);
    if (copy && add_name(&selection->seen, &selection->seen_capacity, copy))
        return true;
    free(copy);
    return false;
}

struct matches {
    struct selection *selection;
    struct names *here;
    size_t capacity;
    bool has_memory;
};

static void take_match(void *context, size_t pattern, const char *name)
{
    struct matches *matches = context;
    struct selection *selection = matches->selection;
    struct names *here = matches->here;
    pthread_mutex_lock(&selection->lock);
    selection->missing_count -= !selection->is_found[pattern];
    selection->is_found[pattern] = true;
    pthread_mutex_unlock(&selection->lock);
    if (!here->count || here->items[here->count - 1] != name)
        matches->has_memory &= add_name(here, &matches->capacity, name);
}

bool selection_match(struct selection *selection, const ptxfe_module *module, struct names *here)
{
    *here = (struct names){0};
    struct matches matches = {selection, here, 0, true};
    struct names wanted = selection->wanted;
    bool has_memory = ptxfe_match_functions(module, wanted.items, wanted.count, take_match,
                                            &matches) == PTXFE_OK &&
                      matches.has_memory;
    pthread_mutex_lock(&selection->lock);
    const ptxfe_node *each = ptxfe_first(ptxfe_module_root(module));
    for (; each && has_memory && selection->missing_count; each = ptxfe_next(each))
        has_memory = !function_name(each) || remember(selection, function_name(each));
    pthread_mutex_unlock(&selection->lock);
    return has_memory;
}

static const char *describe_searched(const struct file *file)
{
    ptxfe_input_kind kind =
        file->options->module ? PTXFE_INPUT_MODULE : ptxfe_input_kind_of(file->input);
    return kind == PTXFE_INPUT_BINARY    ? "binary"
           : kind == PTXFE_INPUT_LISTING ? "listing"
                                         : "module";
}

static ptxfe_status report_missing(struct job *job, const struct selection *selection,
                                   const char *name, bool suggests)
{
    const char *nearest[PTXFE_MAX_NEAREST];
    struct names seen = selection->seen;
    size_t count = suggests ? ptxfe_nearest_names(name, seen.items, seen.count, nearest) : 0;
    char *message = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&message, &length);
    if (!text)
        return PTXFE_OUT_OF_MEMORY;
    fprintf(text, "the %s has no function '%.80s'%s", describe_searched(job->file), name,
            seen.count ? "" : "; it has no functions");
    for (size_t i = 0; i < count; i++)
        fprintf(text, "%s'%.4096s'", i ? ", " : "; the nearest: ", nearest[i]);
    ptxfe_status status = PTXFE_OUT_OF_MEMORY;
    if (fclose(text) == 0 && message)
        status = job_report_error(job, job->name, message);
    free(message);
    return status;
}

ptxfe_status report_missing_functions(struct job *job, struct selection *selection)
{
    struct names seen = selection->seen;
    if (seen.count) /* so that suggestions do not depend on which thread came first */
        qsort(seen.items, seen.count, sizeof *seen.items, compare_names);
    ptxfe_status status = PTXFE_INVALID;
    size_t reported = 0;
    for (size_t i = 0; i < selection->wanted.count && status == PTXFE_INVALID; i++)
        if (!selection->is_found[i])
            status = report_missing(job, selection, selection->wanted.items[i],
                                    reported++ < MAX_SUGGESTED);
    return status;
}

void selection_free(struct selection *selection)
{
    for (size_t i = 0; i < selection->seen.count; i++)
        free((char *)selection->seen.items[i]);
    free(selection->seen.items);
    free(selection->is_found);
}
