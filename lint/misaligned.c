/* -Wmisaligned: an address with a low bit that is surely set, and that its access needs clear. */
#include "lint/conditions.h"

/* The manual does not state the larger alignments that the description gives these instructions. */
static bool is_alignment_certain(const struct linter *linter, const struct addressed *address)
{
    const char *opcode = ast_variant(lint_instruction(linter, address->step))->opcode_name;
    return address->access.align <= 8 || !(strstr(opcode, "tensor") || strstr(opcode, "fabric"));
}

void lint_misaligned(struct linter *linter, const struct addressed *address)
{
    const ptxfe_memory_access *access = &address->access;
    unsigned excess = (unsigned)address->origin.bits & (access->align - 1);
    bool touches_nothing = access->extent == PTXFE_EXTENT_EXACT && !access->bytes;
    if (!excess || touches_nothing || !is_alignment_certain(linter, address) ||
        !lint_can_run(linter, address->step))
        return;
    unsigned modulus = access->align;
    if (address->origin.known < 32 && 1U << address->origin.known < modulus)
        modulus = 1U << address->origin.known;
    ast_warning(linter->found, CODE_MISALIGNED, access->operand,
                "this address must be a multiple of %u, but is always %u past a multiple of %u",
                access->align, excess, modulus);
    lint_note_trail(linter, address->step, access->operand);
    if (address->origin.base != PTXFE_BASE_ADDRESS)
        return;
    const ptxfe_symbol *variable = address->origin.symbol;
    ast_note(linter->found, variable->entity->name, "'%.80s' is aligned to %u",
             variable->name->text, (unsigned)variable->entity->align);
}
