/* --diff. The job of each module digests it, and the two sides are compared once all are done. */
#ifndef CLI_DIFF_H
#define CLI_DIFF_H

#include "cli/job.h"

struct comparison {
    struct selection selection; /* one for both files, as a name need be on only one side */
    pthread_mutex_t lock;       /* for the parts */
    struct part *parts;
    size_t part_count;
};

enum exit_status compare_files(const struct options *options,
                               const struct destination *destination);

ptxfe_status add_to_comparison(const struct job *job, const ptxfe_module *module);

#endif
