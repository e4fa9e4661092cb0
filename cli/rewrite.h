/* -i and --verify. */
#ifndef CLI_REWRITE_H
#define CLI_REWRITE_H

#include "cli/job.h"

/* These two return false after saying why not. */

/* Whether the input is a file, as opposed to a stream. */
bool is_rewritable(const struct job *job);

/* Whether the run leaves a listing or a binary as it is, since not all of that is PTX. */
bool spares_container(const struct job *job);

/* Reads while no other thread writes, since two inputs may be names of one file. */
ptxfe_status read_for_rewrite(FILE *stream, ptxfe_input **input);

/* If the input is not this module's tidy text, rewrites it or, for --verify, writes its name. */
ptxfe_status tidy(const struct job *job, const ptxfe_node *root);

#endif
