/* The ptxfe command. */
#include "cli/diff.h"
#include "cli/message.h"
#include "cli/parallel.h"
#include "cli/sarif.h"
#include "cli/search.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* For a mnemonic, the parser knows best which of its modifiers is wrong. */
static void complain_of_name(const char *name)
{
    char statement[256];
    ptxfe_module *module = NULL;
    int length = snprintf(statement, sizeof statement, "%s;", name);
    bool is_mnemonic =
        isalpha((unsigned char)name[0]) && strchr(name, '.') && length < (int)sizeof statement;
    const char *nearest = ptxfe_suggest_opcode(name);
    if (is_mnemonic && ptxfe_parse(statement, (size_t)length, NULL, &module) == PTXFE_INVALID)
        complain("%s", ptxfe_diagnostic_at(module, 0).message);
    else if (nearest)
        complain("no instruction is called '%s'; did you mean '%s'?", name, nearest);
    else
        complain("no instruction, directive or special register is called '%s'", name);
    ptxfe_module_free(module);
}

static void complain_of_lack(const char *name, const ptxfe_check_options *header)
{
    if (!header->ptx_version)
        complain("%s has no '%s'", header->target, name);
    else if (!header->target)
        complain("PTX %s has no '%s'", header->ptx_version, name);
    else
        complain("%s has no '%s' in PTX %s", header->target, name, header->ptx_version);
}

static enum exit_status explain(const char *name, const ptxfe_check_options *header, FILE *out)
{
    ptxfe_status status = ptxfe_explain_for(name, header, ptxfe_write_to_stream, out);
    if (status == PTXFE_OK || status == PTXFE_IO_ERROR)
        return EXIT_FINE; /* the stream keeps its error, which the last flush reports */
    if (status == PTXFE_INVALID)
        complain_of_lack(name, header);
    else if (status == PTXFE_BAD_ARGUMENT)
        complain_of_name(name);
    else
        complain("%s", ptxfe_status_text(status));
    return status == PTXFE_INVALID ? EXIT_BAD_INPUT : EXIT_TROUBLE;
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
        return explain(options->explained, &options->check, out);
    case MODE_DIFF:
        return compare_files(options, destination);
    default:
        return process_files(options, destination, NULL);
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
        enum exit_status of_search = search_directories(&options);
        if (options.output || options.in_place || options.directory)
            temporary_watch_signals();
        if ((options.file_count || !of_search) && destination_open(&destination, &options))
            status = destination_close(
                &destination, worse_of(of_search, run_and_report(run, &options, &destination)));
        free_found_files(&options);
    } else {
        fputs("Try 'ptxfe --help'.\n", stderr);
    }
    free(options.functions.items);
    free(options.architectures.items);
    free(options.inlined.items);
    free(options.warnings.items);
    return (int)status;
}
