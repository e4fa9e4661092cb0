/* A directory among the arguments stands for the PTX files under it, except in --diff. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "cli/options.h"

/* Replaces the options' files with a list that free_found_files frees. It leaves out a directory
 * that cannot be read or has no such file, says so, and then returns EXIT_TROUBLE. */
enum exit_status search_directories(struct options *options);
void free_found_files(struct options *options);

#endif
