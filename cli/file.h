/* What the command does with one file. */
#ifndef CLI_FILE_H
#define CLI_FILE_H

#include "cli/options.h"

enum exit_status process_file(const struct options *options, const char *path, FILE *out,
                              FILE *errors);

/* cli/parallel.c: all the files, on as many threads as were asked for. */
enum exit_status process_files(const struct options *options, FILE *out);

static inline enum exit_status worse_of(enum exit_status a, enum exit_status b)
{
    return a > b ? a : b;
}

#endif
