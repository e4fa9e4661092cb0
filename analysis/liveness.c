/* Backward data flow, by sweeps over the blocks. Each sweep takes news only one loop deeper, so
 * where loops are deep the SSA form first tells what is live at each header. */
#include "analysis/liveness.h"

#include "analysis/pending.h"

enum { SHALLOW_DEPTH = 2 };

struct solver {
    ptxfe_flow *flow;
    const struct cfg *cfg;
    const struct ssa *ssa; /* perhaps only its lists */
    struct liveness *live;
    set_id results;
    struct search search; /* from the entry, and then from each block that it left out */
    bool *is_settled;     /* by block */
    size_t unsettled;
    set_id *seeds; /* by block: what is already known to be live at its start */

    /* By step, in a search for dead code. That passes over a removable step while none of its
     * results is live, so its operands do not come alive either. */
    bool *is_needed;
};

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

static void set_live_at_start(struct solver *solver, uint32_t block, set_id set)
{
    set = set_union(&solver->live->sets, set, solver->seeds[block]);
    set_id before = solver->live->at_start[block];
    if (set_union(&solver->live->sets, before, set) == before)
        return;
    solver->live->at_start[block] = set;
    struct neighbours sources = cfg_neighbours(solver->cfg, block, true);
    for (uint32_t i = 0; i < sources.count; i++) {
        solver->unsettled += solver->is_settled[neighbour_at(sources, i)];
        solver->is_settled[neighbour_at(sources, i)] = false;
    }
}

static void update_block(struct solver *solver, uint32_t block)
{
    struct liveness *live = solver->live;
    struct neighbours onward = cfg_neighbours(solver->cfg, block, false);
    set_id at_end = EMPTY_SET;
    for (uint32_t i = 0; i < onward.count; i++) {
        const ptxfe_edge *edge = &onward.edges[i];
        at_end =
            set_union(&live->sets, at_end,
                      cfg_runs_off(solver->cfg, edge) ? solver->results : live->at_start[edge->to]);
    }
    live->at_end[block] = at_end;

    const struct block *bounds = &solver->cfg->blocks.items[block];
    draft_start(&live->sets, at_end);
    for (uint32_t i = bounds[1].instructions; i > bounds->instructions; i--)
        step_back(solver, i - 1);
    set_live_at_start(solver, block, draft_finish(&live->sets));
}

/* The first sweep is in postorder, and settles all but loops. Every other one goes the opposite
 * way, which carries news along a whole chain of backward branches. */
static void sweep(struct solver *solver, size_t limit)
{
    const struct search *search = &solver->search;
    for (size_t done = 0; solver->unsettled && done < limit; done++) {
        for (uint32_t i = 0; i < search->count; i++) {
            uint32_t block = done % 2 ? search_in_order(search, i) : search->postorder[i];
            if (solver->is_settled[block])
                continue;
            solver->is_settled[block] = true;
            solver->unsettled--;
            update_block(solver, block);
        }
    }
}

/* ---- Deep loops ---- */

static bool has_deep_loops(const struct loops *loops)
{
    for (size_t i = 0; i < loops->headers.count; i++)
        if (loop_depth(loops, loops->headers.items[i]) > SHALLOW_DEPTH)
            return true;
    return false;
}

static void seed(struct solver *solver, uint32_t header, set_id set)
{
    solver->seeds[header] = set_union(&solver->live->sets, solver->seeds[header], set);
    set_live_at_start(solver, header, solver->live->at_start[header]);
}

/* A register that a loop writes is live at its header just if a read needs its phi there. */
static void seed_phis(struct solver *solver, const struct loops *loops)
{
    const struct ssa *ssa = solver->ssa;
    struct sets *sets = &solver->live->sets;
    const bool *is_read = find_needs(solver->flow, ssa, true).values;
    for (size_t i = 0; i < loops->headers.count; i++) {
        uint32_t header = loops->headers.items[i];
        draft_start(sets, EMPTY_SET);
        for (uint32_t j = ssa->first_phi[header]; j < ssa->first_phi[header + 1]; j++)
            if (is_read[ssa->phis[j]])
                draft_add(sets, ssa->values.items[ssa->phis[j]].reg);
        seed(solver, header, draft_finish(sets));
    }
}

/* Any other that is live at the header is live in all of the loop, inner headers included. */
static void seed_invariants(struct solver *solver, const struct loops *loops)
{
    const struct ssa *ssa = solver->ssa;
    struct sets *sets = &solver->live->sets;
    set_id *through =
        arena_calloc(&solver->flow->scratch, solver->cfg->blocks.count, sizeof(set_id));
    for (size_t i = 0; i < loops->headers.count; i++) {
        uint32_t header = loops->headers.items[i];
        draft_start(sets, solver->live->at_start[header]);
        for (uint32_t j = ssa->first_phi[header]; j < ssa->first_phi[header + 1]; j++)
            draft_remove(sets, ssa->values.items[ssa->phis[j]].reg);
        set_id own = draft_finish(sets);
        through[header] = set_union(sets, own, through[loops->tree.nodes[header].parent]);
        seed(solver, header, through[header]);
    }
}

/* ---- The whole function ---- */

static struct solver start(ptxfe_flow *flow, struct arena *arena)
{
    size_t count = flow->cfg.blocks.count;
    struct solver solver = {.flow = flow,
                            .cfg = &flow->cfg,
                            .ssa = flow_steps(flow),
                            .live = ARENA_NEW(arena, struct liveness),
                            .search = *flow_search(flow),
                            .is_settled = arena_calloc(&flow->scratch, count, sizeof(bool)),
                            .unsettled = count,
                            .seeds = arena_calloc(&flow->scratch, count, sizeof(set_id))};
    if (solver.search.count < count) {
        solver.search = search_start(&flow->scratch, solver.cfg, false);
        for (uint32_t block = 0; block < count; block++)
            search_from(&solver.search, block);
    }
    solver.live->at_start = arena_calloc(arena, count, sizeof(set_id));
    solver.live->at_end = arena_calloc(arena, count, sizeof(set_id));
    sets_init(&solver.live->sets, arena, solver.ssa->register_count);
    draft_start(&solver.live->sets, EMPTY_SET);
    add_reads(&solver, solver.ssa->end_step);
    solver.results = draft_finish(&solver.live->sets);
    return solver;
}

const struct liveness *flow_liveness(ptxfe_flow *flow)
{
    if (flow->liveness)
        return flow->liveness;
    struct solver solver = start(flow, &flow->arena);
    if (has_deep_loops(flow_loops(flow)) && flow_ssa(flow)) {
        seed_phis(&solver, flow_loops(flow));
        sweep(&solver, 1);
        seed_invariants(&solver, flow_loops(flow));
    }
    sweep(&solver, SIZE_MAX);
    struct liveness *live = solver.live;
    add_pending_registers(&flow->scratch, &flow->cfg, &live->sets, live->at_start, live->at_end);
    return flow->liveness = live;
}

bool *sweep_for_needed_steps(ptxfe_flow *flow)
{
    struct solver solver = start(flow, &flow->scratch);
    solver.is_needed = arena_calloc(&flow->scratch, solver.ssa->end_step, sizeof(bool));
    sweep(&solver, SIZE_MAX);
    for (uint32_t i = 0; i < solver.ssa->end_step; i++)
        solver.is_needed[i] &= search_has_found(flow_search(flow), solver.ssa->steps[i].block);
    return solver.is_needed;
}
