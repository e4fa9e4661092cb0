#include "cli/job.h"

#include "cli/path.h"

#include <errno.h>

void job_start(struct job *job, struct file *file, struct turn *turn)
{
    const char *path = file->options->files[file->index];
    *job = (struct job){.options = file->options,
                        .destination = file->destination,
                        .file = file,
                        .name = is_standard_input(path) ? "<stdin>" : path,
                        .turn = turn,
                        .out = {write_in_turn, &job->to_out},
                        .errors = {write_in_turn, &job->to_errors},
                        .to_out = {turn, file->destination->stream, false},
                        .to_errors = {turn, stderr, false},
                        .to_diagnostics = {turn, file->options->diagnostics, true},
                        .reporter = {.options = file->options->report,
                                     .format = file->options->report_format,
                                     .writer = write_in_turn,
                                     .context = &job->to_diagnostics,
                                     .limit_advice = "--max-errors=0 shows them all"}};
}

void job_choose_warnings(const struct job *job, ptxfe_module *module)
{
    for (size_t i = 0; module && i < job->options->warnings.count; i++)
        (void)ptxfe_choose_warnings(module, job->options->warnings.items[i]);
}

ptxfe_status job_read_module(const struct job *job, ptxfe_input *input, const char *name,
                             ptxfe_module **module)
{
    ptxfe_parse_options options = {name, job->options->allows_unknown};
    size_t length = 0;
    const char *text = ptxfe_input_text(input, &length);
    /* The input knows if it was empty, or too large. */
    ptxfe_status status = job->options->from_json && length
                              ? ptxfe_read_json(text, length, &options, module)
                              : ptxfe_input_next(input, &options, module);
    job_choose_warnings(job, *module);
    return status;
}

/* ---- One limit on errors for the whole file ----
 *
 * A job that has errors waits for those before it, and counts on from them. One that has only
 * warnings does not wait: if the limit is passed before its turn, it is muted. */

static void count_on_from_earlier_jobs(struct job *job)
{
    const struct file *file = job->file;
    bool is_first = job->turn == &file->opening || job->turn == file->turns;
    if (!job->options->report.max_errors || job->reporter.error_count || is_first)
        return;
    if (file->module_count > 1)
        turn_await(job->turn);
    job->reporter.error_count = file->error_count;
}

static void hand_on_error_count(const struct job *job)
{
    struct file *file = job->file;
    size_t limit = job->options->report.max_errors;
    if (!limit || !job->reporter.error_count || job->turn == &file->opening)
        return;
    size_t later = file->module_count - (size_t)(job->turn - file->turns);
    if (later && file->error_count <= limit && job->reporter.error_count > limit)
        turns_mute(job->turn + 1, later);
    file->error_count = job->reporter.error_count;
}

ptxfe_status job_report_module(struct job *job, const ptxfe_module *module)
{
    if (job->options->report.warnings_as_errors ? ptxfe_diagnostic_count(module)
                                                : ptxfe_error_count(module))
        count_on_from_earlier_jobs(job);
    return ptxfe_report_module(&job->reporter, module);
}

ptxfe_status job_report_error(struct job *job, const char *name, const char *message)
{
    count_on_from_earlier_jobs(job);
    return ptxfe_report_error(&job->reporter, name, message);
}

/* ---- The end ---- */

bool job_is_first_in_trouble(struct job *job)
{
    return !atomic_exchange(&job->file->is_in_trouble, true);
}

static void complain_of(struct job *job, ptxfe_status status, const char *verb)
{
    if (!job_is_first_in_trouble(job))
        return;
    if (status != PTXFE_IO_ERROR)
        complain_to(job->errors, "%s: %s", job->name, ptxfe_status_text(status));
    else
        complain_to(job->errors, "cannot %s %s: %s", verb, job->name, strerror(errno));
}

enum exit_status job_finish(struct job *job, ptxfe_status status, const char *verb)
{
    if (status > PTXFE_INVALID)
        complain_of(job, status, verb);
    hand_on_error_count(job);
    turn_finish(job->turn);
    return status == PTXFE_OK ? EXIT_FINE : status == PTXFE_INVALID ? EXIT_BAD_INPUT : EXIT_TROUBLE;
}
