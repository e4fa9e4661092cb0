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
    selection->latest_holder = calloc(wanted.count, sizeof *selection->latest_holder);
    return selection->latest_holder;
}

static const char *function_name(const ptxfe_node *statement)
{
    ptxfe_kind kind = ptxfe_kind_of(statement);
    return kind == PTXFE_NODE_FUNCTION || kind == PTXFE_NODE_ALIAS ? ptxfe_name(statement) : NULL;
}

static void match(struct selection *selection, const char *name, struct names *here)
{
    struct names wanted = selection->wanted;
    const char **found = bsearch(&name, wanted.items, wanted.count, sizeof name, compare_names);
    size_t *holder = found ? &selection->latest_holder[found - wanted.items] : NULL;
    if (!holder || *holder == selection->module_count)
        return;
    selection->missing_count -= !*holder;
    *holder = selection->module_count;
    here->items[here->count++] = *found;
}

static bool remember(struct selection *selection, const char *name)
{
    struct names *seen = &selection->seen;
    if (seen->count == selection->seen_capacity) {
        size_t capacity = 2 * seen->count + 64;
        const char **larger = realloc(seen->items, capacity * sizeof *larger);
        if (!larger)
            return false;
        seen->items = larger;
        selection->seen_capacity = capacity;
    }
    seen->items[seen->count] = strdup(name);
    return seen->items[seen->count++];
}

static size_t count_functions(const ptxfe_node *root)
{
    size_t count = 0;
    for (const ptxfe_node *each = ptxfe_first(root); each; each = ptxfe_next(each))
        count += function_name(each) != NULL;
    return count;
}

bool selection_match(struct selection *selection, const ptxfe_module *module, struct names *here)
{
    const ptxfe_node *root = ptxfe_module_root(module);
    *here = (struct names){calloc(count_functions(root) + 1, sizeof *here->items), 0};
    bool has_memory = here->items;
    pthread_mutex_lock(&selection->lock);
    selection->module_count++;
    for (const ptxfe_node *each = ptxfe_first(root); each && has_memory; each = ptxfe_next(each)) {
        const char *name = function_name(each);
        if (!name)
            continue;
        match(selection, name, here);
        has_memory = !selection->missing_count || remember(selection, name);
    }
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
        if (!selection->latest_holder[i])
            status = report_missing(job, selection, selection->wanted.items[i],
                                    reported++ < MAX_SUGGESTED);
    return status;
}

void selection_free(struct selection *selection)
{
    for (size_t i = 0; i < selection->seen.count; i++)
        free((char *)selection->seen.items[i]);
    free(selection->seen.items);
    free(selection->latest_holder);
}
