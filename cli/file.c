/* Reads a file, and takes each of its modules through the steps. */
#include "cli/file.h"

#include "cli/modes.h"
#include "cli/path.h"
#include "cli/rewrite.h"
#include "cli/selection.h"

#include <errno.h>

static ptxfe_status read_module(const struct job *job, ptxfe_module **module)
{
    ptxfe_parse_options options = {job->name, job->options->allows_unknown};
    size_t length = 0;
    const char *text = ptxfe_input_text(job->input, &length);
    if (!job->options->from_json || !length) /* the input knows if it was empty, or too large */
        return ptxfe_input_next(job->input, &options, module);
    return ptxfe_read_json(text, length, &options, module);
}

static bool has_next_module(const struct job *job)
{
    return !job->options->from_json && ptxfe_input_has_next(job->input);
}

/* Each module is cut down to the functions that it has, and one that has none is passed over. The
 * last one is not worked on if a name is still missing, so a lone module gives that error alone. */
static ptxfe_status process_selected(struct job *job, struct selection *selection,
                                     ptxfe_module *module)
{
    if (!selection_match(selection, module))
        return PTXFE_OUT_OF_MEMORY;
    if (!selection->here.count || (selection->missing_count && !has_next_module(job)))
        return PTXFE_OK;
    return process_module(job, module, selection->here);
}

static ptxfe_status process_modules(struct job *job, struct selection *selection)
{
    ptxfe_status worst = PTXFE_OK;
    bool have_all_parsed = true;
    do {
        ptxfe_module *module = NULL;
        ptxfe_status status = read_module(job, &module);
        have_all_parsed &= status == PTXFE_OK;
        if (status == PTXFE_OK && job->options->functions.count)
            status = process_selected(job, selection, module);
        else if (module)
            status = process_module(job, module, (struct names){0});
        int cause = errno;
        ptxfe_module_free(module);
        errno = cause;
        if (status != PTXFE_OK)
            worst = status;
    } while (worst <= PTXFE_INVALID && has_next_module(job));
    if (worst <= PTXFE_INVALID && have_all_parsed && selection->missing_count)
        return report_missing_functions(job, selection);
    return worst;
}

/* Tokens need no parse, so they can be seen when the parse is what fails. It runs only to explain
 * an invalid one. */
static ptxfe_status dump_source_tokens(struct job *job)
{
    size_t length = 0;
    const char *text = ptxfe_input_text(job->input, &length);
    ptxfe_status status = ptxfe_dump_tokens(text, length, job->out.write, job->out.context);
    if (status != PTXFE_INVALID)
        return status;
    status = PTXFE_OK;
    while (status <= PTXFE_INVALID && has_next_module(job)) {
        ptxfe_module *module = NULL;
        status = read_module(job, &module);
        if (module)
            status = ptxfe_report_module(&job->reporter, module);
        ptxfe_module_free(module);
    }
    return status == PTXFE_OK && job->reporter.error_count ? PTXFE_INVALID : status;
}

static bool changes_tokens(const struct options *options)
{
    return options->from_json || options->functions.count || options->strips_debug ||
           options->write_flags || options->check.target || options->check.ptx_version;
}

static ptxfe_status process_input(struct job *job)
{
    const struct options *options = job->options;
    ptxfe_input_kind kind = ptxfe_input_kind_of(job->input);
    if (kind == PTXFE_INPUT_JSON && !options->from_json)
        return ptxfe_report_error(&job->reporter, job->name,
                                  "this is a tree in JSON, not PTX; read it with --from-json");
    if (!spares_banners(job))
        return PTXFE_INVALID;
    if (options->mode == MODE_DUMP_TOKENS && !changes_tokens(options) &&
        kind != PTXFE_INPUT_FOREIGN)
        return dump_source_tokens(job);

    struct selection selection;
    ptxfe_status status = selection_start(&selection, options->functions)
                              ? process_modules(job, &selection)
                              : PTXFE_OUT_OF_MEMORY;
    int cause = errno;
    selection_free(&selection);
    errno = cause;
    return status;
}

static enum exit_status exit_status_of(const struct job *job, ptxfe_status status, const char *verb)
{
    if (status == PTXFE_OK || status == PTXFE_INVALID)
        return status == PTXFE_OK ? EXIT_FINE : EXIT_BAD_INPUT;
    if (status != PTXFE_IO_ERROR)
        complain_to(job->errors, "%s: %s", job->name, ptxfe_status_text(status));
    else if (errno == EISDIR)
        complain_to(job->errors, "%s is a directory; name the files in it, as in '%s/*.ptx'",
                    job->name, job->name);
    else
        complain_to(job->errors, "cannot %s %s: %s", verb, job->name, strerror(errno));
    return EXIT_TROUBLE;
}

static ptxfe_status read_input(struct job *job, const char *path)
{
    if (is_standard_input(path))
        return ptxfe_input_read(stdin, &job->input);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return PTXFE_IO_ERROR;
    ptxfe_status status = job->options->in_place ? read_for_rewrite(stream, &job->input)
                                                 : ptxfe_input_read(stream, &job->input);
    int cause = errno;
    fclose(stream);
    errno = cause;
    return status;
}

enum exit_status process_file(const struct options *options, const struct destination *destination,
                              const char *path, struct sink out, struct sink errors)
{
    struct job job = {.options = options,
                      .destination = destination,
                      .name = is_standard_input(path) ? "<stdin>" : path,
                      .out = out,
                      .errors = errors,
                      .reporter = {.options = options->report,
                                   .writer = errors.write,
                                   .context = errors.context,
                                   .limit_advice = "--max-errors=0 shows them all"}};
    if (options->in_place && !is_rewritable(&job))
        return EXIT_TROUBLE;
    enum exit_status result = exit_status_of(&job, read_input(&job, path), "read");
    if (result == EXIT_FINE)
        result = exit_status_of(&job, process_input(&job), "write the output for");
    ptxfe_input_free(job.input);
    return result;
}
