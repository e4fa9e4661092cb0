/* The public handle on one function's analyses. It runs each when it is first needed. */
#include "analysis/dominators.h"
#include "analysis/liveness.h"
#include "analysis/uses.h"
#include "bind/bind.h"

#include <stdlib.h>

struct ptxfe_flow {
    struct arena arena, scratch;
    const ptxfe_module *module;
    struct unit *unit;
    uint64_t revision; /* of the unit */
    uint32_t pass;     /* of its binding */
    struct cfg cfg;
    const struct dominance *trees[2]; /* by ptxfe_dominance */
    const struct liveness *liveness;
    struct instruction_list dead;
    bool knows_dead;

    /* The latest question, and the answers that last until the next. */
    const ptxfe_node *instruction;
    set_id set;
    struct uses uses;
    VECTOR(const ptxfe_symbol *) symbols;
};

static ptxfe_status run(ptxfe_flow *flow, void (*work)(void *flow))
{
    bool finished = arena_try(&flow->arena, &flow->scratch, work, flow);
    arena_free(&flow->scratch);
    return finished ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}

static ptxfe_status require_block(const ptxfe_flow *flow, size_t block)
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
    status = run(made, build_cfg);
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
    ptxfe_status status = require_block(flow, 0);
    if (status == PTXFE_OK)
        *count = flow->cfg.blocks.count;
    return status;
}

ptxfe_status ptxfe_flow_block(const ptxfe_flow *flow, size_t index, ptxfe_basic_block *block)
{
    ptxfe_status status = require_block(flow, index);
    if (status == PTXFE_OK)
        *block = cfg_block(&flow->cfg, index);
    return status;
}

/* ---- Dominators ---- */

static void build_dominators(void *context)
{
    ptxfe_flow *flow = context;
    flow->trees[PTXFE_DOMINATORS] =
        find_dominators(&flow->arena, &flow->scratch, &flow->cfg, false);
}

static void build_post_dominators(void *context)
{
    ptxfe_flow *flow = context;
    flow->trees[PTXFE_POST_DOMINATORS] =
        find_dominators(&flow->arena, &flow->scratch, &flow->cfg, true);
}

static ptxfe_status need_tree(ptxfe_flow *flow, ptxfe_dominance which, size_t block)
{
    if ((size_t)which >= COUNT_OF(flow->trees))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = require_block(flow, block);
    if (status != PTXFE_OK || flow->trees[which])
        return status;
    return run(flow, which == PTXFE_DOMINATORS ? build_dominators : build_post_dominators);
}

ptxfe_status ptxfe_flow_dominator(ptxfe_flow *flow, ptxfe_dominance which, size_t block,
                                  size_t *dominator)
{
    ptxfe_status status = need_tree(flow, which, block);
    if (status != PTXFE_OK)
        return status;
    uint32_t parent = flow->trees[which][block].parent;
    *dominator = parent == NO_BLOCK ? PTXFE_NO_BLOCK : parent;
    return PTXFE_OK;
}

ptxfe_status ptxfe_flow_dominates(ptxfe_flow *flow, ptxfe_dominance which, size_t a, size_t b,
                                  bool *dominates)
{
    ptxfe_status status = need_tree(flow, which, a > b ? a : b);
    if (status == PTXFE_OK)
        *dominates = is_above(&flow->trees[which][a], &flow->trees[which][b]);
    return status;
}

/* ---- Registers ---- */

static void list_uses(void *context)
{
    ptxfe_flow *flow = context;
    find_uses(&flow->uses, flow->cfg.function, flow->instruction);
}

ptxfe_status ptxfe_flow_register_uses(ptxfe_flow *flow, const ptxfe_node *instruction,
                                      const ptxfe_register_use **uses, size_t *count)
{
    flow->instruction = instruction;
    ptxfe_status status = require_block(flow, 0);
    if (status == PTXFE_OK && (!instruction || instruction->kind != PTXFE_NODE_INSTRUCTION ||
                               ast_unit_of(instruction) != flow->unit))
        status = PTXFE_BAD_ARGUMENT;
    if (status == PTXFE_OK)
        status = run(flow, list_uses);
    if (status != PTXFE_OK)
        return status;
    *uses = flow->uses.list.items;
    *count = flow->uses.list.count;
    return PTXFE_OK;
}

static ptxfe_status require_paths(const ptxfe_flow *flow, size_t block)
{
    ptxfe_status status = require_block(flow, block);
    return status == PTXFE_OK && flow->cfg.has_unknown_paths ? PTXFE_INVALID : status;
}

static void build_liveness(void *context)
{
    ptxfe_flow *flow = context;
    flow->liveness = find_liveness(&flow->arena, &flow->scratch, &flow->cfg);
}

/* Puts it in flow->set. */
static ptxfe_status need_live_set(ptxfe_flow *flow, size_t block, ptxfe_block_side side)
{
    ptxfe_status status = require_paths(flow, block);
    if (status == PTXFE_OK && !flow->liveness)
        status = run(flow, build_liveness);
    if (status == PTXFE_OK)
        flow->set = side == PTXFE_BLOCK_START ? flow->liveness->at_start[block]
                                              : flow->liveness->at_end[block];
    return status;
}

ptxfe_status ptxfe_flow_is_live(ptxfe_flow *flow, size_t block, ptxfe_block_side side,
                                const ptxfe_symbol *symbol, bool *is_live)
{
    if (symbol && !entity_is_local_register(symbol->entity))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = need_live_set(flow, block, side);
    if (status != PTXFE_OK)
        return status;
    bool is_own = !symbol || scopes_have(flow->unit->scopes, symbol);
    if (!is_own && (status = bind_try_symbol(symbol)) != PTXFE_OK)
        return status;
    const struct liveness *liveness = flow->liveness;
    *is_live = is_own && member_for(symbol) < liveness->registers.count &&
               set_has(&liveness->sets, flow->set, member_for(symbol));
    return PTXFE_OK;
}

static void list_member(void *context, uint32_t member)
{
    ptxfe_flow *flow = context;
    VECTOR_PUSH(&flow->arena, &flow->symbols, flow->liveness->registers.items[member]);
}

static void list_set(void *context)
{
    ptxfe_flow *flow = context;
    flow->symbols.count = 0;
    set_visit(&flow->liveness->sets, flow->set, list_member, flow);
}

ptxfe_status ptxfe_flow_live_registers(ptxfe_flow *flow, size_t block, ptxfe_block_side side,
                                       const ptxfe_symbol *const **symbols, size_t *count)
{
    ptxfe_status status = need_live_set(flow, block, side);
    if (status == PTXFE_OK)
        status = run(flow, list_set);
    if (status != PTXFE_OK)
        return status;
    *symbols = flow->symbols.items;
    *count = flow->symbols.count;
    return PTXFE_OK;
}

static void build_dead(void *context)
{
    ptxfe_flow *flow = context;
    flow->dead = find_dead(&flow->arena, &flow->scratch, &flow->cfg);
    flow->knows_dead = true;
}

ptxfe_status ptxfe_flow_dead_instructions(ptxfe_flow *flow, ptxfe_node *const **instructions,
                                          size_t *count)
{
    ptxfe_status status = require_paths(flow, 0);
    if (status == PTXFE_OK && !flow->knows_dead)
        status = run(flow, build_dead);
    if (status != PTXFE_OK)
        return status;
    *instructions = flow->dead.items;
    *count = flow->dead.count;
    return PTXFE_OK;
}
