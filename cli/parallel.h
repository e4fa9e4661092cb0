/* All the modules of all the files, on as many threads as -j asks for, with their output
 * in order. */
#ifndef CLI_PARALLEL_H
#define CLI_PARALLEL_H

#include "cli/destination.h"

struct comparison;

/* `comparison` is NULL but for --diff. */
enum exit_status process_files(const struct options *options, const struct destination *destination,
                               struct comparison *comparison);

#endif
