/* Sorts a function's instructions by the warnings that they matter to, and runs those. */
#include "lint/lint.h"
#include "lint/linter.h"

enum { WORK_FACTOR = 64, WORK_ALLOWANCE = 1 << 17 };

static struct numbers *list_for(struct linter *linter, const struct isa_variant *variant)
{
    if (!variant->form)
        return NULL;
    switch (variant->opcode) {
    case PTXFE_OP_CVTA:
        return &linter->conversions;
    case PTXFE_OP_BAR:
    case PTXFE_OP_BARRIER:
        return &linter->barriers;
    case PTXFE_OP_WGMMA_MMA_ASYNC:
        return &linter->multiplications;
    case PTXFE_OP_CALL:
        return &linter->calls;
    default:
        if (variant->form->accesses.count)
            return &linter->accesses;
        return variant->effects & ISA_EFFECT_SYNCHRONIZES ? &linter->warp_operations : NULL;
    }
}

static void run_warnings(void *context)
{
    static void (*const warnings[])(struct linter *) = {
        lint_addresses,     lint_member_masks,    lint_barrier_counts, lint_divergent_barriers,
        lint_async_hazards, lint_missing_results, lint_uninitialized,  lint_unset_arguments,
    };
    struct linter *linter = context;
    const struct cfg *cfg = &linter->flow->cfg;
    for (uint32_t step = 0; step < cfg->instructions.count; step++) {
        struct numbers *list = list_for(linter, ast_variant(cfg->instructions.items[step]));
        if (list)
            VECTOR_PUSH(linter->scratch, list, step);
    }
    for (size_t i = 0; i < COUNT_OF(warnings); i++) {
        linter->work_left =
            WORK_FACTOR * (cfg->instructions.count + cfg->successors.count) + WORK_ALLOWANCE;
        warnings[i](linter);
    }
}

static void run_in_flow(void *context)
{
    struct linter *linter = context;
    if (flow_run(linter->flow, run_warnings, linter) != PTXFE_OK)
        arena_out_of_memory(&linter->module->arena);
}

void lint_function(ptxfe_module *module, const ptxfe_node *function, struct diagnostics *found)
{
    struct linter linter = {.module = module, .function = function, .found = found};
    if (ptxfe_flow_new(module, function, &linter.flow) != PTXFE_OK)
        arena_out_of_memory(&module->arena);
    linter.scratch = &linter.flow->scratch;
    /* Messages are in the module's arena. A jump by that one must not pass over the flow. */
    bool finished = arena_try(&module->arena, NULL, run_in_flow, &linter);
    arena_free(linter.scratch);
    ptxfe_flow_free(linter.flow);
    if (!finished)
        arena_out_of_memory(&module->arena);
}
