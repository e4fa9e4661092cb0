/* What the jobs of --diff gather: a digest of each module. */
#ifndef CLI_COMPARISON_H
#define CLI_COMPARISON_H

#include "cli/job.h"

struct part {
    size_t module_index;
    ptxfe_diff *diff;
};

struct comparison {
    struct selection selection; /* one for both files, as a name need be on only one side */
    pthread_mutex_t lock;       /* for the parts */
    struct part *parts;
    size_t part_count;
};

ptxfe_status add_to_comparison(const struct job *job, const ptxfe_module *module);

#endif
