#include "cli/file.h"

#include "cli/module.h"
#include "cli/path.h"
#include "cli/rewrite.h"

#include <errno.h>
#include <stdlib.h>

/* A binary on a pipe goes through a temporary file, and the fault may lie with that. */
static void explain_failed_copy(struct job *job, FILE *stream)
{
    int cause = errno;
    struct stat facts;
    bool is_file = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    if (!is_file && !ferror(stream) && job_is_first_in_trouble(job))
        complain_to(job->errors, "cannot copy %s to a temporary file: %s; set TMPDIR", job->name,
                    strerror(cause));
    errno = cause;
}

static ptxfe_status read_input(struct job *job, const char *path)
{
    ptxfe_input **input = &job->file->input;
    if (!is_standard_input(path) && !is_stream(path) && !job->options->in_place)
        return ptxfe_input_open(path, input); /* a thin archive needs its path */
    FILE *stream = is_standard_input(path) ? stdin : fopen(path, "rb");
    if (!stream)
        return PTXFE_IO_ERROR;
    ptxfe_status status =
        job->options->in_place ? read_for_rewrite(stream, input) : ptxfe_input_read(stream, input);
    if (status == PTXFE_IO_ERROR)
        explain_failed_copy(job, stream);
    int cause = errno;
    if (stream != stdin)
        fclose(stream);
    errno = cause;
    return status;
}

static ptxfe_status refuse_wrong_format(struct job *job)
{
    ptxfe_input_kind kind = ptxfe_input_kind_of(job->file->input);
    if (kind == PTXFE_INPUT_JSON && !job->options->from_json)
        return job_report_error(job, job->name,
                                "this is a tree in JSON, not PTX; read it with --from-json");
    if (kind == PTXFE_INPUT_BINARY && job->options->from_json)
        return job_report_error(job, job->name,
                                "this is a binary, not JSON; leave out --from-json");
    return spares_container(job) ? PTXFE_OK : PTXFE_INVALID;
}

static ptxfe_status refuse_several_modules(const struct job *job)
{
    complain_to(job->errors,
                "a PTX file holds one module, but %s gives several; pick one with %s--module, or "
                "write them all with --extract=DIR",
                job->name, job->options->functions.count ? "" : "--function or ");
    return PTXFE_INVALID;
}

static bool is_taken_apart(const struct file *file)
{
    const struct options *options = file->options;
    if (options->links) /* the first file's one job reads them all */
        return false;
    if (ptxfe_input_kind_of(file->input) != PTXFE_INPUT_LISTING)
        return ptxfe_input_kind_of(file->input) == PTXFE_INPUT_BINARY;
    bool dumps_banners_too = dumps_source_tokens(options) && !options->module;
    return !options->from_json && !dumps_banners_too;
}

static ptxfe_status choose_modules(struct job *job)
{
    struct file *file = job->file;
    const struct options *options = job->options;
    file->is_taken_apart = is_taken_apart(file);
    size_t count = file->is_taken_apart ? ptxfe_input_count(file->input) : 1;
    if (options->module > count && ptxfe_input_kind_of(file->input) != PTXFE_INPUT_FOREIGN) {
        char message[120];
        snprintf(message, sizeof message,
                 "there is no module %zu: the file has %zu, as --list shows", options->module,
                 count);
        return job_report_error(job, job->name, message);
    }
    file->first_module = options->module ? options->module - 1 : 0;
    file->module_count = options->module ? 1 : count;
    bool prints_all_to_file =
        options->mode == MODE_PRINT && job->destination->is_file && !options->functions.count;
    return prints_all_to_file && file->module_count > 1 ? refuse_several_modules(job) : PTXFE_OK;
}

static ptxfe_status prepare_jobs(struct file *file)
{
    file->turns = calloc(file->module_count + 1, sizeof *file->turns);
    struct names wanted = file->comparison ? (struct names){0} : file->options->functions;
    if (!file->turns || !selection_start(&file->selection, wanted) ||
        !selection_start(&file->inlined, file->options->inlined)) {
        selection_free(&file->selection);
        return PTXFE_OUT_OF_MEMORY;
    }
    turns_insert(&file->opening, file->turns, file->module_count + 1);
    return PTXFE_OK;
}

enum exit_status file_open(struct file *file)
{
    struct job job;
    job_start(&job, file, &file->opening);
    if (file->options->in_place && !is_rewritable(&job))
        return worse_of(job_finish(&job, PTXFE_INVALID, "read"), EXIT_TROUBLE);
    ptxfe_status status = read_input(&job, file->options->files[file->index]);
    if (status != PTXFE_OK)
        return job_finish(&job, status, "read");
    status = refuse_wrong_format(&job);
    if (status == PTXFE_OK)
        status = choose_modules(&job);
    if (status == PTXFE_OK)
        status = prepare_jobs(file);
    if (status != PTXFE_OK)
        ptxfe_input_free(file->input);
    return job_finish(&job, status, "write the output for");
}

enum exit_status file_process_module(struct file *file, size_t step)
{
    struct job job;
    job_start(&job, file, &file->turns[step]);
    if (file->is_in_trouble)
        return job_finish(&job, PTXFE_OK, NULL);
    job.module_index = file->first_module + step;
    job.input = file->input;
    ptxfe_status status = PTXFE_OK;
    if (file->is_taken_apart)
        status = ptxfe_input_extract(file->input, job.module_index, &job.input);
    if (status > PTXFE_INVALID)
        return job_finish(&job, status, "read");
    status = process_text(&job);
    if (file->is_taken_apart)
        ptxfe_input_free(job.input);
    return job_finish(&job, status, "write the output for");
}

enum exit_status file_close(struct file *file)
{
    struct job job;
    job_start(&job, file, &file->turns[file->module_count]);
    ptxfe_status status = PTXFE_OK;
    if (file->modules_printed > 1 && file->destination->is_file)
        status = refuse_several_modules(&job);
    struct selection *lacking = file->inlined.missing_count ? &file->inlined : &file->selection;
    if (lacking->missing_count && !file->has_syntax_error && !file->is_in_trouble)
        status = report_missing_functions(&job, lacking);
    enum exit_status result = job_finish(&job, status, "write the output for");
    selection_free(&file->selection);
    selection_free(&file->inlined);
    ptxfe_input_free(file->input);
    return result;
}
