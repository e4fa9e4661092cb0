/* Forward data flow, so a register is pending only on the paths from its instruction to a wait. */
#include "analysis/pending.h"

#include "analysis/liveness.h"
#include "analysis/types.h"
#include "ast/constant.h"

struct solver {
    const struct cfg *cfg;
    struct sets *sets;
    ptxfe_opcode wait;
    set_id *at_start, *at_end;
};

static ptxfe_opcode wait_for(const ptxfe_node *instruction)
{
    const struct isa_form *form = ast_variant(instruction)->form;
    return form ? (ptxfe_opcode)form->wait : PTXFE_OP_UNKNOWN;
}

/* A wait that lets some groups stay pending does not say whose they are. */
static bool waits_for_all(const ptxfe_node *instruction, ptxfe_opcode wait)
{
    if (ast_variant(instruction)->opcode != wait || ast_has_guard(instruction))
        return false;
    struct nodes operands = ast_operands(instruction);
    return operands.count == 0 || ast_value_of(nodes_at(operands, 0)) == 0;
}

static void hold(void *sets, ptxfe_node *name)
{
    if (entity_of(name) && entity_is_local_register(entity_of(name)))
        draft_add(sets, register_number(ast_symbol(name)));
}

void visit_held_names(const ptxfe_node *instruction, node_visitor *visit, void *context)
{
    struct operand operands[AST_MAX_FLAT_OPERANDS];
    size_t count = ast_flat_operands(instruction, operands);
    uint32_t held = ast_variant(instruction)->form->held_places;
    for (size_t i = 0; i < count; i++)
        if (held >> operand_as_declared(operands[i]).isa->place & 1)
            ast_visit(operands[i].node, KIND_BIT(NAME), visit, context);
}

static set_id pending_at_end(const struct solver *solver, uint32_t index)
{
    ptxfe_basic_block block = cfg_block(solver->cfg, index);
    size_t first = block.instruction_count;
    while (first > 0 && !waits_for_all(block.instructions[first - 1], solver->wait))
        first--;
    draft_start(solver->sets, first ? EMPTY_SET : solver->at_start[index]);
    for (size_t i = first; i < block.instruction_count; i++)
        if (wait_for(block.instructions[i]) == solver->wait)
            visit_held_names(block.instructions[i], hold, solver->sets);
    return draft_finish(solver->sets);
}

/* A queue that starts in source order, so that forward edges settle in one round. */
static void settle(struct arena *scratch, const struct solver *solver)
{
    VECTOR(uint32_t) queue = {0};
    bool *is_settled = arena_calloc(scratch, solver->cfg->blocks.count, sizeof *is_settled);
    for (uint32_t block = 0; block < solver->cfg->blocks.count; block++)
        VECTOR_PUSH(scratch, &queue, block);
    for (size_t next = 0; next < queue.count; next++) {
        uint32_t block = queue.items[next];
        is_settled[block] = true;
        solver->at_end[block] = pending_at_end(solver, block);
        struct neighbours onward = cfg_neighbours(solver->cfg, block, false);
        for (uint32_t i = 0; i < onward.count; i++) {
            uint32_t to = neighbour_at(onward, i);
            set_id before = solver->at_start[to];
            solver->at_start[to] = set_union(solver->sets, before, solver->at_end[block]);
            if (solver->at_start[to] != before && is_settled[to]) {
                is_settled[to] = false;
                VECTOR_PUSH(scratch, &queue, to);
            }
        }
    }
}

void add_pending_registers(struct arena *scratch, const struct cfg *cfg, struct sets *sets,
                           set_id *at_start, set_id *at_end)
{
    bool is_done[PTXFE_OPCODE_COUNT] = {[PTXFE_OP_UNKNOWN] = true};
    for (size_t i = 0; i < cfg->instructions.count; i++) {
        ptxfe_opcode wait = wait_for(cfg->instructions.items[i]);
        if (is_done[wait])
            continue;
        is_done[wait] = true;
        struct solver solver = {cfg, sets, wait,
                                arena_calloc(scratch, cfg->blocks.count, sizeof(set_id)),
                                arena_calloc(scratch, cfg->blocks.count, sizeof(set_id))};
        settle(scratch, &solver);
        for (size_t block = 0; block < cfg->blocks.count; block++) {
            at_start[block] = set_union(sets, at_start[block], solver.at_start[block]);
            at_end[block] = set_union(sets, at_end[block], solver.at_end[block]);
        }
    }
}
