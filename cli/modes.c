#include "cli/modes.h"

#include "cli/comparison.h"
#include "cli/header.h"
#include "cli/path.h"
#include "cli/rewrite.h"

#include <stdlib.h>
#include <string.h>

static ptxfe_status show_source(const struct job *job, ptxfe_module *module)
{
    char *directory = path_beside(job->name, ".");
    ptxfe_status status =
        directory ? ptxfe_add_source_comments(module, directory) : PTXFE_OUT_OF_MEMORY;
    free(directory);
    return status;
}

/* Applies --function, --source and --strip-debug. */
static ptxfe_status trim(const struct job *job, ptxfe_module *module, struct names functions)
{
    ptxfe_status status = PTXFE_OK;
    if (functions.count)
        status = ptxfe_keep_functions(module, functions.items, functions.count);
    if (status == PTXFE_OK && job->options->shows_source)
        status = show_source(job, module);
    if (status == PTXFE_OK && job->options->strips_debug)
        status = ptxfe_strip_debug(module);
    return status;
}

/* The tokens of a module that has been changed or read from JSON are those of its printed text. */
static ptxfe_status dump_printed_tokens(const struct job *job, const ptxfe_node *root)
{
    char *text = ptxfe_to_string(root, job->options->write_flags);
    if (!text)
        return PTXFE_OUT_OF_MEMORY;
    ptxfe_status status = ptxfe_dump_tokens(text, strlen(text), job->out.write, job->out.context);
    free(text);
    return status;
}

static ptxfe_status print(struct job *job, const ptxfe_node *root)
{
    if (job->options->in_place || job->options->verify)
        return tidy(job, root);
    if (job->file->modules_printed++ && job->destination->is_file)
        return PTXFE_INVALID; /* closing the file says why */
    return ptxfe_print(root, job->options->write_flags, job->out.write, job->out.context);
}

static ptxfe_status summarize(const struct job *job, ptxfe_module *module)
{
    ptxfe_requirements needs;
    ptxfe_status status = ptxfe_check_requirements(module, &job->options->check, &needs);
    if (status != PTXFE_OK && status != PTXFE_INVALID)
        return status;
    return ptxfe_write_summary(module, &needs, job->options->summary_as_json, job->out.write,
                               job->out.context);
}

static ptxfe_status show(struct job *job, ptxfe_module *module)
{
    const struct options *options = job->options;
    const ptxfe_node *root = ptxfe_module_root(module);
    switch (options->mode) {
    case MODE_DUMP_TOKENS:
        return dump_printed_tokens(job, root);
    case MODE_DUMP_AST:
        return ptxfe_dump(module, root, options->dump_style, options->write_flags, job->out.write,
                          job->out.context);
    case MODE_PRINT:
        return print(job, root);
    case MODE_JSON:
        return ptxfe_write_json(root, options->write_flags, job->out.write, job->out.context);
    case MODE_SUMMARY:
        return summarize(job, module);
    case MODE_DIFF:
        return add_to_comparison(job, module);
    case MODE_DUMP_CFG:
        return ptxfe_write_cfg(module, job->out.write, job->out.context);
    default:
        return PTXFE_OK;
    }
}

/* The header stays as it is, so that a diagnostic can point to it. */
static ptxfe_status check(struct job *job, ptxfe_module *module, struct names functions)
{
    ptxfe_status status = ptxfe_error_count(module) ? PTXFE_OK : trim(job, module, functions);
    if (status != PTXFE_OK)
        return status;
    status = job->options->mode == MODE_LINT ? ptxfe_lint(module, &job->options->check)
                                             : ptxfe_check(module, &job->options->check);
    return status <= PTXFE_INVALID ? job_report_module(job, module) : status;
}

ptxfe_status process_module(struct job *job, ptxfe_module *module, struct names functions)
{
    struct names architectures = job->options->architectures; /* the options are known to be good */
    ptxfe_set_architectures(module, architectures.items, architectures.count);
    if (job->options->mode == MODE_CHECK || job->options->mode == MODE_LINT)
        return check(job, module, functions);
    ptxfe_status status = job_report_module(job, module);
    if (status == PTXFE_OK)
        status = trim(job, module, functions);
    if (status == PTXFE_OK)
        status = override_header(job, module);
    return status == PTXFE_OK ? show(job, module) : status;
}
