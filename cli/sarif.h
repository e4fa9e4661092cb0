/* --diagnostics=sarif: the results of all files are gathered, and written as one log at the end. */
#ifndef CLI_SARIF_H
#define CLI_SARIF_H

#include "cli/destination.h"

typedef enum exit_status mode_runner(const struct options *options,
                                     const struct destination *destination);

/* Calls `run`, and then writes the log to standard error if one is wanted. */
enum exit_status run_and_report(mode_runner *run, const struct options *options,
                                const struct destination *destination);

#endif
