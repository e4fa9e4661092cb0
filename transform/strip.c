/* Removes debug data. */
#include "transform/removal.h"

#include <ptxfe/analysis.h>

static ptxfe_status strip_debug(ptxfe_module *module, void *scratch)
{
    struct removal removal = {.module = module, .scratch = scratch};
    removal_add_debug_data(&removal, &module->root,
                           KIND_BIT(LOC) | KIND_BIT(FILE) | KIND_BIT(SECTION) | KIND_BIT(DWARF) |
                               KIND_BIT(IR_SECTION));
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
