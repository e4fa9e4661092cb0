/* -Wasync-hazard, first half: a register that is touched while a wgmma.mma_async still has it.
 *
 * The search goes forward from each such instruction, and counts the groups that are closed on the
 * way. wgmma.wait_group N ends it once its own group has N others after it. */
#include "ast/constant.h"
#include "lint/async_hazard.h"

enum progress { GOES_ON, HAS_LANDED, IS_REPORTED };

/* Whether a thread can take the path by which the search came to a step. `from` is as in
 * a visit. */
static bool is_possible(const struct fragments *fragments, uint32_t step, uint32_t from)
{
    enum { MAX_LENGTH = 256 };
    struct linter *linter = fragments->linter;
    struct conditions conditions = {0};
    assume_step(linter, &conditions, step, true);
    uint32_t block = linter->flow->ssa->steps[step].block;
    uint32_t start = linter->flow->ssa->steps[fragments->step].block;
    for (int i = 0; i < MAX_LENGTH && from != NO_BLOCK; i++) {
        assume_edge(linter, &conditions, from, block);
        block = from;
        from = block == start ? NO_BLOCK : fragments->visits[block].from;
    }
    assume_step(linter, &conditions, fragments->step, true);
    return !conditions.is_impossible;
}

static void report(struct fragments *fragments, uint32_t step, struct touch touch, uint32_t commits)
{
    struct linter *linter = fragments->linter;
    if (fragments->is_reported[step])
        return;
    fragments->is_reported[step] = true;
    ast_warning(linter->found, CODE_ASYNC_HAZARD, touch.name,
                "'%.80s' is %s while wgmma.mma_async may still be using it; %s",
                ast_text(touch.name), touch.writes ? "written" : "read",
                commits ? "wait for its group with wgmma.wait_group"
                        : "write wgmma.commit_group, and then wgmma.wait_group");
    ast_note(linter->found, ast_mnemonic(lint_instruction(linter, fragments->step)),
             commits ? "it starts here, and no wait is sure to cover its group"
                     : "it starts here, and is in no group yet, so no wait covers it");
}

/* A guarded wait or commit is taken to run. A callee may wait. */
static enum progress pass_step(struct fragments *fragments, uint32_t step, struct visit *visit)
{
    const ptxfe_node *instruction = lint_instruction(fragments->linter, step);
    ptxfe_opcode opcode = lint_opcode(fragments->linter, step);
    visit->commits += opcode == PTXFE_OP_WGMMA_COMMIT_GROUP;
    if (opcode == PTXFE_OP_UNKNOWN || opcode == PTXFE_OP_CALL ||
        (opcode == PTXFE_OP_WGMMA_WAIT_GROUP &&
         visit->commits > ast_value_of(nodes_at(ast_operands(instruction), 0))))
        return HAS_LANDED;
    struct touch touch = fragments_touch(fragments, step);
    if (!touch.name) /* a later one with the same registers has a search of its own */
        return step == fragments->step || fragments_are_shared(fragments, step) ? HAS_LANDED
                                                                                : GOES_ON;
    /* Once the accumulator has new registers, its old ones may be free. */
    if (fragments_pass_renaming(fragments, step) ||
        (touch.writes && fragments->renaming_block != NO_BLOCK) ||
        !is_possible(fragments, step, visit->from))
        return GOES_ON;
    report(fragments, step, touch, visit->commits);
    return IS_REPORTED;
}

/* From a step to the end of its block, and on to the queue. Returns whether the search is over. */
static bool pass_block(struct fragments *fragments, uint32_t block, uint32_t step,
                       struct visit visit)
{
    const struct cfg *cfg = &fragments->linter->flow->cfg;
    for (; step < cfg->blocks.items[block + 1].instructions; step++) {
        enum progress progress = pass_step(fragments, step, &visit);
        if (progress != GOES_ON)
            return progress == IS_REPORTED;
    }
    struct neighbours onward = cfg_neighbours(cfg, block, false);
    for (uint32_t i = 0; i < onward.count; i++) {
        struct visit *next = &fragments->visits[neighbour_at(onward, i)];
        if (next->round == fragments->round && next->commits <= visit.commits)
            continue;
        *next = (struct visit){fragments->round, block, visit.commits};
        VECTOR_PUSH(fragments->linter->scratch, &fragments->queue, neighbour_at(onward, i));
    }
    return !lint_spend(fragments->linter, onward.count);
}

void lint_registers_in_flight(struct fragments *fragments)
{
    const struct ssa *ssa = fragments->linter->flow->ssa;
    bool is_over = pass_block(fragments, ssa->steps[fragments->step].block, fragments->step + 1,
                              (struct visit){.from = NO_BLOCK});
    for (size_t next = 0; next < fragments->queue.count && !is_over; next++) {
        uint32_t block = fragments->queue.items[next];
        is_over = pass_block(fragments, block, ssa->cfg->blocks.items[block].instructions,
                             fragments->visits[block]);
    }
}
