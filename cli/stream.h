/* The modes that need no whole tree, and so work a function at a time. */
#ifndef CLI_STREAM_H
#define CLI_STREAM_H

#include "cli/job.h"

bool can_stream(const struct job *job);

/* Does the job's work on its module, but reports nothing. *faulty is as in <ptxfe/stream.h>. */
ptxfe_status stream_module(struct job *job, ptxfe_module **faulty);

#endif
