/* -Waddress-space: an address of one state space, or a generic one, that is used as another's. */
#include "analysis/accesses.h"
#include "lint/conditions.h"

/* What an instruction takes an address for. */
struct reading {
    ptxfe_space space; /* PTXFE_SPACE_GENERIC for a generic address into any space */
    bool is_generic;
};

/* A block's own shared addresses are those of the cluster too, and the other way round they
 * may be. */
static ptxfe_space family_of(ptxfe_space space)
{
    return space == PTXFE_SPACE_SHARED_CLUSTER ? PTXFE_SPACE_SHARED : space_as_written(space);
}

static bool fits(const struct origin *origin, struct reading reading)
{
    ptxfe_space space = family_of(origin->space);
    ptxfe_space wanted = family_of(reading.space);
    if (!space)
        return true;
    /* A global address is its own generic one. The window of the parameters lies in the
     * global one. */
    if (space == PTXFE_SPACE_GLOBAL ||
        (space == PTXFE_SPACE_PARAM && origin->is_generic && wanted == PTXFE_SPACE_GLOBAL))
        return wanted == PTXFE_SPACE_GLOBAL || wanted == PTXFE_SPACE_GENERIC;
    return origin->is_generic == reading.is_generic &&
           (wanted == space || wanted == PTXFE_SPACE_GENERIC);
}

static const char *describe(struct arena *arena, struct reading reading)
{
    if (reading.space == PTXFE_SPACE_GENERIC)
        return "a generic address";
    return arena_format(arena, reading.is_generic ? "a generic address in .%s" : "a .%s address",
                        lint_space_name(reading.space));
}

static bool judge(struct linter *linter, uint32_t step, const ptxfe_node *operand,
                  struct origin origin, struct reading reading)
{
    /* To take the address of a .func's parameter moves it to local memory. */
    if (!origin.space && origin.base == PTXFE_BASE_ADDRESS && origin.symbol->entity->parameter &&
        family_of(reading.space) != PTXFE_SPACE_PARAM)
        origin.space = PTXFE_SPACE_LOCAL;
    if (fits(&origin, reading) || !lint_can_run(linter, step))
        return false;
    const char *advice = "";
    if (lint_opcode(linter, step) != PTXFE_OP_CVTA &&
        (reading.space == PTXFE_SPACE_GENERIC ||
         family_of(reading.space) == family_of(origin.space)))
        advice = arena_format(linter->scratch, "; convert it with cvta%s.%s",
                              origin.is_generic ? ".to" : "", lint_space_name(origin.space));
    ast_warning(linter->found, CODE_ADDRESS_SPACE, operand, "this is %s, but is used as %s%s",
                describe(linter->scratch, (struct reading){origin.space, origin.is_generic}),
                describe(linter->scratch, reading), advice);
    lint_note_trail(linter, step, operand);
    return true;
}

/* ptxas itself converts a variable that a generic access names, and refuses other mismatches.
 * tcgen05.commit works with either kind of shared address, and Triton relies on that. */
bool lint_access_space(struct linter *linter, const struct addressed *address)
{
    ptxfe_space space = address->access.space;
    return !address->is_direct && lint_opcode(linter, address->step) != PTXFE_OP_TCGEN05_COMMIT &&
           judge(linter, address->step, address->access.operand, address->origin,
                 (struct reading){space, space == PTXFE_SPACE_GENERIC});
}

void lint_conversion_space(struct linter *linter, uint32_t step)
{
    const ptxfe_node *instruction = lint_instruction(linter, step);
    const struct isa_variant *variant = ast_variant(instruction);
    const ptxfe_node *operand = nodes_at(ast_operands(instruction), 1);
    struct origin origin = flow_operand_origin(linter->flow, step, operand);
    if (origin.space || origin.base == PTXFE_BASE_ADDRESS)
        judge(linter, step, operand, origin,
              (struct reading){ptxfe_find_space(isa_slot_value(variant, "space")),
                               isa_has_modifier(variant, "to")});
}
