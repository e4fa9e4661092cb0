/* --diff. The job of each module digests it, and the two sides are compared once all are done. */
#ifndef CLI_DIFF_H
#define CLI_DIFF_H

#include "cli/job.h"

enum exit_status compare_files(const struct options *options,
                               const struct destination *destination);

#endif
