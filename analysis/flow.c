/* The handle on one function's analyses. It runs each when it is first needed. */
#include "analysis/flow.h"

#include "bind/bind.h"

#include <stdlib.h>

ptxfe_status flow_run(ptxfe_flow *flow, void (*work)(void *context), void *context)
{
    bool finished = arena_try(&flow->arena, &flow->scratch, work, context);
    arena_free(&flow->scratch);
    return finished ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}

ptxfe_status flow_require_block(const ptxfe_flow *flow, size_t block)
{
    struct unit *unit = flow->unit;
    if (flow->revision != unit->revision || !unit_is_attached(unit))
        return PTXFE_STALE;
    /* An edit at module scope may have changed what the function's names mean. */
    ptxfe_status status = bind_try(flow->module, unit);
    if (status != PTXFE_OK || flow->pass != unit->scopes->pass)
        return status == PTXFE_OK ? PTXFE_STALE : status;
    return block < flow->cfg.blocks.count ? PTXFE_OK : PTXFE_BAD_ARGUMENT;
}

ptxfe_status flow_require_paths(const ptxfe_flow *flow, size_t block)
{
    ptxfe_status status = flow_require_block(flow, block);
    return status == PTXFE_OK && flow->cfg.has_unknown_paths ? PTXFE_INVALID : status;
}

/* ---- Blocks ---- */

static void build_cfg(void *context)
{
    ptxfe_flow *flow = context;
    flow->cfg = cfg_build(&flow->arena, flow->cfg.function);
}

ptxfe_status ptxfe_flow_new(const ptxfe_module *module, const ptxfe_node *function,
                            ptxfe_flow **flow)
{
    *flow = NULL;
    if (!function || !ast_is_definition(function))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = bind_try_at(module, function);
    if (status != PTXFE_OK)
        return status;
    struct unit *unit = ast_function_unit_of(function);
    ptxfe_flow *made = malloc(sizeof *made);
    if (!made)
        return PTXFE_OUT_OF_MEMORY;
    *made = (ptxfe_flow){.module = module,
                         .unit = unit,
                         .revision = unit->revision,
                         .pass = unit->scopes->pass,
                         .cfg.function = function,
                         .uses.arena = &made->arena};
    status = flow_run(made, build_cfg, made);
    if (status == PTXFE_OK)
        *flow = made;
    else
        ptxfe_flow_free(made);
    return status;
}

void ptxfe_flow_free(ptxfe_flow *flow)
{
    if (flow)
        arena_free(&flow->arena);
    free(flow);
}

ptxfe_status ptxfe_flow_block_count(const ptxfe_flow *flow, size_t *count)
{
    ptxfe_status status = flow_require_block(flow, 0);
    if (status == PTXFE_OK)
        *count = flow->cfg.blocks.count;
    return status;
}

ptxfe_status ptxfe_flow_block(const ptxfe_flow *flow, size_t index, ptxfe_basic_block *block)
{
    ptxfe_status status = flow_require_block(flow, index);
    if (status == PTXFE_OK)
        *block = cfg_block(&flow->cfg, index);
    return status;
}

/* ---- On demand ---- */

const struct search *flow_search(ptxfe_flow *flow)
{
    if (flow->search)
        return flow->search;
    struct search *search = ARENA_NEW(&flow->arena, struct search);
    *search = search_start(&flow->arena, &flow->cfg, false);
    search_from(search, 0);
    return flow->search = search;
}

const struct tree *flow_tree(ptxfe_flow *flow, ptxfe_dominance which)
{
    if (flow->trees[which])
        return flow->trees[which];
    if (which == PTXFE_DOMINATORS)
        return flow->trees[which] =
                   find_dominators(&flow->arena, &flow->scratch, flow_search(flow));
    struct search search = search_start(&flow->scratch, &flow->cfg, true);
    search_from(&search, cfg_exit(&flow->cfg));
    return flow->trees[which] = find_dominators(&flow->arena, &flow->scratch, &search);
}

const struct crossings *flow_frontiers(ptxfe_flow *flow, enum frontier_kind kind)
{
    ptxfe_dominance which =
        kind == FRONTIER_OF_POST_DOMINATORS ? PTXFE_POST_DOMINATORS : PTXFE_DOMINATORS;
    if (!flow->frontiers[kind])
        flow->frontiers[kind] =
            find_frontiers(&flow->arena, &flow->scratch, &flow->cfg, flow_tree(flow, which), kind);
    return flow->frontiers[kind];
}

const struct loops *flow_loops(ptxfe_flow *flow)
{
    if (!flow->loops)
        flow->loops = find_loops(&flow->arena, &flow->scratch, flow_search(flow),
                                 flow_tree(flow, PTXFE_DOMINATORS));
    return flow->loops;
}

const struct crossings *flow_loop_exits(ptxfe_flow *flow)
{
    if (!flow->loop_exits)
        flow->loop_exits =
            find_loop_exits(&flow->arena, &flow->scratch, &flow->cfg, flow_loops(flow));
    return flow->loop_exits;
}

const struct ssa *flow_steps(ptxfe_flow *flow)
{
    if (!flow->ssa)
        flow->ssa = ssa_list(&flow->arena, &flow->cfg, flow->unit->scopes->symbols.count);
    return flow->ssa;
}

const struct ssa *flow_ssa(ptxfe_flow *flow)
{
    if (flow->ssa_state == SSA_UNLINKED && !flow->cfg.has_unknown_paths) {
        flow_steps(flow);
        bool fits =
            ssa_link(flow->ssa, &flow->arena, &flow->scratch, flow_tree(flow, PTXFE_DOMINATORS),
                     flow_frontiers(flow, FRONTIER_AHEAD), flow_loops(flow));
        flow->ssa_state = fits ? SSA_LINKED : SSA_TOO_LARGE;
    }
    return flow->ssa_state == SSA_LINKED ? flow->ssa : NULL;
}

uint32_t flow_step_of(ptxfe_flow *flow, const ptxfe_node *instruction)
{
    enum { LOOK_AHEAD = 64 };
    ptxfe_node *const *all = flow->cfg.instructions.items;
    uint32_t count = (uint32_t)flow->cfg.instructions.count;
    for (uint32_t i = flow->latest_step; i < count && i - flow->latest_step < LOOK_AHEAD; i++)
        if (all[i] == instruction)
            return flow->latest_step = i;
    /* The table is whole just if it has the last instruction, even after memory has run out. */
    if (!pointer_map_find(&flow->step_numbers, all[count - 1]))
        for (uint32_t i = 0; i < count; i++)
            *pointer_map_at(&flow->arena, &flow->step_numbers, all[i]) = i + 1;
    return flow->latest_step = pointer_map_find(&flow->step_numbers, instruction) - 1;
}
