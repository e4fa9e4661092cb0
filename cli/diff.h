/* --diff: reads the modules of two inputs one at a time, and writes what differs. */
#ifndef CLI_DIFF_H
#define CLI_DIFF_H

#include "cli/options.h"

/* EXIT_BAD_INPUT stands for "they differ", so an error in an input is EXIT_TROUBLE. */
enum exit_status compare_files(const struct options *options, FILE *out);

#endif
