/* Dead code: marks what is needed, backward along the chains from uses to values. */
#include "analysis/liveness.h"

struct marker {
    const struct ssa *ssa;
    struct needed needed;
    uint32_t *stack; /* of values; each goes on it once */
    uint32_t height;
};

static void need_value(struct marker *marker, uint32_t value)
{
    if (marker->needed.values[value])
        return;
    marker->needed.values[value] = true;
    marker->stack[marker->height++] = value;
}

static void need_step(struct marker *marker, uint32_t step)
{
    const struct ssa *ssa = marker->ssa;
    if (marker->needed.steps[step])
        return;
    marker->needed.steps[step] = true;
    for (uint32_t i = ssa->steps[step].uses; i < ssa->steps[step + 1].uses; i++)
        if (ssa->uses.items[i].kind == PTXFE_USE_READ)
            need_value(marker, ssa->uses.items[i].value);
}

static void follow_values(struct marker *marker)
{
    const struct ssa *ssa = marker->ssa;
    while (marker->height) {
        const struct value *value = &ssa->values.items[marker->stack[--marker->height]];
        if (value->kind == PTXFE_VALUE_WRITE)
            need_step(marker, value->place);
        for (uint32_t i = 0; i < value->input_count; i++)
            need_value(marker, ssa->uses.items[value->inputs + i].value);
    }
}

struct needed find_needed(ptxfe_flow *flow, const struct ssa *ssa, bool keeps_all)
{
    struct arena *scratch = &flow->scratch;
    const struct search *search = flow_search(flow);
    struct marker marker = {.ssa = ssa,
                            .needed = {arena_calloc(scratch, ssa->end_step + 1, sizeof(bool)),
                                       arena_calloc(scratch, ssa->values.count, sizeof(bool))},
                            .stack = arena_alloc(scratch, ssa->values.count * sizeof(uint32_t))};
    for (uint32_t i = 0; i <= ssa->end_step; i++) {
        const struct step *step = &ssa->steps[i];
        if (step->block == NO_BLOCK || !search_has_found(search, step->block))
            continue;
        if (keeps_all || !ptxfe_is_removable(step->effects)) {
            need_step(&marker, i);
            follow_values(&marker);
        }
    }
    return marker.needed;
}

const struct instruction_list *flow_dead_instructions(ptxfe_flow *flow)
{
    if (flow->dead)
        return flow->dead;
    const struct ssa *ssa = flow_ssa(flow);
    const bool *is_needed =
        ssa ? find_needed(flow, ssa, false).steps : find_needed_steps_by_liveness(flow);
    const struct step *steps = flow_steps(flow)->steps;
    struct instruction_list *dead = ARENA_NEW(&flow->arena, struct instruction_list);
    for (size_t i = 0; i < flow->cfg.instructions.count; i++)
        if (!is_needed[i] && ptxfe_is_removable(steps[i].effects))
            VECTOR_PUSH(&flow->arena, dead, flow->cfg.instructions.items[i]);
    return flow->dead = dead;
}
