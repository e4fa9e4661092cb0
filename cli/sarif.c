#include "cli/sarif.h"

#include "cli/message.h"

#include <errno.h>
#include <stdlib.h>

enum exit_status run_and_report(mode_runner *run, const struct options *options,
                                const struct destination *destination)
{
    if (options->report_format != PTXFE_REPORT_SARIF)
        return run(options, destination);
    char *results = NULL;
    size_t length = 0;
    struct options gathering = *options;
    gathering.diagnostics = open_memstream(&results, &length);
    enum exit_status status = gathering.diagnostics ? run(&gathering, destination) : EXIT_TROUBLE;
    int cause = errno;
    if (!gathering.diagnostics || fclose(gathering.diagnostics) != 0 || !results) {
        complain("out of memory");
        status = EXIT_TROUBLE;
    } else if (ptxfe_write_sarif_log(results, ptxfe_write_to_stream, stderr) != PTXFE_OK) {
        status = EXIT_TROUBLE;
    }
    free(results);
    errno = cause;
    return status;
}
