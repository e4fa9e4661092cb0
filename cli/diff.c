#include "cli/diff.h"

#include "cli/message.h"
#include "cli/path.h"
#include "cli/selection.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct comparison {
    const struct options *options;
    ptxfe_diff *diff;
    struct selection selection; /* a name need be on only one side */
};

static ptxfe_status add_module(struct comparison *comparison, ptxfe_diff_side side,
                               ptxfe_module *module)
{
    if (!comparison->options->functions.count)
        return ptxfe_diff_add(comparison->diff, side, module);
    struct names here;
    ptxfe_status status =
        selection_match(&comparison->selection, module, &here) ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
    if (status == PTXFE_OK && here.count)
        status = ptxfe_keep_functions(module, here.items, here.count);
    if (status == PTXFE_OK && here.count)
        status = ptxfe_diff_add(comparison->diff, side, module);
    free(here.items);
    return status;
}

static ptxfe_status add_module_at(struct comparison *comparison, ptxfe_diff_side side,
                                  ptxfe_input *input, const char *name, size_t index)
{
    const struct options *options = comparison->options;
    ptxfe_parse_options parse = {name, options->allows_unknown};
    ptxfe_module *module = NULL;
    size_t length = 0;
    const char *text = ptxfe_input_text(input, &length);
    ptxfe_status status;
    if (options->from_json)
        status = ptxfe_read_json(text, length, &parse, &module);
    else if (ptxfe_input_count(input) > 1)
        status = ptxfe_input_parse(input, index, &parse, &module);
    else /* which does not copy the text */
        status = ptxfe_input_next(input, &parse, &module);
    if (status == PTXFE_INVALID)
        ptxfe_report_module(&(ptxfe_reporter){.options = options->report,
                                              .format = options->report_format,
                                              .writer = ptxfe_write_to_stream,
                                              .context = options->diagnostics},
                            module);
    else if (status == PTXFE_OK)
        status = add_module(comparison, side, module);
    ptxfe_module_free(module);
    return status;
}

static ptxfe_status add_input(struct comparison *comparison, ptxfe_diff_side side,
                              ptxfe_input *input, const char *name)
{
    size_t only = comparison->options->module;
    size_t count = ptxfe_input_count(input) ? ptxfe_input_count(input) : 1;
    if (only > count) {
        complain("there is no module %zu: %s has %zu, as --list shows", only, name, count);
        return PTXFE_INVALID;
    }
    ptxfe_status status = PTXFE_OK;
    for (size_t i = only ? only - 1 : 0; i < (only ? only : count) && status == PTXFE_OK; i++)
        status = add_module_at(comparison, side, input, name, i);
    return status;
}

/* Git gives /dev/null for the side that lacks a file. */
static bool add_file(struct comparison *comparison, ptxfe_diff_side side, const char *path)
{
    if (strcmp(path, "/dev/null") == 0)
        return true;
    const char *name = is_standard_input(path) ? "<stdin>" : path;
    ptxfe_input *input = NULL;
    ptxfe_status status =
        is_standard_input(path) ? ptxfe_input_read(stdin, &input) : ptxfe_input_open(path, &input);
    if (status == PTXFE_OK)
        status = add_input(comparison, side, input, name);
    if (status > PTXFE_INVALID)
        complain("cannot read %s: %s", name,
                 status == PTXFE_IO_ERROR ? strerror(errno) : ptxfe_status_text(status));
    ptxfe_input_free(input);
    return status == PTXFE_OK;
}

static bool has_all_functions(const struct selection *selection)
{
    for (size_t i = 0; i < selection->wanted.count; i++)
        if (!selection->is_found[i])
            complain("neither input has a function '%.80s'", selection->wanted.items[i]);
    return !selection->missing_count;
}

enum exit_status compare_files(const struct options *options, FILE *out)
{
    struct comparison comparison = {.options = options};
    ptxfe_status status = selection_start(&comparison.selection, options->functions)
                              ? ptxfe_diff_new(&comparison.diff)
                              : PTXFE_OUT_OF_MEMORY;
    bool differs = false;
    bool is_read = status == PTXFE_OK && add_file(&comparison, PTXFE_DIFF_OLD, options->files[0]) &&
                   add_file(&comparison, PTXFE_DIFF_NEW, options->files[1]) &&
                   has_all_functions(&comparison.selection);
    if (is_read)
        status = ptxfe_diff_write(comparison.diff, colors_output(options), ptxfe_write_to_stream,
                                  out, &differs);
    if (status == PTXFE_IO_ERROR)
        complain("cannot write the output: %s", strerror(errno));
    else if (status != PTXFE_OK)
        complain("%s", ptxfe_status_text(status));
    ptxfe_diff_free(comparison.diff);
    selection_free(&comparison.selection);
    if (!is_read || status != PTXFE_OK)
        return EXIT_TROUBLE;
    return differs ? EXIT_BAD_INPUT : EXIT_FINE;
}
