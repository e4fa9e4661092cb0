/* The work on one input, as its steps see it. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/destination.h"
#include "cli/message.h"

struct job {
    const struct options *options;
    const struct destination *destination;
    const char *name;
    struct sink out, errors;
    ptxfe_reporter reporter; /* writes to `errors`, and counts for the whole input */
    ptxfe_input *input;
    size_t modules_printed;
};

#endif
