#include "cli/diff.h"

#include "cli/comparison.h"
#include "cli/parallel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int by_module(const void *left, const void *right)
{
    size_t a = ((const struct part *)left)->module_index;
    size_t b = ((const struct part *)right)->module_index;
    return a < b ? -1 : a > b;
}

static bool has_all_functions(const struct selection *selection)
{
    for (size_t i = 0; i < selection->wanted.count; i++)
        if (!selection->is_found[i])
            complain("neither input has a function '%.80s'", selection->wanted.items[i]);
    return !selection->missing_count;
}

static enum exit_status write_difference(struct comparison *comparison, bool color, FILE *out)
{
    ptxfe_diff *whole = NULL;
    bool differs = false;
    if (comparison->part_count)
        qsort(comparison->parts, comparison->part_count, sizeof *comparison->parts, by_module);
    ptxfe_status status = ptxfe_diff_new(&whole);
    for (size_t i = 0; i < comparison->part_count && status == PTXFE_OK; i++)
        status = ptxfe_diff_take(whole, comparison->parts[i].diff);
    if (status == PTXFE_OK)
        status = ptxfe_diff_write(whole, color, ptxfe_write_to_stream, out, &differs);
    if (status == PTXFE_IO_ERROR)
        complain("cannot write the output: %s", strerror(errno));
    else if (status != PTXFE_OK)
        complain("%s", ptxfe_status_text(status));
    ptxfe_diff_free(whole);
    return status != PTXFE_OK ? EXIT_TROUBLE : differs ? EXIT_BAD_INPUT : EXIT_FINE;
}

enum exit_status compare_files(const struct options *options, const struct destination *destination)
{
    struct comparison comparison = {.lock = PTHREAD_MUTEX_INITIALIZER};
    enum exit_status status = EXIT_TROUBLE;
    if (!selection_start(&comparison.selection, options->functions))
        complain("out of memory");
    else if (process_files(options, destination, &comparison) == EXIT_FINE &&
             has_all_functions(&comparison.selection))
        status = write_difference(&comparison, colors_output(options), destination->stream);
    for (size_t i = 0; i < comparison.part_count; i++)
        ptxfe_diff_free(comparison.parts[i].diff);
    free(comparison.parts);
    selection_free(&comparison.selection);
    return status;
}
