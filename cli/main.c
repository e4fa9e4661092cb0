/* The ptxfe command. */
#include "cli/file.h"
#include "cli/message.h"
#include "cli/replacement.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static enum exit_status explain(const char *name, FILE *out)
{
    ptxfe_status status = ptxfe_explain(name, ptxfe_write_to_stream, out);
    if (status == PTXFE_OK || status == PTXFE_IO_ERROR)
        return EXIT_FINE; /* the stream keeps its error, which the last flush reports */
    const char *nearest = ptxfe_suggest_opcode(name);
    if (status != PTXFE_BAD_ARGUMENT)
        complain(stderr, "%s", ptxfe_status_text(status));
    else if (nearest)
        complain(stderr, "no instruction is called '%s'; did you mean '%s'?", name, nearest);
    else
        complain(stderr, "no instruction or special register is called '%s'", name);
    return EXIT_TROUBLE;
}

static enum exit_status run(const struct options *options, FILE *out)
{
    switch (options->mode) {
    case MODE_HELP:
        print_help(out);
        return EXIT_FINE;
    case MODE_VERSION:
        fprintf(out, "ptxfe %s\n", ptxfe_library_version());
        return EXIT_FINE;
    case MODE_EXPLAIN:
        return explain(options->explained, out);
    default:
        return process_files(options, out);
    }
}

static enum exit_status run_to_file(const struct options *options)
{
    struct replacement replacement;
    if (replacement_open(&replacement, options->output)) {
        enum exit_status status = run(options, replacement.stream);
        if (status != EXIT_FINE) {
            replacement_abandon(&replacement);
            return status;
        }
        if (replacement_commit(&replacement))
            return EXIT_FINE;
    }
    complain(stderr, "cannot write %s: %s", options->output, strerror(errno));
    return EXIT_TROUBLE;
}

static enum exit_status run_to_standard_output(const struct options *options)
{
    enum exit_status status = run(options, stdout);
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status == EXIT_TROUBLE)
        return status;
    complain(stderr, "cannot write to standard output: %s", strerror(errno));
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    struct options options;
    enum exit_status status = EXIT_TROUBLE;
    if (read_options(argc, argv, &options)) {
        if (options.output || options.in_place)
            replacement_watch_signals();
        status = options.output ? run_to_file(&options) : run_to_standard_output(&options);
    } else {
        fputs("Try 'ptxfe --help'.\n", stderr);
    }
    free(options.functions);
    return (int)status;
}
