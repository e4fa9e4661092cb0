/* Finds what is known of each address, for the three warnings that judge one. */
#include "analysis/accesses.h"
#include "lint/linter.h"

static bool find_origin(struct linter *linter, struct addressed *address)
{
    const ptxfe_memory_access *access = &address->access;
    if (access->addressing != PTXFE_BY_ADDRESS || access->space == PTXFE_SPACE_TMEM)
        return false;
    address->is_direct = access->base && names_a(access->base, ENTITY_VARIABLE);
    if (address->is_direct && !access->index) {
        struct origin offset = origin_of_constant((uint64_t)access->offset, 64);
        address->origin = origin_of_variable(ast_symbol(access->base));
        origin_add(&address->origin, &offset, 64);
        return true;
    }
    if (!flow_ssa(linter->flow))
        return false;
    address->origin = flow_operand_origin(linter->flow, address->step, access->operand);
    return true;
}

static void lint_accesses_of(struct linter *linter, uint32_t step)
{
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    size_t count = find_accesses(lint_instruction(linter, step), accesses);
    for (size_t i = 0; i < count; i++) {
        struct addressed address = {.step = step, .access = accesses[i]};
        if (!find_origin(linter, &address))
            continue;
        if (lint_access_space(linter, &address))
            return;
        lint_out_of_bounds(linter, &address);
        lint_misaligned(linter, &address);
    }
}

void lint_addresses(struct linter *linter)
{
    if (!lint_wants(linter, CODE_ADDRESS_SPACE) && !lint_wants(linter, CODE_OUT_OF_BOUNDS) &&
        !lint_wants(linter, CODE_MISALIGNED))
        return;
    for (size_t i = 0; i < linter->accesses.count; i++)
        lint_accesses_of(linter, linter->accesses.items[i]);
    for (size_t i = 0; i < linter->conversions.count && flow_ssa(linter->flow); i++)
        lint_conversion_space(linter, linter->conversions.items[i]);
}
