#include "views/summary.h"

#include "bind/bind.h"

#include <ptxfe/views.h>

static void write_summary(struct output *out, void *job)
{
    struct summary *summary = job;
    summary->out = out;
    summary->function.callees.arena = &out->scratch;
    gather_module_facts(summary);
    summary->format->start(summary);
    AST_FOR_STATEMENTS (statement, &summary->module->root) {
        if (statement->kind != PTXFE_NODE_FUNCTION || !gather_function_facts(summary, statement))
            continue;
        summary->format->function(summary);
        summary->functions_written++;
    }
    summary->format->end(summary);
}

ptxfe_status ptxfe_write_summary(const ptxfe_module *module, const ptxfe_requirements *needs,
                                 bool json, ptxfe_writer *writer, void *context)
{
    if (!needs)
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status bound = bind_try(module, NULL);
    if (bound != PTXFE_OK)
        return bound;
    struct summary summary = {.module = module,
                              .needs = needs,
                              .target = architecture_of(module),
                              .format = json ? &summary_as_json : &summary_as_text};
    ptxfe_status status = output_run(writer, context, write_summary, &summary);
    demangler_free(&summary.demangler);
    return status;
}
