/* Removes debug data. */
#include "transform/removal.h"

#include <ptxfe/analysis.h>

static ptxfe_status strip_debug(ptxfe_module *module, void *scratch)
{
    struct removal removal = {.module = module, .scratch = scratch};
    removal_add_debug_data(&removal, &module->root, AST_DEBUG_KINDS);
    removal_commit(&removal);
    return PTXFE_OK;
}

ptxfe_status ptxfe_strip_debug(ptxfe_module *module)
{
    struct arena scratch = {0};
    ptxfe_status status = edit_run(module, &scratch, strip_debug, &scratch);
    arena_free(&scratch);
    return status;
}
