/* -Wdivergent-barrier: a barrier of the whole block that only some of its threads reach.
 *
 * Threads that have ended count as having arrived. So a branch is at fault only if those that it
 * takes past the barrier go on: to another barrier, or to work that comes after this one. */
#include "analysis/uniformity.h"
#include "ast/constant.h"
#include "lint/conditions.h"

struct barrier {
    struct linter *linter;
    uint32_t step, block;
    uint32_t branch; /* the step that takes some threads past it */
    /* By block. */
    bool *leads_here; /* in this turn of each loop around the barrier */
    bool *goes_on;
};

static bool has_modifier(const struct linter *linter, uint32_t step, const char *modifier)
{
    return isa_has_modifier(ast_variant(lint_instruction(linter, step)), modifier);
}

static bool is_aligned(const struct linter *linter, uint32_t step)
{
    return lint_opcode(linter, step) == PTXFE_OP_BAR || has_modifier(linter, step, "aligned");
}

/* Whether two instructions may be for the same one of the block's barriers. */
static bool may_share_number(const struct linter *linter, uint32_t step, uint32_t other)
{
    const ptxfe_node *a = ast_operand(lint_instruction(linter, step), "a");
    const ptxfe_node *b = ast_operand(lint_instruction(linter, other), "a");
    return step != other &&
           (!ast_is_constant(a) || !ast_is_constant(b) || ast_value_of(a) == ast_value_of(b));
}

static bool is_shared(struct linter *linter, uint32_t step, bool only_with_guarded)
{
    for (size_t i = 0; i < linter->barriers.count && lint_spend(linter, 1); i++) {
        uint32_t other = linter->barriers.items[i];
        if (may_share_number(linter, step, other) &&
            (!only_with_guarded || ast_has_guard(lint_instruction(linter, other))))
            return true;
    }
    return !linter->work_left;
}

static bool waits_for_whole_block(struct linter *linter, uint32_t step)
{
    const ptxfe_node *count = ast_operand(lint_instruction(linter, step), "b");
    const ptxfe_node *bounds = lint_launch_bounds(linter);
    uint64_t threads = 0;
    if (has_modifier(linter, step, "arrive"))
        return false;
    if (!count)
        return true;
    /* With a count, a barrier is as a rule shared by several instructions. */
    return bounds && bounds->word == WORD_REQNTID && !is_shared(linter, step, false) &&
           lint_constant_of(linter, step, count, &threads) && threads == lint_most_threads(linter);
}

/* Whether a predicate or an index comes from a special register, and can differ between threads. */
static bool differs(struct linter *linter, uint32_t step, const struct divergence *divergence)
{
    if (divergence->level == PTXFE_BLOCK_UNIFORM || !divergence->is_from_special)
        return false;
    struct conditions runs = {0};
    struct conditions is_skipped = {0};
    assume_step(linter, &runs, step, true);
    assume_step(linter, &is_skipped, step, false);
    return !runs.is_impossible && !is_skipped.is_impossible;
}

/* ---- Where threads go ---- */

static bool *block_set(const struct linter *linter)
{
    size_t count = linter->flow->cfg.blocks.count;
    return memset(arena_resize(linter->scratch, NULL, count), 0, count);
}

static bool starts_next_turn(const struct barrier *barrier, const ptxfe_edge *edge)
{
    const struct loops *loops = flow_loops(barrier->linter->flow);
    return is_header(loops, edge->to) && loop_has(loops, edge->to, edge->from) &&
           loop_has(loops, edge->to, barrier->block);
}

static void find_ways_here(struct barrier *barrier)
{
    const struct cfg *cfg = &barrier->linter->flow->cfg;
    struct numbers stack = {0};
    barrier->leads_here[barrier->block] = true;
    VECTOR_PUSH(barrier->linter->scratch, &stack, barrier->block);
    while (stack.count) {
        struct neighbours sources = cfg_neighbours(cfg, stack.items[--stack.count], true);
        for (const ptxfe_edge *edge = sources.edges; edge < sources.edges + sources.count; edge++) {
            if (barrier->leads_here[edge->from] || starts_next_turn(barrier, edge))
                continue;
            barrier->leads_here[edge->from] = true;
            VECTOR_PUSH(barrier->linter->scratch, &stack, edge->from);
        }
    }
    VECTOR_RELEASE(&stack);
}

static void find_ways_on(struct barrier *barrier, const bool *has_work)
{
    struct linter *linter = barrier->linter;
    barrier->goes_on[barrier->block] = true;
    lint_flood(linter, barrier->goes_on, false, NULL);
    for (size_t i = 0; i < linter->flow->cfg.blocks.count; i++)
        barrier->goes_on[i] &= has_work[i];
    for (size_t i = 0; i < linter->barriers.count; i++) {
        uint32_t step = linter->barriers.items[i];
        if (!ast_operand(lint_instruction(linter, step), "b"))
            barrier->goes_on[linter->flow->ssa->steps[step].block] = true;
    }
    lint_flood(linter, barrier->goes_on, true, NULL);
}

/* Whether an edge takes a thread past the barrier, where another edge of its block would not. */
static bool skips(const struct barrier *barrier, const ptxfe_edge *edge)
{
    const struct loops *loops = flow_loops(barrier->linter->flow);
    if (!barrier->goes_on[edge->to])
        return false;
    if (barrier->leads_here[edge->from] && edge->from != barrier->block)
        return !barrier->leads_here[edge->to] || starts_next_turn(barrier, edge);
    return shared_loop_depth(loops, edge->from, barrier->block) >
           shared_loop_depth(loops, edge->to, barrier->block);
}

/* The step of such a branch that threads may differ on, or NO_STEP. */
static uint32_t find_branch(const struct barrier *barrier)
{
    ptxfe_flow *flow = barrier->linter->flow;
    for (size_t i = 0; i < flow->cfg.successors.count; i++) {
        const ptxfe_edge *edge = &flow->cfg.successors.items[i];
        const struct block *bounds = &flow->cfg.blocks.items[edge->from];
        const struct divergence *divergence = &flow_uniformity(flow)->branches[edge->from];
        if (divergence->is_from_special && bounds->instructions < bounds[1].instructions &&
            search_has_found(flow_search(flow), edge->from) && skips(barrier, edge) &&
            differs(barrier->linter, bounds[1].instructions - 1, divergence))
            return bounds[1].instructions - 1;
    }
    return NO_STEP;
}

static const struct divergence *divergence_of(const struct barrier *barrier)
{
    ptxfe_flow *flow = barrier->linter->flow;
    return &flow_uniformity(flow)->branches[flow->ssa->steps[barrier->branch].block];
}

/* Threads may meet at different instructions for one barrier: at `bar` and `barrier.aligned` if
 * each warp keeps together, and else in any way. */
static bool has_partner(const struct barrier *barrier)
{
    struct linter *linter = barrier->linter;
    const struct block_uniformity *block_uniformity = flow_block_uniformity(linter->flow);
    const struct tree *dominators = flow_tree(linter->flow, PTXFE_DOMINATORS);
    if (is_aligned(linter, barrier->step) && divergence_of(barrier)->level == PTXFE_VARYING)
        return false;
    for (size_t i = 0; i < linter->barriers.count; i++) {
        uint32_t step = linter->barriers.items[i];
        uint32_t block = linter->flow->ssa->steps[step].block;
        if (block_uniformity[block].branch != NO_BLOCK && !barrier->leads_here[block] &&
            !tree_is_above(dominators, barrier->block, block) &&
            may_share_number(linter, barrier->step, step))
            return true;
    }
    return false;
}

/* ---- Reports ---- */

static void report(struct linter *linter, uint32_t step, uint32_t branch,
                   const struct divergence *divergence)
{
    ast_warning(linter->found, CODE_DIVERGENT_BARRIER, lint_instruction(linter, step),
                "this barrier is for the whole block, but only some of its threads %s it",
                branch == NO_STEP ? "run" : "reach");
    if (branch != NO_STEP)
        ast_note(linter->found, lint_instruction(linter, branch), "this takes the others past it");
    ast_note(linter->found, lint_instruction(linter, divergence->cause),
             "the condition comes from this value, which differs between threads");
}

static bool judge_guard(struct linter *linter, uint32_t step)
{
    const ptxfe_node *guard = ast_guard(lint_instruction(linter, step));
    uint32_t value = guard ? lint_value_of(linter, step, guard) : NO_VALUE;
    if (value == NO_VALUE)
        return false;
    const struct divergence *divergence = &flow_uniformity(linter->flow)->values[value];
    if (!is_aligned(linter, step) && is_shared(linter, step, true))
        return false; /* the others may run another instruction for it */
    if (!differs(linter, step, divergence))
        return false;
    report(linter, step, NO_STEP, divergence);
    return true;
}

static void judge_branches(struct linter *linter, uint32_t step, const bool *has_work)
{
    const struct cfg *cfg = &linter->flow->cfg;
    struct barrier barrier = {linter,  step, linter->flow->ssa->steps[step].block,
                              NO_STEP, NULL, NULL};
    if (flow_block_uniformity(linter->flow)[barrier.block].branch == NO_BLOCK ||
        !lint_spend(linter, cfg->successors.count + linter->barriers.count) ||
        !lint_can_run(linter, step))
        return;
    barrier.leads_here = block_set(linter);
    barrier.goes_on = block_set(linter);
    find_ways_here(&barrier);
    find_ways_on(&barrier, has_work);
    barrier.branch = find_branch(&barrier);
    if (barrier.branch != NO_STEP && !has_partner(&barrier))
        report(linter, step, barrier.branch, divergence_of(&barrier));
    arena_release(barrier.leads_here);
    arena_release(barrier.goes_on);
}

/* To return from a .func is to go on with whatever its caller does. */
static const bool *find_work(const struct linter *linter)
{
    const unsigned idle = PTXFE_EFFECT_READS_MEMORY | PTXFE_EFFECT_READS_CARRY |
                          PTXFE_EFFECT_WRITES_CARRY | PTXFE_EFFECT_BRANCHES | PTXFE_EFFECT_EXITS |
                          PTXFE_EFFECT_TRAPS |
                          (linter->function->word == WORD_ENTRY ? PTXFE_EFFECT_RETURNS : 0U);
    const struct ssa *ssa = linter->flow->ssa;
    bool *has_work = block_set(linter);
    for (uint32_t step = 0; step < ssa->end_step; step++)
        has_work[ssa->steps[step].block] |= (ssa->steps[step].effects & ~idle) != 0;
    return has_work;
}

void lint_divergent_barriers(struct linter *linter)
{
    if (!linter->barriers.count || !lint_wants(linter, CODE_DIVERGENT_BARRIER) ||
        !flow_ssa(linter->flow))
        return;
    const bool *has_work = find_work(linter);
    for (size_t i = 0; i < linter->barriers.count; i++) {
        uint32_t step = linter->barriers.items[i];
        if (waits_for_whole_block(linter, step) && !judge_guard(linter, step))
            judge_branches(linter, step, has_work);
    }
}
