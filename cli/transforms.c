#include "cli/transforms.h"

#include "cli/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct modules {
    ptxfe_module **items;
    size_t count;
};

static ptxfe_status report_failure(struct job *job, const ptxfe_module *module, ptxfe_status status)
{
    if (status != PTXFE_INVALID)
        return status;
    job->file->has_syntax_error = true; /* so no --function is said to be missing */
    return ptxfe_error_count(module) ? job_report_module(job, module)
                                     : job_report_error(job, job->name, ptxfe_edit_error(module));
}

/* An input that is refused has no module, but reading one gives the reason. */
static ptxfe_status add_modules(struct job *job, ptxfe_input *input, const char *name,
                                struct modules *all)
{
    size_t count =
        job->options->from_json || ptxfe_input_error(input) ? 1 : ptxfe_input_count(input);
    ptxfe_module **items = realloc(all->items, (all->count + count) * sizeof(ptxfe_module *));
    if (!items)
        return PTXFE_OUT_OF_MEMORY;
    all->items = items;
    ptxfe_status status = PTXFE_OK;
    for (size_t i = 0; i < count && status == PTXFE_OK; i++) {
        ptxfe_module *module = NULL;
        status = job_read_module(job, input, name, &module);
        if (module)
            items[all->count++] = module;
        status = report_failure(job, module, status);
    }
    return status;
}

static ptxfe_status add_file(struct job *job, const char *path, struct modules *all)
{
    ptxfe_input *input = NULL;
    bool is_piped = is_standard_input(path);
    ptxfe_status status =
        is_piped ? ptxfe_input_read(stdin, &input) : ptxfe_input_open(path, &input);
    if (status == PTXFE_IO_ERROR && job_is_first_in_trouble(job))
        complain_to(job->errors, "cannot read %s: %s", path, strerror(errno));
    if (status == PTXFE_OK)
        status = add_modules(job, input, is_piped ? "<stdin>" : path, all);
    ptxfe_input_free(input);
    return status;
}

ptxfe_status link_files(struct job *job, ptxfe_module **linked)
{
    struct modules all = {0};
    ptxfe_status status = add_modules(job, job->input, job->name, &all);
    for (size_t i = 1; i < job->options->file_count && status == PTXFE_OK; i++)
        status = add_file(job, job->options->files[i], &all);
    if (status == PTXFE_OK && all.count) {
        status =
            ptxfe_link(all.items[0], (const ptxfe_module *const *)all.items + 1, all.count - 1);
        status = report_failure(job, all.items[0], status);
    }
    *linked = status == PTXFE_OK && all.count ? all.items[0] : NULL;
    for (size_t i = *linked != NULL; i < all.count; i++)
        ptxfe_module_free(all.items[i]);
    free(all.items);
    return status;
}

/* Of the several modules of a file, each inlines those of the functions that it has. */
static ptxfe_status inline_calls(const struct job *job, ptxfe_module *module)
{
    const struct options *options = job->options;
    const char **names = calloc(options->inlined.count + 1, sizeof(char *));
    struct names kept = {0};
    if (!names ||
        (options->functions.count && !selection_match(&job->file->selection, module, &kept))) {
        free(kept.items);
        free(names);
        return PTXFE_OUT_OF_MEMORY;
    }
    ptxfe_inline_options choice = {names, 0, kept.items, kept.count};
    for (size_t i = 0; i < options->inlined.count; i++)
        if (job->file->module_count == 1 || ptxfe_find_function(module, options->inlined.items[i]))
            names[choice.name_count++] = options->inlined.items[i];
    ptxfe_status status = choice.name_count ? ptxfe_inline(module, &choice) : PTXFE_OK;
    choice.name_count = 0;
    if (status == PTXFE_OK && options->inlines_all)
        status = ptxfe_inline(module, &choice);
    free(kept.items);
    free(names);
    return status;
}

ptxfe_status inline_and_renumber(struct job *job, ptxfe_module *module)
{
    const struct options *options = job->options;
    ptxfe_status status = PTXFE_OK;
    if (options->inlines_all || options->inlined.count)
        status = inline_calls(job, module);
    if (status == PTXFE_OK && options->renumbers)
        status = ptxfe_renumber(module);
    return report_failure(job, module, status);
}
