/* Where the output of a run goes: standard output, or what -o or --extract names. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include "cli/directory.h"
#include "cli/options.h"
#include "cli/replacement.h"

struct destination {
    FILE *stream;
    const char *name;
    bool is_file;        /* it is replaced whole; a stream, such as a pipe, is written directly */
    bool replaces_input; /* it is the one input */
    enum exit_status worst_success; /* after any worse status, a file stays as it was */
    struct replacement replacement;
    struct directory directory;
};

/* Opens any of descriptors 0 to 2 that is closed, so that no file takes its number and with it the
 * diagnostics. Call it before anything else is opened. */
bool reserve_standard_descriptors(void);

/* Returns false after saying why it cannot be written, or why that would do harm. */
bool destination_open(struct destination *destination, const struct options *options);

/* A file is replaced only after a run that went well. Returns the status of the whole. */
enum exit_status destination_close(struct destination *destination, enum exit_status status);

#endif
