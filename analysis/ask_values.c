/* The public questions about values: their chains, origins and uniformity. */
#include "analysis/origin.h"
#include "analysis/uniformity.h"

struct question {
    ptxfe_flow *flow;
    const ptxfe_node *node;
    uint32_t step; /* of that node */
    uint32_t value;
    struct origin origin;
    ptxfe_uniformity uniformity;
};

static void build_ssa(void *flow)
{
    flow_ssa(flow);
}

static ptxfe_status need_ssa(ptxfe_flow *flow, size_t block)
{
    ptxfe_status status = flow_require_paths(flow, block);
    if (status == PTXFE_OK && flow->ssa_state == SSA_UNLINKED)
        status = flow_run(flow, build_ssa, flow);
    return status == PTXFE_OK && flow->ssa_state == SSA_TOO_LARGE ? PTXFE_TOO_LARGE : status;
}

/* `work` may be NULL, here and in the next. */
static ptxfe_status ask_of_value(struct question *question, size_t value,
                                 void (*work)(void *question))
{
    ptxfe_status status = need_ssa(question->flow, 0);
    if (status != PTXFE_OK)
        return status;
    if (value >= question->flow->ssa->values.count)
        return PTXFE_BAD_ARGUMENT;
    question->value = (uint32_t)value;
    return work ? flow_run(question->flow, work, question) : PTXFE_OK;
}

static void find_step(void *context)
{
    struct question *question = context;
    question->step = flow_step_of(question->flow, ast_statement_of(question->node));
}

static ptxfe_status ask_of_node(struct question *question, void (*work)(void *question))
{
    ptxfe_flow *flow = question->flow;
    ptxfe_status status = need_ssa(flow, 0);
    if (status != PTXFE_OK)
        return status;
    const ptxfe_node *node = question->node;
    if (!node || ast_statement_of(node)->kind != PTXFE_NODE_INSTRUCTION ||
        !ast_is_within(node, flow->cfg.function))
        return PTXFE_BAD_ARGUMENT;
    status = flow_run(flow, find_step, question);
    return status == PTXFE_OK && work ? flow_run(flow, work, question) : status;
}

static ptxfe_node *instruction_at(const struct ssa *ssa, uint32_t step)
{
    return step < ssa->end_step ? ssa->cfg->instructions.items[step] : NULL;
}

/* ---- Values ---- */

ptxfe_status ptxfe_flow_value_count(ptxfe_flow *flow, size_t *count)
{
    ptxfe_status status = need_ssa(flow, 0);
    if (status == PTXFE_OK)
        *count = flow->ssa->values.count;
    return status;
}

ptxfe_status ptxfe_flow_value(ptxfe_flow *flow, size_t index, ptxfe_value *value)
{
    ptxfe_status status = ask_of_value(&(struct question){.flow = flow}, index, NULL);
    if (status != PTXFE_OK)
        return status;
    const struct ssa *ssa = flow->ssa;
    const struct value *found = &ssa->values.items[index];
    *value = (ptxfe_value){
        .kind = (ptxfe_value_kind)found->kind,
        .symbol = ssa->registers[found->reg],
        .block = value_block(ssa, found),
        .instruction = found->kind == PTXFE_VALUE_WRITE ? instruction_at(ssa, found->place) : NULL,
        .name = found->name};
    return PTXFE_OK;
}

static size_t value_named(const struct ssa *ssa, uint32_t step, const ptxfe_node *name)
{
    uint32_t use = ssa_use_of(ssa, step, name);
    if (use != NO_USE)
        return ssa->uses.items[use].value;
    for (uint32_t i = ssa->steps[step].values; i < ssa->steps[step + 1].values; i++)
        if (ssa->values.items[i].name == name)
            return i;
    return PTXFE_NO_VALUE;
}

ptxfe_status ptxfe_flow_value_of(ptxfe_flow *flow, const ptxfe_node *operand, size_t *value)
{
    struct question question = {.flow = flow, .node = operand};
    ptxfe_status status = ask_of_node(&question, NULL);
    if (status != PTXFE_OK)
        return status;
    const ptxfe_node *name = ast_name_in(operand);
    *value = name ? value_named(flow->ssa, question.step, name) : PTXFE_NO_VALUE;
    return PTXFE_OK;
}

ptxfe_status ptxfe_flow_values_written(ptxfe_flow *flow, const ptxfe_node *instruction,
                                       size_t *first, size_t *count)
{
    struct question question = {.flow = flow, .node = instruction};
    ptxfe_status status = ask_of_node(&question, NULL);
    if (status != PTXFE_OK)
        return status;
    const struct step *step = &flow->ssa->steps[question.step];
    *first = step->values;
    *count = step[1].values - step->values;
    return PTXFE_OK;
}

ptxfe_status ptxfe_flow_phis(ptxfe_flow *flow, size_t block, const uint32_t **values, size_t *count)
{
    ptxfe_status status = need_ssa(flow, block);
    if (status != PTXFE_OK)
        return status;
    const uint32_t *first = &flow->ssa->first_phi[block];
    *values = flow->ssa->phis + first[0];
    *count = first[1] - first[0];
    return PTXFE_OK;
}

/* ---- Uses ---- */

static void list_use(ptxfe_flow *flow, struct use_list *list, uint32_t index)
{
    const struct ssa *ssa = flow->ssa;
    const struct use *use = &ssa->uses.items[index];
    ptxfe_value_use shown = {.kind = (ptxfe_value_use_kind)use->kind,
                             .value = use->value,
                             .into = use->kind == PTXFE_USE_READ ? PTXFE_NO_VALUE : use->user};
    if (use->kind == PTXFE_USE_PHI) {
        shown.block = use->from == NO_BLOCK ? PTXFE_NO_BLOCK : use->from;
    } else {
        uint32_t step =
            use->kind == PTXFE_USE_READ ? use->user : ssa->values.items[use->user].place;
        shown.block = ssa->steps[step].block;
        shown.instruction = instruction_at(ssa, step);
        shown.name = use->name;
    }
    VECTOR_PUSH(&flow->arena, list, shown);
}

static ptxfe_status give_uses(ptxfe_status status, const struct use_list *list,
                              const ptxfe_value_use **uses, size_t *count)
{
    if (status == PTXFE_OK) {
        *uses = list->items;
        *count = list->count;
    }
    return status;
}

static void list_values_used(void *context)
{
    const struct question *question = context;
    ptxfe_flow *flow = question->flow;
    const struct step *step = &flow->ssa->steps[question->step];
    flow->values_used.count = 0;
    for (uint32_t i = step->uses; i < step[1].uses; i++)
        list_use(flow, &flow->values_used, i);
}

ptxfe_status ptxfe_flow_values_used(ptxfe_flow *flow, const ptxfe_node *instruction,
                                    const ptxfe_value_use **uses, size_t *count)
{
    struct question question = {.flow = flow, .node = instruction};
    return give_uses(ask_of_node(&question, list_values_used), &flow->values_used, uses, count);
}

static void list_inputs(void *context)
{
    const struct question *question = context;
    ptxfe_flow *flow = question->flow;
    const struct value *value = &flow->ssa->values.items[question->value];
    flow->value_inputs.count = 0;
    for (uint32_t i = 0; i < value->input_count; i++)
        list_use(flow, &flow->value_inputs, value->inputs + i);
}

ptxfe_status ptxfe_flow_value_inputs(ptxfe_flow *flow, size_t value, const ptxfe_value_use **uses,
                                     size_t *count)
{
    struct question question = {.flow = flow};
    return give_uses(ask_of_value(&question, value, list_inputs), &flow->value_inputs, uses, count);
}

static void list_value_uses(void *context)
{
    const struct question *question = context;
    ptxfe_flow *flow = question->flow;
    flow->value_uses.count = 0;
    SSA_FOR_USES (use, flow->ssa, question->value)
        list_use(flow, &flow->value_uses, use);
}

ptxfe_status ptxfe_flow_value_uses(ptxfe_flow *flow, size_t value, const ptxfe_value_use **uses,
                                   size_t *count)
{
    struct question question = {.flow = flow};
    return give_uses(ask_of_value(&question, value, list_value_uses), &flow->value_uses, uses,
                     count);
}

/* ---- Origins ---- */

static ptxfe_status give_origin(ptxfe_status status, const struct question *question,
                                ptxfe_origin *origin)
{
    if (status != PTXFE_OK)
        return status;
    const struct origin *found = &question->origin;
    bool has_source = found->source && (found->base || found->space);
    *origin = (ptxfe_origin){
        .base = (ptxfe_base_kind)found->base,
        .symbol = found->symbol,
        .field = found->field,
        .has_offset = found->has_offset,
        .offset = (int64_t)found->offset,
        .space = (ptxfe_space)found->space,
        .is_generic = found->is_generic,
        .source = has_source ? instruction_at(question->flow->ssa, found->source - 1) : NULL,
        .known_bits = found->known,
        .bits = found->bits,
        .is_constant = found->is_constant};
    return PTXFE_OK;
}

static void find_value_origin(void *context)
{
    struct question *question = context;
    question->origin = flow_origins(question->flow)[question->value];
}

ptxfe_status ptxfe_flow_value_origin(ptxfe_flow *flow, size_t value, ptxfe_origin *origin)
{
    struct question question = {.flow = flow};
    return give_origin(ask_of_value(&question, value, find_value_origin), &question, origin);
}

static void find_operand_origin(void *context)
{
    struct question *question = context;
    question->origin = flow_operand_origin(question->flow, question->step, question->node);
}

ptxfe_status ptxfe_flow_operand_origin(ptxfe_flow *flow, const ptxfe_node *operand,
                                       ptxfe_origin *origin)
{
    struct question question = {.flow = flow, .node = operand};
    return give_origin(ask_of_node(&question, find_operand_origin), &question, origin);
}

/* ---- Uniformity ---- */

static void build_uniformity(void *flow)
{
    flow_uniformity(flow);
}

static void build_block_uniformity(void *flow)
{
    flow_block_uniformity(flow);
}

/* Once `status` says that the question is sound. */
static ptxfe_status need_uniformity(ptxfe_flow *flow, ptxfe_status status)
{
    return status == PTXFE_OK && !flow->uniformity ? flow_run(flow, build_uniformity, flow)
                                                   : status;
}

ptxfe_status ptxfe_flow_value_uniformity(ptxfe_flow *flow, size_t value,
                                         ptxfe_uniformity *uniformity)
{
    ptxfe_status status =
        need_uniformity(flow, ask_of_value(&(struct question){.flow = flow}, value, NULL));
    if (status == PTXFE_OK)
        *uniformity = (ptxfe_uniformity)flow->uniformity->values[value].level;
    return status;
}

static void find_operand_uniformity(void *context)
{
    struct question *question = context;
    question->uniformity = flow_operand_uniformity(question->flow, question->step, question->node);
}

ptxfe_status ptxfe_flow_operand_uniformity(ptxfe_flow *flow, const ptxfe_node *operand,
                                           ptxfe_uniformity *uniformity)
{
    struct question question = {.flow = flow, .node = operand};
    ptxfe_status status = ask_of_node(&question, find_operand_uniformity);
    if (status == PTXFE_OK)
        *uniformity = question.uniformity;
    return status;
}

ptxfe_status ptxfe_flow_branch_uniformity(ptxfe_flow *flow, size_t block,
                                          ptxfe_uniformity *uniformity)
{
    ptxfe_status status = need_uniformity(flow, need_ssa(flow, block));
    if (status == PTXFE_OK)
        *uniformity = (ptxfe_uniformity)flow->uniformity->branches[block].level;
    return status;
}

ptxfe_status ptxfe_flow_block_uniformity(ptxfe_flow *flow, size_t block,
                                         ptxfe_uniformity *uniformity)
{
    ptxfe_status status = need_ssa(flow, block);
    if (status == PTXFE_OK && !flow->block_uniformity)
        status = flow_run(flow, build_block_uniformity, flow);
    if (status == PTXFE_OK)
        *uniformity = (ptxfe_uniformity)flow->block_uniformity[block].level;
    return status;
}
