/* Backward data flow in one pass, after Brandner and others, "Computing Liveness Sets for SSA-Form
 * Programs". A register that is live at the header of a loop either has a phi there, or is not
 * written in the loop and so is live throughout it. The pass takes blocks in postorder, lets a back
 * edge bring only the first kind, and keeps the second kind in one set for the whole loop.
 *
 * Unreachable blocks, and a function that has no SSA form, are iterated to a fixed point. */
#include "analysis/liveness.h"

#include "analysis/pending.h"

struct loop_state {
    set_id phis;       /* the registers whose phis at the header are read */
    set_id throughout; /* live in all of this loop, or of one around it that lies inside `outer` */
    uint32_t outer;    /* a loop around it; NO_BLOCK until the pass has finished this one */
};

struct solver {
    ptxfe_flow *flow;
    const struct cfg *cfg;
    const struct ssa *ssa; /* perhaps only its lists */
    struct liveness *live;
    set_id results;

    const struct loops *loops;      /* NULL if the pass in postorder is not used */
    struct loop_state *loop_states; /* by loop number */

    /* By step, in a search for dead code. That passes over a removable step while none of its
     * results is live, so its operands do not come alive either. */
    bool *is_needed;
};

/* ---- Steps ---- */

static void add_reads(struct solver *solver, uint32_t step)
{
    const struct ssa *ssa = solver->ssa;
    for (uint32_t i = ssa->steps[step].uses; i < ssa->steps[step + 1].uses; i++)
        if (ssa->uses.items[i].kind == PTXFE_USE_READ)
            draft_add(&solver->live->sets, ssa->uses.items[i].reg);
}

static bool note_if_needed(struct solver *solver, uint32_t index)
{
    const struct step *step = &solver->ssa->steps[index];
    bool is_needed = !ptxfe_is_removable(step->effects);
    for (uint32_t i = step->values; i < step[1].values && !is_needed; i++)
        is_needed = draft_has(&solver->live->sets, solver->ssa->values.items[i].reg);
    return solver->is_needed[index] = is_needed;
}

/* Takes the draft from after a step to before it. */
static void step_back(struct solver *solver, uint32_t step)
{
    const struct ssa *ssa = solver->ssa;
    if (solver->is_needed && !note_if_needed(solver, step))
        return;
    for (uint32_t i = ssa->steps[step].values; i < ssa->steps[step + 1].values; i++)
        if (!ssa->values.items[i].input_count)
            draft_remove(&solver->live->sets, ssa->values.items[i].reg);
    add_reads(solver, step);
}

/* ---- Loops ---- */

static struct loop_state *state_of(const struct solver *solver, uint32_t header)
{
    return &solver->loop_states[solver->loops->number[header]];
}

static bool is_finished(const struct solver *solver, uint32_t loop)
{
    return loop != NO_BLOCK && is_header(solver->loops, loop) &&
           state_of(solver, loop)->outer != NO_BLOCK;
}

/* What is live throughout this loop or a finished one around it. As in union-find, it halves the
 * path that it climbs. */
static set_id live_throughout(struct solver *solver, uint32_t loop)
{
    struct sets *sets = &solver->live->sets;
    set_id all = EMPTY_SET;
    for (; is_finished(solver, loop); loop = state_of(solver, loop)->outer) {
        struct loop_state *state = state_of(solver, loop);
        if (is_finished(solver, state->outer)) {
            const struct loop_state *outer = state_of(solver, state->outer);
            state->throughout = set_union(sets, outer->throughout, state->throughout);
            state->outer = outer->outer;
        }
        all = set_union(sets, all, state->throughout);
    }
    return all;
}

static void start_loops(struct solver *solver)
{
    const struct ssa *ssa = solver->ssa;
    const struct numbers *headers = &solver->loops->headers;
    struct sets *sets = &solver->live->sets;
    const bool *is_read = find_needed(solver->flow, ssa, true).values;
    solver->loop_states =
        arena_alloc(&solver->flow->scratch, headers->count * sizeof *solver->loop_states);
    for (size_t i = 0; i < headers->count; i++) {
        draft_start(sets, EMPTY_SET);
        SSA_FOR_PHIS (phi, ssa, headers->items[i])
            if (is_read[*phi])
                draft_add(sets, ssa->values.items[*phi].reg);
        solver->loop_states[i] = (struct loop_state){draft_finish(sets), EMPTY_SET, NO_BLOCK};
    }
}

static void finish_loop(struct solver *solver, uint32_t header)
{
    struct sets *sets = &solver->live->sets;
    draft_start(sets, solver->live->at_start[header]);
    SSA_FOR_PHIS (phi, solver->ssa, header)
        draft_remove(sets, solver->ssa->values.items[*phi].reg);
    state_of(solver, header)->throughout = draft_finish(sets);
    state_of(solver, header)->outer = solver->loops->tree.nodes[header].parent;
}

/* ---- Blocks ---- */

static set_id live_on_edge(struct solver *solver, const ptxfe_edge *edge)
{
    const struct loops *loops = solver->loops;
    set_id at_target = solver->live->at_start[edge->to];
    if (cfg_runs_off(solver->cfg, edge))
        return solver->results;
    if (!loops)
        return at_target;
    if (is_header(loops, edge->to) && loop_has(loops, edge->to, edge->from))
        return state_of(solver, edge->to)->phis;
    /* The finished loops around the target are those that the edge enters from the side. */
    return set_union(&solver->live->sets, at_target,
                     live_throughout(solver, loops->tree.nodes[edge->to].parent));
}

/* Sets what is live at the end of a block, and returns what is live at its start. */
static set_id solve_block(struct solver *solver, uint32_t block)
{
    struct liveness *live = solver->live;
    struct neighbours onward = cfg_neighbours(solver->cfg, block, false);
    set_id at_end = EMPTY_SET;
    for (uint32_t i = 0; i < onward.count; i++)
        at_end = set_union(&live->sets, at_end, live_on_edge(solver, &onward.edges[i]));
    live->at_end[block] = at_end;

    const struct block *bounds = &solver->cfg->blocks.items[block];
    draft_start(&live->sets, at_end);
    for (uint32_t i = bounds[1].instructions; i > bounds->instructions; i--)
        step_back(solver, i - 1);
    return draft_finish(&live->sets);
}

static void solve_in_postorder(struct solver *solver, const struct search *search)
{
    for (uint32_t i = 0; i < search->count; i++) {
        uint32_t block = search->postorder[i];
        solver->live->at_start[block] = solve_block(solver, block);
        if (solver->loops && is_header(solver->loops, block))
            finish_loop(solver, block);
    }
}

/* Outer loops come first, so each takes one union. */
static void spread_over_loops(struct solver *solver)
{
    const struct loops *loops = solver->loops;
    set_id *throughout = solver->live->throughout;
    for (uint32_t place = 1; place < loops->tree.count; place++) {
        uint32_t block = loops->tree.preorder[place];
        throughout[block] = throughout[loops->tree.nodes[block].parent];
        if (is_header(loops, block))
            throughout[block] = set_union(&solver->live->sets, throughout[block],
                                          state_of(solver, block)->throughout);
    }
}

/* ---- Iteration ---- */

/* Returns whether the set at its start has grown. */
static bool update_block(struct solver *solver, uint32_t block)
{
    struct liveness *live = solver->live;
    set_id before = live->at_start[block];
    set_id after = solve_block(solver, block);
    if (set_union(&live->sets, before, after) == before)
        return false;
    live->at_start[block] = after;
    return true;
}

/* Solves all blocks but the first `solved` of the postorder. Every other sweep goes the opposite
 * way, which carries a change along a whole chain of backward branches. */
static void iterate(struct solver *solver, uint32_t solved)
{
    uint32_t count = (uint32_t)solver->cfg->blocks.count;
    struct search search = search_start(&solver->flow->scratch, solver->cfg, false);
    for (uint32_t block = 0; block < count; block++)
        search_from(&search, block);
    bool *is_settled = arena_calloc(&solver->flow->scratch, count, sizeof *is_settled);
    for (uint32_t unsettled = count - solved, sweeps = 0; unsettled; sweeps++) {
        for (uint32_t i = solved; i < count; i++) {
            uint32_t block = search.postorder[sweeps % 2 ? count - 1 - i + solved : i];
            if (is_settled[block])
                continue;
            is_settled[block] = true;
            unsettled--;
            if (!update_block(solver, block))
                continue;
            struct neighbours sources = cfg_neighbours(solver->cfg, block, true);
            for (uint32_t j = 0; j < sources.count; j++) {
                unsettled += is_settled[neighbour_at(sources, j)];
                is_settled[neighbour_at(sources, j)] = false;
            }
        }
    }
}

/* ---- The whole function ---- */

static struct solver start(ptxfe_flow *flow, struct arena *arena)
{
    size_t count = flow->cfg.blocks.count;
    struct solver solver = {.flow = flow,
                            .cfg = &flow->cfg,
                            .ssa = flow_steps(flow),
                            .live = ARENA_NEW(arena, struct liveness)};
    solver.live->at_start = arena_calloc(arena, count, sizeof(set_id));
    solver.live->at_end = arena_calloc(arena, count, sizeof(set_id));
    solver.live->throughout = arena_calloc(arena, count, sizeof(set_id));
    sets_init(&solver.live->sets, arena, solver.ssa->register_count);
    draft_start(&solver.live->sets, EMPTY_SET);
    add_reads(&solver, solver.ssa->end_step);
    solver.results = draft_finish(&solver.live->sets);
    return solver;
}

/* Returns how many blocks it has solved: all that the entry reaches, or none. */
static uint32_t solve_reachable_blocks(struct solver *solver)
{
    ptxfe_flow *flow = solver->flow;
    if (flow_loops(flow)->headers.count) {
        if (!flow_ssa(flow))
            return 0;
        solver->loops = flow_loops(flow);
        start_loops(solver);
    }
    solve_in_postorder(solver, flow_search(flow));
    if (solver->loops)
        spread_over_loops(solver);
    return flow_search(flow)->count;
}

const struct liveness *flow_liveness(ptxfe_flow *flow)
{
    if (flow->liveness)
        return flow->liveness;
    struct solver solver = start(flow, &flow->arena);
    uint32_t solved = solve_reachable_blocks(&solver);
    if (solved < flow->cfg.blocks.count)
        iterate(&solver, solved);
    struct liveness *live = solver.live;
    if (solver.ssa->has_asynchronous_steps)
        add_pending_registers(&flow->scratch, &flow->cfg, &live->sets, live->at_start,
                              live->at_end);
    return flow->liveness = live;
}

bool *find_needed_steps_by_liveness(ptxfe_flow *flow)
{
    struct solver solver = start(flow, &flow->scratch);
    solver.is_needed = arena_calloc(&flow->scratch, solver.ssa->end_step, sizeof(bool));
    iterate(&solver, 0);
    for (uint32_t i = 0; i < solver.ssa->end_step; i++)
        solver.is_needed[i] &= search_has_found(flow_search(flow), solver.ssa->steps[i].block);
    return solver.is_needed;
}
