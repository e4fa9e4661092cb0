/* -Wbarrier-count: a barrier that waits for more threads than the block can have. */
#include "analysis/layout.h"
#include "lint/conditions.h"

enum { WARP_SIZE = 32 };

void lint_barrier_counts(struct linter *linter)
{
    if (!lint_wants(linter, CODE_BARRIER_COUNT))
        return;
    for (size_t i = 0; i < linter->barriers.count; i++) {
        uint32_t step = linter->barriers.items[i];
        const ptxfe_node *operand = ast_operand(lint_instruction(linter, step), "b");
        uint64_t count = 0;
        /* A barrier counts whole warps, even the last of a block that does not fill it. */
        if (!lint_constant_of(linter, step, operand, &count) ||
            (uint32_t)count <= round_up(lint_most_threads(linter), WARP_SIZE) ||
            !lint_can_run(linter, step))
            continue;
        ast_warning(linter->found, CODE_BARRIER_COUNT, operand,
                    "this barrier is for %u threads, but a block has at most %u, so it never opens",
                    (unsigned)count, (unsigned)lint_most_threads(linter));
        lint_note_trail(linter, step, operand);
        if (lint_launch_bounds(linter))
            ast_note(linter->found, lint_launch_bounds(linter), "the block's size is set here");
    }
}
