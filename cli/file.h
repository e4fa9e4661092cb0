/* What the command does with one file. */
#ifndef CLI_FILE_H
#define CLI_FILE_H

#include "cli/destination.h"
#include "cli/message.h"

/* `out` leads to the destination. */
enum exit_status process_file(const struct options *options, const struct destination *destination,
                              const char *path, struct sink out, struct sink errors);

#endif
