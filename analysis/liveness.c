/* Backward data flow. Dead code is found by the same solver, told to pass over a removable
 * instruction while none of its results is live: its operands then do not come alive either. */
#include "analysis/liveness.h"

#include "analysis/pending.h"
#include "analysis/uses.h"

/* A ptxfe_register_use, small enough to go over many times. */
struct access {
    uint32_t member : 29, is_read : 1, is_written : 1, is_killed : 1;
};

struct step {
    uint32_t accesses; /* where its own start */
    bool may_be_dead, is_dead;
};

struct solver {
    const struct cfg *cfg;
    struct arena *arena, *scratch;
    struct liveness *live;
    VECTOR(struct access) accesses;
    struct step *steps; /* by instruction, and one more for the end of the body */
    set_id results;
};

static void record_uses(struct solver *solver, const struct uses *uses)
{
    for (size_t i = 0; i < uses->list.count; i++) {
        const ptxfe_register_use *use = &uses->list.items[i];
        uint32_t member = member_for(use->symbol);
        while (solver->live->registers.count <= member)
            VECTOR_PUSH(solver->arena, &solver->live->registers, NULL);
        solver->live->registers.items[member] = use->symbol;
        VECTOR_PUSH(
            solver->scratch, &solver->accesses,
            (struct access){member & 0x1FFFFFFF, use->is_read, use->is_written, use->is_killed});
    }
}

static void prepare(struct solver *solver, bool seeks_dead)
{
    const struct cfg *cfg = solver->cfg;
    struct uses uses = {.arena = solver->scratch};
    size_t count = cfg->instructions.count;
    solver->steps = arena_calloc(solver->scratch, count + 1, sizeof *solver->steps);
    for (size_t i = 0; i < count; i++) {
        find_uses(&uses, cfg->function, cfg->instructions.items[i]);
        record_uses(solver, &uses);
        solver->steps[i].may_be_dead = seeks_dead && ptxfe_is_removable(uses.effects);
        solver->steps[i + 1].accesses = (uint32_t)solver->accesses.count;
    }
    uses.list.count = 0;
    add_result_uses(&uses, cfg->function);
    record_uses(solver, &uses);

    struct sets *sets = &solver->live->sets;
    sets_init(sets, solver->arena, solver->live->registers.count);
    draft_start(sets, EMPTY_SET);
    for (size_t i = 0; i < uses.list.count; i++)
        draft_add(sets, member_for(uses.list.items[i].symbol));
    solver->results = draft_finish(sets);
}

/* Takes the draft from after an instruction to before it. */
static void step_back(struct solver *solver, struct step *step)
{
    struct sets *sets = &solver->live->sets;
    const struct access *accesses = solver->accesses.items;
    uint32_t end = step[1].accesses;
    step->is_dead = step->may_be_dead;
    for (uint32_t i = step->accesses; i < end && step->is_dead; i++)
        step->is_dead = !accesses[i].is_written || !draft_has(sets, accesses[i].member);
    if (step->is_dead)
        return;
    for (uint32_t i = step->accesses; i < end; i++)
        if (accesses[i].is_killed)
            draft_remove(sets, accesses[i].member);
    for (uint32_t i = step->accesses; i < end; i++)
        if (accesses[i].is_read)
            draft_add(sets, accesses[i].member);
}

/* Returns whether more is live at the block's start than before. */
static bool update_block(struct solver *solver, uint32_t block)
{
    struct liveness *live = solver->live;
    struct neighbours onward = cfg_neighbours(solver->cfg, block, false);
    set_id at_end = EMPTY_SET;
    for (uint32_t i = 0; i < onward.count; i++) {
        const ptxfe_edge *edge = &onward.edges[i];
        /* Running off the end of the body returns, as `ret` does. */
        bool runs_off = edge->kind == PTXFE_EDGE_NEXT && edge->to == cfg_exit(solver->cfg);
        at_end =
            set_union(&live->sets, at_end, runs_off ? solver->results : live->at_start[edge->to]);
    }
    live->at_end[block] = at_end;

    const struct block *bounds = &solver->cfg->blocks.items[block];
    draft_start(&live->sets, at_end);
    for (uint32_t i = bounds[1].instructions; i > bounds->instructions; i--)
        step_back(solver, &solver->steps[i - 1]);
    set_id before = live->at_start[block];
    live->at_start[block] = draft_finish(&live->sets);
    return live->at_start[block] != before;
}

/* Sweeps in postorder settle all but loops at once. Every other sweep goes the opposite way, which
 * carries news along a whole chain of backward branches. */
static void settle(struct solver *solver)
{
    const struct cfg *cfg = solver->cfg;
    struct search search = search_start(solver->scratch, cfg, false);
    for (uint32_t block = 0; block < cfg->blocks.count; block++)
        search_from(&search, block);

    bool *is_settled = arena_calloc(solver->scratch, search.count, sizeof *is_settled);
    bool is_reversed = false;
    for (size_t unsettled = search.count; unsettled; is_reversed = !is_reversed) {
        for (uint32_t i = 0; i < search.count; i++) {
            uint32_t block = search.postorder[is_reversed ? search.count - 1 - i : i];
            if (is_settled[block])
                continue;
            is_settled[block] = true;
            unsettled--;
            if (!update_block(solver, block))
                continue;
            struct neighbours sources = cfg_neighbours(cfg, block, true);
            for (uint32_t j = 0; j < sources.count; j++) {
                unsettled += is_settled[neighbour_at(sources, j)];
                is_settled[neighbour_at(sources, j)] = false;
            }
        }
    }
}

static struct solver solve(struct arena *arena, struct arena *scratch, const struct cfg *cfg,
                           bool seeks_dead)
{
    struct solver solver = {
        .cfg = cfg, .arena = arena, .scratch = scratch, .live = ARENA_NEW(arena, struct liveness)};
    solver.live->at_start = arena_calloc(arena, cfg->blocks.count, sizeof(set_id));
    solver.live->at_end = arena_calloc(arena, cfg->blocks.count, sizeof(set_id));
    prepare(&solver, seeks_dead);
    settle(&solver);
    return solver;
}

struct liveness *find_liveness(struct arena *arena, struct arena *scratch, const struct cfg *cfg)
{
    struct liveness *live = solve(arena, scratch, cfg, false).live;
    add_pending_registers(scratch, cfg, &live->sets, live->at_start, live->at_end);
    return live;
}

struct instruction_list find_dead(struct arena *arena, struct arena *scratch, const struct cfg *cfg)
{
    const struct step *steps = solve(scratch, scratch, cfg, true).steps;
    VECTOR(ptxfe_node *) dead = {0};
    for (size_t i = 0; i < cfg->instructions.count; i++)
        if (steps[i].is_dead)
            VECTOR_PUSH(arena, &dead, cfg->instructions.items[i]);
    return (struct instruction_list){dead.items, dead.count};
}
