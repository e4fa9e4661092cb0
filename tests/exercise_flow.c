/* Asks every question about control flow and values, of every block, loop and value. */
#include "tests/exercise.h"

struct visit {
    struct outcome *outcome;
    ptxfe_module *module;
    ptxfe_flow *flow;
};

static bool worked(const struct visit *visit, ptxfe_status status)
{
    visit->outcome->ran_out_of_memory |= status == PTXFE_OUT_OF_MEMORY;
    return status == PTXFE_OK;
}

static void note(const struct visit *visit, uint64_t answer)
{
    visit->outcome->digest = visit->outcome->digest * 31 + answer;
}

static void note_count(const struct visit *visit, ptxfe_status status, const size_t *count)
{
    if (worked(visit, status))
        note(visit, *count);
}

static void ask_of_instruction(const struct visit *visit, const ptxfe_node *instruction)
{
    ptxfe_flow *flow = visit->flow;
    const ptxfe_value_use *uses = NULL;
    size_t first = 0;
    size_t count = 0;
    note_count(visit, ptxfe_flow_values_written(flow, instruction, &first, &count), &count);
    note_count(visit, ptxfe_flow_values_used(flow, instruction, &uses, &count), &count);
    for (size_t i = 0; i < ptxfe_operand_count(instruction); i++) {
        const ptxfe_node *operand = ptxfe_operand_at(instruction, i);
        ptxfe_origin origin;
        ptxfe_uniformity level;
        note_count(visit, ptxfe_flow_value_of(flow, operand, &first), &first);
        if (worked(visit, ptxfe_flow_operand_origin(flow, operand, &origin)))
            note(visit, origin.bits);
        if (worked(visit, ptxfe_flow_operand_uniformity(flow, operand, &level)))
            note(visit, level);
    }
}

static void ask_of_block(const struct visit *visit, size_t index, const ptxfe_basic_block *block)
{
    ptxfe_flow *flow = visit->flow;
    const uint32_t *numbers = NULL;
    const ptxfe_edge *edges = NULL;
    size_t count = 0;
    bool is_live = false;
    ptxfe_uniformity level;
    note_count(visit, ptxfe_flow_frontier(flow, PTXFE_DOMINATORS, index, &numbers, &count), &count);
    note_count(visit, ptxfe_flow_control_dependences(flow, index, &edges, &count), &count);
    note_count(visit, ptxfe_flow_loop_of(flow, index, &count), &count);
    note_count(visit, ptxfe_flow_phis(flow, index, &numbers, &count), &count);
    if (worked(visit, ptxfe_flow_is_live(flow, index, PTXFE_BLOCK_END, NULL, &is_live)))
        note(visit, is_live);
    if (worked(visit, ptxfe_flow_branch_uniformity(flow, index, &level)))
        note(visit, level);
    if (worked(visit, ptxfe_flow_block_uniformity(flow, index, &level)))
        note(visit, level);
    for (size_t i = 0; i < block->instruction_count; i++)
        ask_of_instruction(visit, block->instructions[i]);
}

static void ask_of_value(const struct visit *visit, size_t value)
{
    const ptxfe_value_use *uses = NULL;
    size_t count = 0;
    ptxfe_origin origin;
    note_count(visit, ptxfe_flow_value_inputs(visit->flow, value, &uses, &count), &count);
    note_count(visit, ptxfe_flow_value_uses(visit->flow, value, &uses, &count), &count);
    if (worked(visit, ptxfe_flow_value_origin(visit->flow, value, &origin)))
        note(visit, origin.known_bits);
}

static void ask_of_function(const struct visit *visit)
{
    ptxfe_flow *flow = visit->flow;
    const uint32_t *order = NULL;
    const ptxfe_edge *edges = NULL;
    ptxfe_node *const *dead = NULL;
    size_t count = 0;
    note_count(visit, ptxfe_flow_reverse_postorder(flow, &order, &count), &count);
    note_count(visit, ptxfe_flow_dead_instructions(flow, &dead, &count), &count);
    ptxfe_basic_block block;
    for (size_t i = 0; worked(visit, ptxfe_flow_block(flow, i, &block)); i++)
        ask_of_block(visit, i, &block);
    for (size_t i = 0; worked(visit, ptxfe_flow_loop_exits(flow, i, &edges, &count)); i++)
        note_count(visit, ptxfe_flow_loop_back_edges(flow, i, &edges, &count), &count);
    ptxfe_value value;
    for (size_t i = 0; worked(visit, ptxfe_flow_value(flow, i, &value)); i++)
        ask_of_value(visit, i);
}

static ptxfe_step visit_function(ptxfe_node *function, void *context)
{
    struct visit *visit = context;
    if (worked(visit, ptxfe_flow_new(visit->module, function, &visit->flow)))
        ask_of_function(visit);
    ptxfe_flow_free(visit->flow);
    return PTXFE_SKIP;
}

void exercise_flows(struct outcome *outcome, ptxfe_module *module)
{
    ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.function = visit_function},
               &(struct visit){.outcome = outcome, .module = module});
}
