/* -Wmember-mask: a warp operation that names no thread, and so not even the one that runs it. */
#include "lint/conditions.h"

void lint_member_masks(struct linter *linter)
{
    if (!lint_wants(linter, CODE_MEMBER_MASK))
        return;
    for (size_t i = 0; i < linter->warp_operations.count; i++) {
        uint32_t step = linter->warp_operations.items[i];
        const ptxfe_node *mask = ast_operand(lint_instruction(linter, step), "membermask");
        uint64_t lanes = 0;
        if (!lint_constant_of(linter, step, mask, &lanes) || (uint32_t)lanes ||
            !lint_can_run(linter, step))
            continue;
        ast_warning(linter->found, CODE_MEMBER_MASK, mask,
                    "this member mask is empty, but must name each thread that runs the "
                    "instruction; the whole warp is 0xffffffff");
        lint_note_trail(linter, step, mask);
    }
}
