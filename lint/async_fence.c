/* -Wasync-hazard, second half: a wgmma.mma_async with no wgmma.fence before it, since the function
 * started or since its registers were last written. The search goes backward from each. */
#include "lint/async_hazard.h"

/* Whether a thread can take the path from a block to the instruction. `to` is the next block on it,
 * or NO_BLOCK if there is none. */
static bool is_possible(const struct fragments *fragments, uint32_t block, uint32_t to,
                        uint32_t write)
{
    enum { MAX_LENGTH = 256 };
    struct linter *linter = fragments->linter;
    uint32_t start = linter->flow->ssa->steps[fragments->step].block;
    uint32_t path[MAX_LENGTH] = {block};
    int length = 1;
    for (; length < MAX_LENGTH && to != NO_BLOCK; length++) {
        path[length] = to;
        to = to == start ? NO_BLOCK : fragments->visits[to].from;
    }
    struct conditions conditions = {0};
    assume_step(linter, &conditions, fragments->step, true);
    while (--length > 0)
        assume_edge(linter, &conditions, path[length - 1], path[length]);
    if (write != NO_BLOCK)
        assume_step(linter, &conditions, write, true);
    return !conditions.is_impossible;
}

static void report(struct fragments *fragments, const ptxfe_node *written)
{
    struct linter *linter = fragments->linter;
    const ptxfe_node *mnemonic = ast_mnemonic(lint_instruction(linter, fragments->step));
    fragments->is_reported[fragments->step] = true;
    if (!written) {
        ast_warning(linter->found, CODE_ASYNC_HAZARD, mnemonic,
                    "no wgmma.fence comes before this, the first wgmma.mma_async");
        return;
    }
    ast_warning(linter->found, CODE_ASYNC_HAZARD, mnemonic,
                "no wgmma.fence comes between the write of '%.80s' and this", ast_text(written));
    ast_note(linter->found, written, "it is written here");
}

/* From before a step to the start of its block, and on to the queue. Returns whether the search is
 * over. A guarded fence is taken to run, and a callee may have one. One warning on a path is
 * enough. */
static bool pass_block(struct fragments *fragments, uint32_t block, uint32_t step, uint32_t to)
{
    struct linter *linter = fragments->linter;
    while (step-- > linter->flow->cfg.blocks.items[block].instructions) {
        ptxfe_opcode opcode = lint_opcode(linter, step);
        if (opcode == PTXFE_OP_WGMMA_FENCE || opcode == PTXFE_OP_CALL ||
            opcode == PTXFE_OP_UNKNOWN || fragments->is_reported[step] ||
            fragments_are_shared(fragments, step))
            return false;
        struct touch touch = fragments_touch(fragments, step);
        if (!touch.writes || fragments_pass_renaming(fragments, step) ||
            !is_possible(fragments, block, to, step))
            continue;
        report(fragments, touch.name);
        return true;
    }
    if (block == 0 && is_possible(fragments, block, to, NO_BLOCK)) {
        report(fragments, NULL);
        return true;
    }
    struct neighbours sources = cfg_neighbours(&linter->flow->cfg, block, true);
    for (uint32_t i = 0; i < sources.count; i++) {
        struct visit *next = &fragments->visits[neighbour_at(sources, i)];
        if (next->round == fragments->round)
            continue;
        *next = (struct visit){fragments->round, block, 0};
        VECTOR_PUSH(linter->scratch, &fragments->queue, neighbour_at(sources, i));
    }
    return !lint_spend(linter, sources.count);
}

void lint_missing_fence(struct fragments *fragments)
{
    const struct ssa *ssa = fragments->linter->flow->ssa;
    bool is_over =
        pass_block(fragments, ssa->steps[fragments->step].block, fragments->step, NO_BLOCK);
    for (size_t next = 0; next < fragments->queue.count && !is_over; next++) {
        uint32_t block = fragments->queue.items[next];
        is_over = pass_block(fragments, block, ssa->cfg->blocks.items[block + 1].instructions,
                             fragments->visits[block].from);
    }
}
