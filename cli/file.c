#include "cli/file.h"

#include "cli/message.h"
#include "cli/replacement.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct job {
    const struct options *options;
    const char *name;
    FILE *out, *errors;
    ptxfe_input *input;
    bool *was_found; /* for each --function: whether an earlier module of this file had it */
};

static ptxfe_status report(const struct job *job, const ptxfe_module *module)
{
    return ptxfe_report(module, &job->options->report, ptxfe_write_to_stream, job->errors);
}

/* Binds the names. Only --check minds what else the checker finds. */
static ptxfe_status bind_names(const struct job *job, ptxfe_module *module)
{
    ptxfe_status status = ptxfe_check(module, &job->options->check);
    return status == PTXFE_INVALID ? PTXFE_OK : status;
}

/* Applies --function and --strip-debug. */
static ptxfe_status trim(const struct job *job, ptxfe_module *module)
{
    const struct options *options = job->options;
    ptxfe_status status = PTXFE_OK;
    if (options->function_count)
        status = bind_names(job, module);
    if (status == PTXFE_OK && options->function_count)
        status = ptxfe_keep_functions(module, options->functions, options->function_count);
    if (status == PTXFE_INVALID)
        report(job, module);
    if (status == PTXFE_OK && options->strips_debug)
        status = ptxfe_strip_debug(module);
    return status;
}

/* The tokens of a module that has been trimmed or read from JSON are those of its printed text. */
static ptxfe_status dump_printed_tokens(const struct job *job, const ptxfe_node *root)
{
    char *text = ptxfe_to_string(root, job->options->write_flags);
    if (!text)
        return PTXFE_OUT_OF_MEMORY;
    ptxfe_status status = ptxfe_dump_tokens(text, strlen(text), ptxfe_write_to_stream, job->out);
    free(text);
    return status;
}

static bool holds_text(const ptxfe_input *input, const char *text)
{
    size_t length = 0;
    const char *old = ptxfe_input_text(input, &length);
    size_t same = strlen(text);
    return length == same + 1 && memcmp(old, text, same) == 0 && old[same] == '\n';
}

static ptxfe_status rewrite(const struct job *job, const char *text)
{
    struct replacement replacement;
    if (!replacement_open(&replacement, job->name))
        return PTXFE_IO_ERROR;
    fputs(text, replacement.stream);
    fputc('\n', replacement.stream);
    return replacement_commit(&replacement) ? PTXFE_OK : PTXFE_IO_ERROR;
}

/* For -i and --verify. */
static ptxfe_status tidy(const struct job *job, const ptxfe_node *root)
{
    char *text = ptxfe_to_string(root, job->options->write_flags);
    if (!text)
        return PTXFE_OUT_OF_MEMORY;
    ptxfe_status status = PTXFE_OK;
    if (!holds_text(job->input, text))
        status = job->options->in_place ? rewrite(job, text) : PTXFE_INVALID;
    if (status == PTXFE_INVALID)
        fprintf(job->out, "%s\n", job->name);
    int cause = errno;
    free(text);
    errno = cause;
    return status;
}

static ptxfe_status analyse(const struct job *job, ptxfe_module *module)
{
    ptxfe_requirements needs;
    ptxfe_status status = ptxfe_check_requirements(module, &job->options->check, &needs);
    if (status != PTXFE_OK && status != PTXFE_INVALID)
        return status;
    if (job->options->mode == MODE_DUMP_CFG)
        return ptxfe_write_cfg(module, ptxfe_write_to_stream, job->out);
    return ptxfe_write_summary(module, &needs, job->options->summary_as_json, ptxfe_write_to_stream,
                               job->out);
}

static ptxfe_status run_mode(const struct job *job, ptxfe_module *module)
{
    const struct options *options = job->options;
    const ptxfe_node *root = ptxfe_module_root(module);
    switch (options->mode) {
    case MODE_DUMP_TOKENS:
        return dump_printed_tokens(job, root);
    case MODE_DUMP_AST:
        return ptxfe_dump(module, root, options->dump_style, options->write_flags,
                          ptxfe_write_to_stream, job->out);
    case MODE_PRINT:
        if (options->in_place || options->verify)
            return tidy(job, root);
        return ptxfe_print(root, options->write_flags, ptxfe_write_to_stream, job->out);
    case MODE_JSON:
        return ptxfe_write_json(root, options->write_flags, ptxfe_write_to_stream, job->out);
    case MODE_SUMMARY:
    case MODE_DUMP_CFG:
        return analyse(job, module);
    default:
        return PTXFE_OK;
    }
}

static ptxfe_status check(const struct job *job, ptxfe_module *module, bool has_parsed)
{
    ptxfe_status status = has_parsed ? trim(job, module) : PTXFE_OK;
    if (status == PTXFE_OK)
        status = bind_names(job, module);
    return status == PTXFE_OK ? report(job, module) : status;
}

static ptxfe_status process_module(const struct job *job, ptxfe_module *module, bool has_parsed)
{
    if (job->options->mode == MODE_CHECK)
        return check(job, module, has_parsed);
    ptxfe_status status = report(job, module);
    if (status == PTXFE_OK)
        status = trim(job, module);
    return status == PTXFE_OK ? run_mode(job, module) : status;
}

/* A function is in only some modules of a listing, so each module is cut down to the names that it
 * has, or passed over. The last one is also given any name that none had, to report it. */
static ptxfe_status process_listed_module(const struct job *job, ptxfe_module *module)
{
    struct options own = *job->options;
    own.functions = calloc(own.function_count, sizeof *own.functions);
    if (!own.functions)
        return PTXFE_OUT_OF_MEMORY;
    own.function_count = 0;
    for (size_t i = 0; i < job->options->function_count; i++) {
        bool is_here = ptxfe_find_function(module, job->options->functions[i]);
        job->was_found[i] |= is_here;
        if (is_here || (!job->was_found[i] && !ptxfe_input_has_next(job->input)))
            own.functions[own.function_count++] = job->options->functions[i];
    }
    struct job narrowed = *job;
    narrowed.options = &own;
    ptxfe_status status = own.function_count ? process_module(&narrowed, module, true) : PTXFE_OK;
    free(own.functions);
    return status;
}

static ptxfe_status read_module(const struct job *job, ptxfe_module **module)
{
    ptxfe_parse_options options = {job->name, job->options->allows_unknown};
    if (!job->options->from_json)
        return ptxfe_input_next(job->input, &options, module);
    size_t length = 0;
    const char *text = ptxfe_input_text(job->input, &length);
    return ptxfe_read_json(text, length, &options, module);
}

static ptxfe_status process_modules(const struct job *job, bool only_reports)
{
    ptxfe_status worst = PTXFE_OK;
    do {
        ptxfe_module *module = NULL;
        ptxfe_status status = read_module(job, &module);
        if (module && only_reports)
            status = report(job, module);
        else if (status == PTXFE_OK && job->was_found)
            status = process_listed_module(job, module);
        else if (module)
            status = process_module(job, module, status == PTXFE_OK);
        int cause = errno;
        ptxfe_module_free(module);
        errno = cause;
        if (status != PTXFE_OK)
            worst = status;
    } while (worst <= PTXFE_INVALID && !job->options->from_json &&
             ptxfe_input_has_next(job->input));
    return worst;
}

/* Tokens need no parse, so they can be seen when the parse is what fails. */
static ptxfe_status dump_source_tokens(const struct job *job)
{
    size_t length = 0;
    const char *text = ptxfe_input_text(job->input, &length);
    ptxfe_status status = ptxfe_dump_tokens(text, length, ptxfe_write_to_stream, job->out);
    return status == PTXFE_INVALID ? process_modules(job, true) : status;
}

static ptxfe_status process_input(const struct job *job)
{
    const struct options *options = job->options;
    ptxfe_input_kind kind = ptxfe_input_kind_of(job->input);
    if ((options->in_place || options->verify) && kind == PTXFE_INPUT_LISTING) {
        complain(
            job->errors,
            "%s is a cuobjdump listing, and a rewrite would drop its banners; use -o, or split "
            "it with 'cuobjdump -xptx all'",
            job->name);
        return PTXFE_INVALID;
    }
    bool is_as_written = !options->from_json && !options->function_count &&
                         !options->strips_debug && !options->write_flags;
    if (options->mode == MODE_DUMP_TOKENS && is_as_written && kind != PTXFE_INPUT_FOREIGN)
        return dump_source_tokens(job);
    if (kind != PTXFE_INPUT_LISTING || !options->function_count)
        return process_modules(job, false);

    struct job search = *job;
    search.was_found = calloc(options->function_count, sizeof *search.was_found);
    ptxfe_status status = search.was_found ? process_modules(&search, false) : PTXFE_OUT_OF_MEMORY;
    free(search.was_found);
    return status;
}

static enum exit_status exit_status_of(const struct job *job, ptxfe_status status, const char *verb)
{
    if (status == PTXFE_OK || status == PTXFE_INVALID)
        return status == PTXFE_OK ? EXIT_FINE : EXIT_BAD_INPUT;
    if (status != PTXFE_IO_ERROR)
        complain(job->errors, "%s: %s", job->name, ptxfe_status_text(status));
    else if (errno == EISDIR)
        complain(job->errors, "%s is a directory; name the files in it, as in '%s/*.ptx'",
                 job->name, job->name);
    else
        complain(job->errors, "cannot %s %s: %s", verb, job->name, strerror(errno));
    return EXIT_TROUBLE;
}

enum exit_status process_file(const struct options *options, const char *path, FILE *out,
                              FILE *errors)
{
    bool is_standard_input = strcmp(path, "-") == 0;
    struct job job = {options, is_standard_input ? "<stdin>" : path, out, errors, NULL, NULL};
    FILE *stream = is_standard_input ? stdin : fopen(path, "rb");
    ptxfe_status status = stream ? ptxfe_input_read(stream, &job.input) : PTXFE_IO_ERROR;
    enum exit_status result = exit_status_of(&job, status, "read");
    if (stream && !is_standard_input)
        fclose(stream);
    if (result == EXIT_FINE)
        result = exit_status_of(&job, process_input(&job), "write the output for");
    ptxfe_input_free(job.input);
    return result;
}
