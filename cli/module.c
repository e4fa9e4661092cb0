#include "cli/module.h"

#include "cli/comparison.h"
#include "cli/inventory.h"
#include "cli/modes.h"
#include "cli/stream.h"
#include "cli/transforms.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The module is cut down to the functions that it has, or passed over if it has none. A lone one
 * that lacks a name is passed over too, so that it gives that error alone. */
static ptxfe_status process_selected(struct job *job, ptxfe_module *module)
{
    struct file *file = job->file;
    struct selection *selection =
        file->comparison ? &file->comparison->selection : &file->selection;
    struct names here;
    ptxfe_status status =
        selection_match(selection, module, &here) ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
    if (status == PTXFE_OK && here.count &&
        (file->comparison || file->module_count > 1 || !selection->missing_count))
        status = process_module(job, module, here);
    int cause = errno;
    free(here.items);
    errno = cause;
    return status;
}

static ptxfe_status stream_and_report(struct job *job)
{
    ptxfe_module *faulty = NULL;
    ptxfe_status status = stream_module(job, &faulty);
    /* A summary counts the check's errors, and does not report them. */
    bool is_silent = job->options->mode == MODE_SUMMARY && status == PTXFE_OK;
    if (faulty && status <= PTXFE_INVALID && !is_silent) {
        if (job->options->mode != MODE_LINT) /* that pass has been given them */
            job_choose_warnings(job, faulty);
        status = job->options->mode == MODE_CHECK ? process_module(job, faulty, (struct names){0})
                                                  : job_report_module(job, faulty);
    }
    int cause = errno;
    ptxfe_module_free(faulty);
    errno = cause;
    return status;
}

static ptxfe_status parse_and_process(struct job *job)
{
    if (can_stream(job))
        return stream_and_report(job);
    ptxfe_module *module = NULL;
    ptxfe_status status = job->options->links
                              ? link_files(job, &module)
                              : job_read_module(job, job->input, job->name, &module);
    if (status == PTXFE_OK && (status = inline_and_renumber(job, module)) != PTXFE_OK) {
        ptxfe_module_free(module);
        return status;
    }
    if (status != PTXFE_OK)
        job->file->has_syntax_error = true;
    if (status == PTXFE_OK && job->options->functions.count)
        status = process_selected(job, module);
    else if (module)
        status = process_module(job, module, (struct names){0});
    int cause = errno;
    ptxfe_module_free(module);
    errno = cause;
    return status;
}

/* For the modes that need no parse. It runs only to explain a text that looks wrong. */
static ptxfe_status report_syntax_errors(struct job *job)
{
    ptxfe_status worst = PTXFE_OK;
    while (worst <= PTXFE_INVALID && ptxfe_input_has_next(job->input)) {
        ptxfe_module *module = NULL;
        ptxfe_status status = job_read_module(job, job->input, job->name, &module);
        if (module)
            status = job_report_module(job, module);
        ptxfe_module_free(module);
        if (status != PTXFE_OK)
            worst = status;
    }
    return worst;
}

bool dumps_source_tokens(const struct options *options)
{
    return options->mode == MODE_DUMP_TOKENS && !changes_tokens(options);
}

/* Blank lines stand in for those above a module of a listing, so that its tokens keep theirs. */
static ptxfe_status dump_from_line(const struct job *job, uint32_t line, const char *text,
                                   size_t length)
{
    if (line == 1)
        return ptxfe_dump_tokens(text, length, job->out.write, job->out.context);
    size_t above = line - 1;
    char *lowered = malloc(above + length);
    if (!lowered)
        return PTXFE_OUT_OF_MEMORY;
    memset(lowered, memchr(text, '\n', length) ? '\n' : '\r', above);
    memcpy(lowered + above, text, length);
    ptxfe_status status = dump_from_line(job, 1, lowered, above + length);
    int cause = errno;
    free(lowered);
    errno = cause;
    return status;
}

/* Tokens need no parse, so they can be seen when the parse is what fails. */
static ptxfe_status dump_source_tokens(struct job *job)
{
    size_t length = 0;
    const char *text = ptxfe_input_text(job->input, &length);
    uint32_t line = job->file->is_taken_apart ? ptxfe_input_entry_at(job->input, 0)->first_line : 1;
    ptxfe_status status = dump_from_line(job, line, text, length);
    return status == PTXFE_INVALID ? report_syntax_errors(job) : status;
}

/* A file that has no .version may be no PTX at all. */
static ptxfe_status take_inventory(struct job *job)
{
    struct module_header header;
    if (!read_module_header(job, &header))
        return PTXFE_OUT_OF_MEMORY;
    if (!*header.version && !job->file->is_taken_apart) {
        ptxfe_module *module = NULL;
        ptxfe_parse_options options = {job->name, true};
        ptxfe_status status = ptxfe_input_parse(job->input, 0, &options, &module);
        if (status == PTXFE_INVALID)
            status = job_report_module(job, module);
        ptxfe_module_free(module);
        if (status != PTXFE_OK)
            return status;
    }
    return job->options->mode == MODE_LIST ? list_module(job, &header)
                                           : extract_module(job, &header);
}

ptxfe_status process_text(struct job *job)
{
    const struct options *options = job->options;
    if (options->mode == MODE_DIFF && strcmp(job->name, "/dev/null") == 0)
        return PTXFE_OK;               /* git gives it for the side that lacks a file */
    if (ptxfe_input_error(job->input)) /* the parse gives it, with the module's name */
        return parse_and_process(job);
    if (options->mode == MODE_LIST || options->mode == MODE_EXTRACT)
        return take_inventory(job);
    return dumps_source_tokens(options) ? dump_source_tokens(job) : parse_and_process(job);
}
