/* How an edit runs, and how it fails. */
#include "bind/bind.h"
#include "edit/edit.h"

#include <ptxfe/node.h>

struct run {
    ptxfe_module *module;
    edit_work *work;
    void *request;
    ptxfe_status status;
};

static void do_work(void *context)
{
    struct run *run = context;
    run->status = run->module->loader ? edit_fail(run->module, PTXFE_BAD_ARGUMENT,
                                                  "a module that is streamed cannot be edited")
                                      : run->work(run->module, run->request);
}

static ptxfe_status record(ptxfe_module *module, ptxfe_status status, const char *reason)
{
    module->edits.status = status;
    module->edits.error = reason;
    return status;
}

ptxfe_status edit_run(ptxfe_module *module, struct arena *scratch, edit_work *work, void *request)
{
    struct run run = {module, work, request, PTXFE_OUT_OF_MEMORY};
    arena_try(&module->arena, scratch, do_work, &run);
    module->edits.gave_null = false;
    if (run.status == PTXFE_OUT_OF_MEMORY)
        record(module, run.status, ptxfe_status_text(run.status));
    return run.status;
}

bool edit_make(ptxfe_module *module, struct arena *scratch, edit_work *work, void *request)
{
    bool is_made = edit_run(module, scratch, work, request) == PTXFE_OK;
    module->edits.gave_null = !is_made;
    return is_made;
}

ptxfe_status edit_fail(ptxfe_module *module, ptxfe_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reason = intern_message(&module->messages, format, arguments);
    va_end(arguments);
    return record(module, status, reason);
}

ptxfe_status edit_earlier_failure(ptxfe_module *module)
{
    return module->edits.status ? module->edits.status
                                : record(module, PTXFE_BAD_ARGUMENT, "an argument is NULL");
}

/* Whoever asks has seen the failure, so a NULL guard after this is meant. */
const char *ptxfe_edit_error(const ptxfe_module *module)
{
    if (module->edits.gave_null)
        ((ptxfe_module *)module)->edits.gave_null = false;
    return module->edits.error;
}

ptxfe_status ptxfe_edit_status(const ptxfe_module *module)
{
    return module->edits.status;
}

ptxfe_status edit_require(ptxfe_module *module, const ptxfe_node *node, uint64_t kinds,
                          const char *what)
{
    if (!node)
        return edit_earlier_failure(module);
    if (ast_module_of(node) != module)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node belongs to another module");
    if (!ast_is_one_of(node, kinds))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not %s", what);
    if (node->kind != PTXFE_NODE_MODULE && !ptxfe_statement_of(node))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not a part of any statement");
    return PTXFE_OK;
}

ptxfe_status edit_require_symbol(ptxfe_module *module, const ptxfe_symbol *symbol)
{
    if (!symbol)
        return edit_earlier_failure(module);
    if (symbol_unit(symbol)->module != module)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that symbol belongs to another module");
    ptxfe_status status = bind_try_symbol(symbol);
    if (status != PTXFE_STALE)
        return status;
    return edit_fail(module, status, "the declaration of '%.80s' has been removed",
                     symbol->name->text);
}
