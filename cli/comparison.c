#include "cli/comparison.h"

#include <stdlib.h>

ptxfe_status add_to_comparison(const struct job *job, const ptxfe_module *module)
{
    struct comparison *comparison = job->file->comparison;
    struct part part = {job->module_index, NULL};
    ptxfe_status status = ptxfe_diff_new(&part.diff);
    if (status != PTXFE_OK)
        return status;
    status = ptxfe_diff_add(part.diff, job->file->index ? PTXFE_DIFF_NEW : PTXFE_DIFF_OLD, module);
    pthread_mutex_lock(&comparison->lock);
    struct part *parts = realloc(comparison->parts, (comparison->part_count + 1) * sizeof part);
    if (parts) {
        comparison->parts = parts;
        parts[comparison->part_count++] = part;
    } else {
        ptxfe_diff_free(part.diff);
    }
    pthread_mutex_unlock(&comparison->lock);
    return parts ? status : PTXFE_OUT_OF_MEMORY;
}
