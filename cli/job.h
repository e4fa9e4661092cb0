/* One step of the work on a file: opening it, one of its modules, or closing it. The jobs of a
 * file's modules may run at once. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/destination.h"
#include "cli/message.h"
#include "cli/selection.h"
#include "cli/turns.h"

#include <stdatomic.h>

/* What those jobs share. */
struct file {
    const struct options *options;
    const struct destination *destination;
    struct comparison *comparison; /* of --diff; else NULL */
    size_t index;                  /* among the arguments */
    struct turn opening;

    ptxfe_input *input;
    bool is_taken_apart;               /* else one job has the whole input */
    size_t first_module, module_count; /* those to work on */
    struct turn *turns;                /* malloc'd: one for each of those, and one for closing */

    struct selection selection, inlined; /* of --function and of --inline=NAME */
    size_t error_count; /* of the modules that have had their turn, if there is a limit */
    atomic_size_t modules_printed;
    atomic_bool has_syntax_error, is_in_trouble;
};

struct job {
    const struct options *options;
    const struct destination *destination;
    struct file *file;
    const char *name; /* of the file */
    struct turn *turn;
    struct sink out, errors;

    /* For a module: its index in the file, and an input that has its text. */
    size_t module_index;
    ptxfe_input *input;

    struct channel to_out, to_errors, to_diagnostics;
    ptxfe_reporter reporter;
};

void job_start(struct job *job, struct file *file, struct turn *turn);

/* Trouble, such as a full disk, ends the work on a file, and only the first job to meet it says so.
 * Returns whether this is that job. */
bool job_is_first_in_trouble(struct job *job);

/* Says what trouble there was in trying to `verb` the file, and lets the next job write. */
enum exit_status job_finish(struct job *job, ptxfe_status status, const char *verb);

/* Applies the -W options. NULL is fine. */
void job_choose_warnings(const struct job *job, ptxfe_module *module);

/* The next module of an input, or with --from-json its only one, with those options applied. */
ptxfe_status job_read_module(const struct job *job, ptxfe_input *input, const char *name,
                             ptxfe_module **module);

/* As the library's calls, with the file's errors counted in the order of its modules. */
ptxfe_status job_report_module(struct job *job, const ptxfe_module *module);
ptxfe_status job_report_error(struct job *job, const char *name, const char *message);

#endif
