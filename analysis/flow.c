/* The public handle on one function's analyses. It runs each when it is first needed. */
#include "analysis/dominators.h"
#include "analysis/liveness.h"
#include "analysis/uses.h"

#include <stdlib.h>

struct ptxfe_flow {
    struct arena arena, scratch;
    const ptxfe_module *module;
    uint64_t revision;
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

static ptxfe_status admit_block(const ptxfe_flow *flow, size_t block)
{
    if (flow->revision != flow->module->revision)
        return PTXFE_STALE;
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
    ptxfe_status status = admit_node(module, function, PTXFE_NODE_FUNCTION);
    if (status != PTXFE_OK)
        return status;
    if (!function_body(function) || function->flags & NODE_REMOVED)
        return PTXFE_BAD_ARGUMENT;
    ptxfe_flow *made = malloc(sizeof *made);
    if (!made)
        return PTXFE_OUT_OF_MEMORY;
    *made = (ptxfe_flow){.module = module,
                         .revision = module->revision,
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
    ptxfe_status status = admit_block(flow, 0);
    if (status == PTXFE_OK)
        *count = flow->cfg.blocks.count;
    return status;
}

ptxfe_status ptxfe_flow_block(const ptxfe_flow *flow, size_t index, ptxfe_basic_block *block)
{
    ptxfe_status status = admit_block(flow, index);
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
    ptxfe_status status = admit_block(flow, block);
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
    ptxfe_status status = admit_block(flow, 0);
    if (status == PTXFE_OK)
        status = admit_node(flow->module, instruction, PTXFE_NODE_INSTRUCTION);
    if (status == PTXFE_OK)
        status = run(flow, list_uses);
    if (status != PTXFE_OK)
        return status;
    *uses = flow->uses.list.items;
    *count = flow->uses.list.count;
    return PTXFE_OK;
}

static ptxfe_status admit_paths(const ptxfe_flow *flow, size_t block)
{
    ptxfe_status status = admit_block(flow, block);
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
    ptxfe_status status = admit_paths(flow, block);
    if (status == PTXFE_OK && !flow->liveness)
        status = run(flow, build_liveness);
    if (status == PTXFE_OK)
        flow->set = side == PTXFE_BLOCK_START ? flow->liveness->at_start[block]
                                              : flow->liveness->at_end[block];
    return status;
}

/* Compares declarations, as each check makes its own symbols. */
static bool is_followed(const struct liveness *liveness, const ptxfe_symbol *symbol)
{
    if (member_for(symbol) >= liveness->registers.count)
        return false;
    const ptxfe_symbol *own = liveness->registers.items[member_for(symbol)];
    return !symbol || (own && own->entity->name == symbol->entity->name);
}

ptxfe_status ptxfe_flow_is_live(ptxfe_flow *flow, size_t block, ptxfe_block_side side,
                                const ptxfe_symbol *symbol, bool *is_live)
{
    if (symbol && !is_own_register(symbol->entity))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = need_live_set(flow, block, side);
    if (status == PTXFE_OK)
        *is_live = is_followed(flow->liveness, symbol) &&
                   set_has(&flow->liveness->sets, flow->set, member_for(symbol));
    return status;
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
    ptxfe_status status = admit_paths(flow, 0);
    if (status == PTXFE_OK && !flow->knows_dead)
        status = run(flow, build_dead);
    if (status != PTXFE_OK)
        return status;
    *instructions = flow->dead.items;
    *count = flow->dead.count;
    return PTXFE_OK;
}
