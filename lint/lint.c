/* The public call: the check, then each function, then what looks through calls. */
#include "lint/lint.h"

#include "ast/diagnostics.h"
#include "ast/path.h"
#include "sema/origins.h"

#include <ptxfe/lint.h>

struct lint_run {
    ptxfe_module *module;
    struct arena scratch;
    struct diagnostics found;
};

static void publish(struct lint_run *run)
{
    ptxfe_module *module = run->module;
    struct diagnostics *all = &module->diagnostics;
    size_t of_check = all->list.count;
    sema_note_origins(module, &run->scratch, &run->found, PTXFE_WARNING);
    for (size_t i = 0; i < run->found.list.count; i++)
        diagnostics_add(all, run->found.list.items[i]);
    if (module->is_from_json)
        path_label_diagnostics(module, of_check);
    ast_sort_diagnostics(all);
    ast_drop_unwanted_warnings(module);
}

static void lint_module(void *context)
{
    struct lint_run *run = context;
    AST_FOR_STATEMENTS (statement, &run->module->root)
        if (ast_is_definition(statement))
            lint_function(run->module, statement, &run->found);
    lint_gates(run->module, &run->scratch, &run->found);
    if (run->found.list.count)
        publish(run);
}

ptxfe_status ptxfe_lint(ptxfe_module *module, const ptxfe_check_options *options)
{
    ptxfe_status status = ptxfe_check(module, options);
    if (status != PTXFE_OK)
        return status;
    struct lint_run run = {.module = module, .found.messages = &module->messages};
    size_t of_check = module->diagnostics.list.count;
    bool finished = arena_try(&module->arena, &run.scratch, lint_module, &run);
    arena_free(&run.scratch);
    VECTOR_RELEASE(&run.found.list);
    if (finished)
        return PTXFE_OK;
    diagnostics_truncate(&module->diagnostics, of_check);
    return PTXFE_OUT_OF_MEMORY;
}

bool ptxfe_is_lint_code(const char *code)
{
#define LINT_CODE_ROW(id, name, level) [CODE_##id] = true,
    static const bool is_of_lint[CODE_COUNT] = {LINT_CODES(LINT_CODE_ROW)};
    return code && is_of_lint[code_find(code)];
}
