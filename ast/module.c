#include "ast/module.h"

#include "ast/build.h"

#include <ptxfe/module.h>

#include <stdlib.h>

ptxfe_module *module_new(const char *name)
{
    /* The name, and an empty text, share the module's allocation. */
    size_t name_size = strlen(name) + 1;
    ptxfe_module *module = calloc(1, sizeof *module + name_size + SOURCE_PADDING);
    if (!module)
        return NULL;
    char *copy = memcpy(module + 1, name, name_size);
    module->source = source_of(copy, copy + name_size, 0);
    module->atoms.arena = module->diagnostics.arena = &module->arena;
    ast_list_init(&module->statements);
    module->root = (ptxfe_node){
        .kind = PTXFE_NODE_MODULE, .start = PTXFE_NO_OFFSET, .list = &module->statements};
    module->revision = 1;
    return module;
}

ptxfe_status ptxfe_module_new(ptxfe_module **module)
{
    *module = module_new("<built>");
    return *module ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}

void ptxfe_module_free(ptxfe_module *module)
{
    if (!module)
        return;
    source_free_index(&module->source);
    arena_free(&module->arena);
    free(module);
}

ptxfe_node *ptxfe_module_root(const ptxfe_module *module)
{
    return (ptxfe_node *)&module->root;
}

const char *ptxfe_module_name(const ptxfe_module *module)
{
    return module->source.name;
}

const char *ptxfe_module_source(const ptxfe_module *module, size_t *length)
{
    *length = module->source.length;
    return module->source.text;
}

const char *ptxfe_status_text(ptxfe_status status)
{
    switch (status) {
    case PTXFE_OK:
        return "success";
    case PTXFE_INVALID:
        return "the PTX has errors";
    case PTXFE_OUT_OF_MEMORY:
        return "out of memory";
    case PTXFE_IO_ERROR:
        return "input or output failed";
    case PTXFE_BAD_ARGUMENT:
        return "bad argument";
    case PTXFE_STALE:
        return "the module has been edited since it was checked or analysed";
    }
    return "unknown status";
}

const char *ptxfe_library_version(void)
{
    return PACKAGE_VERSION;
}
