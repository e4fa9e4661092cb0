/* The ptxfe command. */
#include "cli/diff.h"
#include "cli/message.h"
#include "cli/parallel.h"

#include <stdlib.h>

static enum exit_status explain(const char *name, FILE *out)
{
    ptxfe_status status = ptxfe_explain(name, ptxfe_write_to_stream, out);
    if (status == PTXFE_OK || status == PTXFE_IO_ERROR)
        return EXIT_FINE; /* the stream keeps its error, which the last flush reports */
    const char *nearest = ptxfe_suggest_opcode(name);
    if (status != PTXFE_BAD_ARGUMENT)
        complain("%s", ptxfe_status_text(status));
    else if (nearest)
        complain("no instruction is called '%s'; did you mean '%s'?", name, nearest);
    else
        complain("no instruction or special register is called '%s'", name);
    return EXIT_TROUBLE;
}

static enum exit_status run(const struct options *options, const struct destination *destination)
{
    FILE *out = destination->stream;
    switch (options->mode) {
    case MODE_HELP:
        print_help(out);
        return EXIT_FINE;
    case MODE_VERSION:
        fprintf(out, "ptxfe %s\n", ptxfe_library_version());
        return EXIT_FINE;
    case MODE_EXPLAIN:
        return explain(options->explained, out);
    case MODE_DIFF:
        return compare_files(options, out);
    default:
        return process_files(options, destination);
    }
}

int main(int argc, char **argv)
{
    if (!reserve_standard_descriptors())
        return EXIT_TROUBLE;
    struct options options;
    struct destination destination;
    enum exit_status status = EXIT_TROUBLE;
    if (read_options(argc, argv, &options)) {
        if (options.output || options.in_place || options.directory)
            temporary_watch_signals();
        if (destination_open(&destination, &options))
            status = destination_close(&destination, run(&options, &destination));
    } else {
        fputs("Try 'ptxfe --help'.\n", stderr);
    }
    free(options.functions.items);
    free(options.architectures.items);
    free(options.inlined.items);
    free(options.warnings.items);
    return (int)status;
}
