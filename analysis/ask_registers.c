/* The public questions about registers: their uses, liveness, and dead code. */
#include "analysis/liveness.h"
#include "bind/bind.h"

struct question {
    ptxfe_flow *flow;
    const ptxfe_node *instruction;
    set_id set, throughout;
};

static void list_uses(void *context)
{
    const struct question *question = context;
    find_uses(&question->flow->uses, question->flow->cfg.function, question->instruction);
}

ptxfe_status ptxfe_flow_register_uses(ptxfe_flow *flow, const ptxfe_node *instruction,
                                      const ptxfe_register_use **uses, size_t *count)
{
    ptxfe_status status = flow_require_block(flow, 0);
    if (status == PTXFE_OK && (!instruction || instruction->kind != PTXFE_NODE_INSTRUCTION ||
                               ast_unit_of(instruction) != flow->unit))
        status = PTXFE_BAD_ARGUMENT;
    if (status == PTXFE_OK)
        status =
            flow_run(flow, list_uses, &(struct question){.flow = flow, .instruction = instruction});
    if (status != PTXFE_OK)
        return status;
    *uses = flow->uses.list.items;
    *count = flow->uses.list.count;
    return PTXFE_OK;
}

static void build_liveness(void *flow)
{
    flow_liveness(flow);
}

static ptxfe_status find_live_sets(struct question *question, size_t block, ptxfe_block_side side)
{
    ptxfe_flow *flow = question->flow;
    ptxfe_status status = flow_require_paths(flow, block);
    if (status == PTXFE_OK && !flow->liveness)
        status = flow_run(flow, build_liveness, flow);
    if (status != PTXFE_OK)
        return status;
    const struct liveness *live = flow->liveness;
    question->set = side == PTXFE_BLOCK_START ? live->at_start[block] : live->at_end[block];
    question->throughout = live->throughout[block];
    return PTXFE_OK;
}

ptxfe_status ptxfe_flow_is_live(ptxfe_flow *flow, size_t block, ptxfe_block_side side,
                                const ptxfe_symbol *symbol, bool *is_live)
{
    if (symbol && !entity_is_local_register(symbol->entity))
        return PTXFE_BAD_ARGUMENT;
    struct question question = {.flow = flow};
    ptxfe_status status = find_live_sets(&question, block, side);
    if (status != PTXFE_OK)
        return status;
    bool is_own = !symbol || scopes_have(flow->unit->scopes, symbol);
    if (!is_own && (status = bind_try_symbol(symbol)) != PTXFE_OK)
        return status;
    const struct sets *sets = &flow->liveness->sets;
    uint32_t reg = register_number(symbol);
    *is_live = is_own && reg < flow->ssa->register_count &&
               (set_has(sets, question.set, reg) || set_has(sets, question.throughout, reg));
    return PTXFE_OK;
}

static void list_member(void *context, uint32_t member)
{
    ptxfe_flow *flow = context;
    VECTOR_PUSH(&flow->arena, &flow->symbols, flow->ssa->registers[member]);
}

static void list_set(void *context)
{
    const struct question *question = context;
    question->flow->symbols.count = 0;
    struct sets *sets = (struct sets *)&question->flow->liveness->sets; /* no set changes */
    set_visit(sets, set_union(sets, question->set, question->throughout), list_member,
              question->flow);
}

ptxfe_status ptxfe_flow_live_registers(ptxfe_flow *flow, size_t block, ptxfe_block_side side,
                                       const ptxfe_symbol *const **symbols, size_t *count)
{
    struct question question = {.flow = flow};
    ptxfe_status status = find_live_sets(&question, block, side);
    if (status == PTXFE_OK)
        status = flow_run(flow, list_set, &question);
    if (status != PTXFE_OK)
        return status;
    *symbols = flow->symbols.items;
    *count = flow->symbols.count;
    return PTXFE_OK;
}

static void build_dead(void *flow)
{
    flow_dead_instructions(flow);
}

ptxfe_status ptxfe_flow_dead_instructions(ptxfe_flow *flow, ptxfe_node *const **instructions,
                                          size_t *count)
{
    ptxfe_status status = flow_require_paths(flow, 0);
    if (status == PTXFE_OK)
        status = flow_run(flow, build_dead, flow);
    if (status != PTXFE_OK)
        return status;
    *instructions = flow->dead->items;
    *count = flow->dead->count;
    return PTXFE_OK;
}
