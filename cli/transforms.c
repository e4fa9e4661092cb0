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

/* As for ptxfe_match_functions, the star in `f(float*)` is a pointer's. */
static bool has_wildcard(struct names patterns)
{
    for (size_t i = 0; i < patterns.count; i++)
        if (strcspn(patterns.items[i], "*?[") < strcspn(patterns.items[i], "("))
            return true;
    return false;
}

/* A glob also matches kernels, and a function may have its body in another module of the file. */
static ptxfe_status keep_inlinable(ptxfe_module *module, struct names *names)
{
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        ptxfe_symbol *symbol = NULL;
        if (ptxfe_lookup(module, ptxfe_module_root(module), names->items[i], &symbol) ==
            PTXFE_OUT_OF_MEMORY)
            return PTXFE_OUT_OF_MEMORY;
        const ptxfe_node *function = ptxfe_symbol_info_of(symbol).declaration;
        if (!ptxfe_is_kernel(function) && ptxfe_child(function, PTXFE_FIELD_BODY))
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
    return PTXFE_OK;
}

static ptxfe_status inline_calls(const struct job *job, ptxfe_module *module, struct names named,
                                 struct names kept)
{
    bool is_strict = job->file->module_count == 1 && !has_wildcard(job->options->inlined);
    ptxfe_status status = is_strict ? PTXFE_OK : keep_inlinable(module, &named);
    ptxfe_inline_options choice = {named.items, named.count, kept.items, kept.count};
    if (status == PTXFE_OK && named.count)
        status = ptxfe_inline(module, &choice);
    choice.name_count = 0;
    return status == PTXFE_OK && job->options->inlines_all ? ptxfe_inline(module, &choice) : status;
}

static ptxfe_status choose_and_inline(struct job *job, ptxfe_module *module)
{
    struct file *file = job->file;
    struct names named = {0};
    struct names kept = {0};
    ptxfe_status status = PTXFE_OUT_OF_MEMORY;
    if (selection_match(&file->inlined, module, &named) &&
        selection_match(&file->selection, module, &kept))
        status = file->module_count == 1 && file->inlined.missing_count
                     ? PTXFE_INVALID /* closing the file says why */
                     : report_failure(job, module, inline_calls(job, module, named, kept));
    free(named.items);
    free(kept.items);
    return status;
}

ptxfe_status inline_and_renumber(struct job *job, ptxfe_module *module)
{
    const struct options *options = job->options;
    ptxfe_status status = PTXFE_OK;
    if (options->inlines_all || options->inlined.count)
        status = choose_and_inline(job, module);
    if (status == PTXFE_OK && options->renumbers)
        status = report_failure(job, module, ptxfe_renumber(module));
    return status;
}
