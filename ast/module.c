#include "ast/module.h"

#include "ast/build.h"
#include "ast/diagnostics.h"

#include <ptxfe/module.h>

#include <stdatomic.h>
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
    module->atoms.arena = module->messages.arena = &module->arena;
    module->diagnostics.messages = module->syntax_diagnostics.messages = &module->messages;
    module->top = module->debug = module->detached =
        (struct unit){.module = module, .arena = &module->arena, .revision = 1};
    module->root = module->limbo =
        (ptxfe_node){.kind = PTXFE_NODE_MODULE, .start = PTXFE_NO_OFFSET};
    module->root.list = &module->statements;
    module->limbo.list = &module->no_statements;
    ast_list_init(&module->statements, &module->top, &module->root);
    ast_list_init(&module->no_statements, &module->detached, &module->limbo);
    module->revision = 1;
    atomic_init(&module->references, 1);
    return module;
}

void module_finish_parse(ptxfe_module *module)
{
    for (size_t i = 0; i < module->diagnostics.list.count; i++)
        diagnostics_add(&module->syntax_diagnostics, module->diagnostics.list.items[i]);
    ast_drop_unwanted_warnings(module);
}

void module_release(ptxfe_module *module)
{
    if (atomic_fetch_sub(&module->references, 1) == 1)
        free(module);
}

struct unit *ast_function_unit_of(const ptxfe_node *node)
{
    const ptxfe_node *statement = ast_statement_of(node);
    return ast_is_definition(statement) ? ast_body(statement)->list->unit : ast_unit_of(statement);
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
    for (size_t i = 0; i < module->imports.count; i++) {
        source_free_index(&module->imports.items[i].source);
        module_release(module->imports.items[i].origin);
    }
    arena_free(&module->arena);
    module_release(module);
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
        return "an edit has removed the symbol, or changed what was analysed";
    case PTXFE_TOO_LARGE:
        return "the answer would be too large";
    }
    return "unknown status";
}

const char *ptxfe_library_version(void)
{
    return PACKAGE_VERSION;
}
