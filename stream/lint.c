/* ptxfe_lint, a function at a time. An outline only has to show that there is nothing to say. */
#include "lint/lint.h"
#include "sema/check.h"
#include "sema/checker.h"
#include "stream/outline.h"

#include <ptxfe/diagnostics.h>
#include <ptxfe/lint.h>
#include <ptxfe/stream.h>

struct lint_pass {
    const ptxfe_check_options *check_options;
    const char *const *choices;
    size_t choice_count;
    ptxfe_module *module;
};

static void lint_body(void *context, ptxfe_node *function)
{
    ptxfe_module *module = ((struct lint_pass *)context)->module;
    struct diagnostics found = {.messages = &module->messages};
    module->loader->is_abandoned |= verdict_is_noted(ast_function_unit_of(function)->verdict) ||
                                    module->top.verdict->diagnostics.error_count;
    if (stream_is_abandoned(module))
        return;
    lint_function(module, function, &found);
    module->loader->is_abandoned = found.list.count || lint_may_trip_gate(module, function);
}

static ptxfe_status lint(ptxfe_module *module, void *context)
{
    struct lint_pass *pass = context;
    pass->module = module;
    for (size_t i = 0; i < pass->choice_count; i++)
        if (ptxfe_choose_warnings(module, pass->choices[i]) != PTXFE_OK)
            return PTXFE_BAD_ARGUMENT;
    return module->loader ? sema_check_and_visit(module, pass->check_options, lint_body, pass)
                          : ptxfe_lint(module, pass->check_options);
}

ptxfe_status ptxfe_stream_lint(ptxfe_input *input, const ptxfe_parse_options *options,
                               const ptxfe_check_options *check_options, const char *const *choices,
                               size_t choice_count, ptxfe_module **module)
{
    struct lint_pass pass = {check_options, choices, choice_count, NULL};
    return stream_run(input, options, (struct stream_pass){lint, &pass, true, false}, module);
}
