/* Everything starts uniform, and differences spread from their causes: along the uses of values,
 * and from a branch to the phis and uses where its threads meet again. What varies within a warp is
 * spread first, and then what varies only between warps, so nothing is lowered twice. */
#include "analysis/uniformity.h"

#include "analysis/joins.h"
#include "analysis/origin.h"
#include "ast/form.h"
#include "ast/walk.h"

_Static_assert((int)PTXFE_VARYING == (int)ISA_UNIFORM_NONE &&
                   (int)PTXFE_WARP_UNIFORM == (int)ISA_UNIFORM_WARP &&
                   (int)PTXFE_BLOCK_UNIFORM == (int)ISA_UNIFORM_BLOCK,
               "the description's levels are handed out as they are");

struct solver {
    ptxfe_flow *flow;
    const struct ssa *ssa;
    struct uniformity *result;
    struct divergence now; /* what is being spread */
    uint32_t *stack;       /* values whose uses are still to be lowered */
    uint32_t height;
    struct join_list new_joins;
    struct join_finder *join_finder;  /* NULL until a branch diverges */
    struct crossings *outliving_uses; /* NULL until a loop does */
    struct numbers found;
};

/* ---- Causes ---- */

static ptxfe_uniformity special_level(const struct isa_special *special)
{
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, special->rules)
        if (rule->kind == ISA_RULE_UNIFORM)
            return (ptxfe_uniformity)rule->value;
    return PTXFE_VARYING;
}

/* Of a name that is no register of the function. */
static ptxfe_uniformity name_level(const struct entity *entity)
{
    if (!entity || entity->kind == ENTITY_UNTYPED || entity->kind == ENTITY_REGISTER)
        return PTXFE_VARYING;
    if (entity->kind == ENTITY_SPECIAL)
        return special_level(entity->special);
    /* Threads may have come here through calls with frames of different sizes. */
    bool is_on_stack = entity->kind == ENTITY_VARIABLE &&
                       (entity->space == WORD_LOCAL ||
                        (entity->space == WORD_PARAM && entity->parameter != KERNEL_PARAMETER));
    return is_on_stack ? PTXFE_VARYING : PTXFE_BLOCK_UNIFORM;
}

static void note_name(void *context, ptxfe_node *name, unsigned role)
{
    struct divergence *divergence = context;
    const struct entity *entity = entity_of(name);
    if (!(role & ISA_READ) || (entity && entity_is_local_register(entity)))
        return;
    ptxfe_uniformity level = name_level(entity);
    if (level < divergence->level) {
        divergence->level = (uint8_t)level;
        divergence->is_from_special = names_a(name, ENTITY_SPECIAL);
    }
}

/* Whether all threads that give this address mean the same memory by it. */
static bool is_common_memory(ptxfe_flow *flow, uint32_t step, struct operand address)
{
    const unsigned common = ISA_SPACE_GLOBAL | ISA_SPACE_CONST | ISA_SPACE_SHARED;
    unsigned spaces = address.isa->spaces;
    if (!(spaces & ~common))
        return true;
    if (!(spaces & (ISA_SPACE_GENERIC | ISA_SPACE_PARAM)))
        return false;
    struct origin origin = flow_operand_origin(flow, step, address.node);
    if (origin.space)
        return origin.space != PTXFE_SPACE_LOCAL;
    /* The host has no local address to pass. */
    return spaces & ISA_SPACE_GENERIC && origin.base == PTXFE_BASE_PARAMETER && origin.has_offset &&
           origin.symbol->entity->parameter == KERNEL_PARAMETER;
}

static bool reads_only_common_memory(ptxfe_flow *flow, uint32_t step, const ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    for (size_t i = 0; i < variant->operand_count; i++)
        if (variant->operands[i].kind == ISA_OPERAND_ADDRESS &&
            !is_common_memory(
                flow, step,
                (struct operand){nodes_at(ast_operands(instruction), i), &variant->operands[i]}))
            return false;
    return true;
}

/* shfl.idx over the whole warp: threads that name the same lane get the same value. */
static bool is_broadcast(ptxfe_flow *flow, uint32_t step, const ptxfe_node *instruction)
{
    enum { SEGMENT_AND_CLAMP = 0x1F1F, WHOLE_WARP = 0x1F };
    const struct isa_variant *variant = ast_variant(instruction);
    if (variant->opcode != PTXFE_OP_SHFL || !variant->form || !isa_has_modifier(variant, "idx"))
        return false;
    struct origin lanes = flow_operand_origin(flow, step, ast_operand(instruction, "c"));
    return lanes.is_constant && (lanes.bits & SEGMENT_AND_CLAMP) == WHOLE_WARP;
}

/* How uniform a step's results are if all the registers that it reads are. */
static ptxfe_uniformity instruction_level(ptxfe_flow *flow, uint32_t step)
{
    const unsigned of_one_thread = ISA_EFFECT_READS_MEMORY | ISA_EFFECT_READS_CARRY |
                                   ISA_EFFECT_WRITES_CARRY | ISA_EFFECT_BRANCHES |
                                   ISA_EFFECT_RETURNS | ISA_EFFECT_EXITS | ISA_EFFECT_TRAPS;
    const ptxfe_node *instruction = flow->cfg.instructions.items[step];
    const struct isa_variant *variant = ast_variant(instruction);
    if (variant->uniform)
        return (ptxfe_uniformity)variant->uniform;
    if (!variant->form || variant->effects & ~of_one_thread)
        return is_broadcast(flow, step, instruction) ? PTXFE_WARP_UNIFORM : PTXFE_VARYING;
    if (variant->effects & ISA_EFFECT_READS_MEMORY &&
        !reads_only_common_memory(flow, step, instruction))
        return PTXFE_VARYING;
    return PTXFE_BLOCK_UNIFORM;
}

static bool is_branch(const struct ssa *ssa, uint32_t step)
{
    uint32_t block = ssa->steps[step].block;
    return step < ssa->end_step && ssa->cfg->blocks.items[block + 1].instructions == step + 1 &&
           cfg_neighbours(ssa->cfg, block, false).count;
}

static struct divergence own_divergence(ptxfe_flow *flow, uint32_t index)
{
    const struct step *step = &flow->ssa->steps[index];
    struct divergence divergence = {.cause = index, .level = PTXFE_BLOCK_UNIFORM};
    if (step->values == step[1].values && !is_branch(flow->ssa, index))
        return divergence;
    if (step->names_others)
        ast_visit_roles(flow->cfg.instructions.items[index], note_name, &divergence);
    ptxfe_uniformity level = step->effects ? instruction_level(flow, index) : PTXFE_BLOCK_UNIFORM;
    if (level < divergence.level)
        divergence = (struct divergence){.cause = index, .level = (uint8_t)level};
    return divergence;
}

/* ---- Spreading ---- */

static void lower_value(struct solver *solver, uint32_t value)
{
    if (solver->result->values[value].level <= solver->now.level)
        return;
    solver->result->values[value] = solver->now;
    solver->stack[solver->height++] = value;
}

static void lower_branch(struct solver *solver, uint32_t block)
{
    const struct cfg *cfg = solver->ssa->cfg;
    struct neighbours onward = cfg_neighbours(cfg, block, false);
    if (solver->result->branches[block].level <= solver->now.level || !onward.count)
        return;
    /* The choice that a brx.idx makes from a shared list is made in the list's block. */
    for (uint32_t i = 0; i < onward.count; i++)
        if (cfg_is_shared_list(cfg, neighbour_at(onward, i)))
            lower_branch(solver, neighbour_at(onward, i));
    if (onward.count < 2)
        return;
    solver->result->branches[block] = solver->now;
    if (!search_has_found(flow_search(solver->flow), block))
        return;
    if (!solver->join_finder)
        solver->join_finder = join_finder_new(solver->flow);
    joins_of_branch(solver->join_finder, block, &solver->new_joins);
}

static void lower_step(struct solver *solver, uint32_t step)
{
    const struct ssa *ssa = solver->ssa;
    for (uint32_t i = ssa->steps[step].values; i < ssa->steps[step + 1].values; i++)
        lower_value(solver, i);
    if (is_branch(ssa, step))
        lower_branch(solver, ssa->steps[step].block);
}

/* Whether the threads pool what they give in this operand, so that it may well differ. */
static bool is_pooled(ptxfe_flow *flow, const struct use *use)
{
    const ptxfe_node *instruction = flow->cfg.instructions.items[use->user];
    bool is_collective = ast_variant(instruction)->uniform;
    if (!is_collective && !is_broadcast(flow, use->user, instruction))
        return false;
    const struct isa_operand *operand = ast_operand_holding(instruction, use->name).isa;
    if (!operand)
        return false; /* the guard */
    return is_collective ? strcmp(operand->name, "membermask") != 0
                         : strcmp(operand->name, "a") == 0;
}

static void lower_use(struct solver *solver, uint32_t index)
{
    const struct use *use = &solver->ssa->uses.items[index];
    if (solver->result->uses[index] <= solver->now.level)
        return;
    solver->result->uses[index] = solver->now.level;
    if (use->kind != PTXFE_USE_READ) {
        lower_value(solver, use->user);
        return;
    }
    unsigned effects = solver->ssa->steps[use->user].effects;
    bool is_result = !use->name && effects & PTXFE_EFFECT_RETURNS;
    if (is_result ||
        (use->name && effects & PTXFE_EFFECT_SYNCHRONIZES && is_pooled(solver->flow, use)))
        return;
    lower_step(solver, use->user);
}

/* Whether a phi gets different values by the edges on which threads meet. */
static bool mixes_values(const struct solver *solver, const struct value *phi, enum join_kind kind)
{
    uint32_t seen = NO_VALUE;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        const struct use *input = &solver->ssa->uses.items[phi->inputs + i];
        bool is_back_edge =
            input->from != NO_BLOCK && loop_has(solver->flow->loops, phi->place, input->from);
        if (kind != JOIN_ANYWHERE && is_back_edge != (kind == JOIN_BY_BACK_EDGES))
            continue;
        if (seen != NO_VALUE && seen != input->value)
            return true;
        seen = input->value;
    }
    return false;
}

/* Indexes the uses that lie outside a loop in which their value is made. */
static struct crossings *find_outliving_uses(ptxfe_flow *flow)
{
    const struct ssa *ssa = flow->ssa;
    const struct loops *loops = flow->loops;
    struct crossing_list list = {0};
    for (uint32_t i = 0; i < ssa->values.count; i++) {
        const struct value *value = &ssa->values.items[i];
        uint32_t home = value_block(ssa, value);
        uint32_t loop = loop_of(loops, home);
        if (!loop_depth(loops, loop) || value->kind == PTXFE_VALUE_PARAMETER ||
            value->kind == PTXFE_VALUE_UNWRITTEN)
            continue;
        SSA_FOR_USES (use, ssa, i) {
            uint32_t block = use_block(ssa, &ssa->uses.items[use]);
            if (!loop_has(loops, loop, block))
                VECTOR_PUSH(
                    &flow->scratch, &list,
                    (struct crossing){use, home, shared_loop_depth(loops, home, block) + 1});
        }
    }
    return crossings_new(&flow->scratch, &loops->tree, &list);
}

static void lower_at_join(struct solver *solver, struct join join)
{
    const struct ssa *ssa = solver->ssa;
    if (join.kind != JOIN_AFTER_LOOP) {
        SSA_FOR_PHIS (phi, ssa, join.block)
            if (mixes_values(solver, &ssa->values.items[*phi], join.kind))
                lower_value(solver, *phi);
        if (cfg_is_shared_list(ssa->cfg, join.block)) /* each brx.idx brings its own index */
            lower_branch(solver, join.block);
        return;
    }
    if (!solver->outliving_uses)
        solver->outliving_uses = find_outliving_uses(solver->flow);
    crossings_take(solver->outliving_uses, join.block, &solver->flow->scratch, &solver->found);
    for (size_t i = 0; i < solver->found.count; i++)
        lower_use(solver, solver->found.items[i]);
}

static void spread_all(struct solver *solver)
{
    while (solver->height || solver->new_joins.count) {
        if (!solver->height) {
            lower_at_join(solver, solver->new_joins.items[--solver->new_joins.count]);
            continue;
        }
        uint32_t value = solver->stack[--solver->height];
        SSA_FOR_USES (use, solver->ssa, value)
            lower_use(solver, use);
    }
}

/* ---- The whole function ---- */

struct causes {
    struct divergence *items;
    size_t count, capacity;
};

static void spread_causes(struct solver *solver, const struct causes *causes,
                          ptxfe_uniformity level, bool is_from_special)
{
    for (size_t i = 0; i < causes->count; i++) {
        solver->now = causes->items[i];
        if (solver->now.level != level || solver->now.is_from_special != is_from_special)
            continue;
        lower_step(solver, solver->now.cause);
        spread_all(solver);
    }
}

static void spread_entry_values(struct solver *solver)
{
    const struct ssa *ssa = solver->ssa;
    solver->now = (struct divergence){.cause = NO_STEP, .level = PTXFE_VARYING};
    for (uint32_t i = ssa->steps[ssa->end_step].values; i < ssa->values.count; i++) {
        const struct value *value = &ssa->values.items[i];
        if (value->kind == PTXFE_VALUE_UNWRITTEN ||
            (value->kind == PTXFE_VALUE_PARAMETER &&
             ssa->registers[value->reg]->entity->parameter != KERNEL_PARAMETER))
            lower_value(solver, i);
    }
    spread_all(solver);
}

static struct divergence *all_uniform(struct arena *arena, size_t count)
{
    struct divergence *divergences = arena_alloc(arena, count * sizeof *divergences);
    for (size_t i = 0; i < count; i++)
        divergences[i] = (struct divergence){.cause = NO_STEP, .level = PTXFE_BLOCK_UNIFORM};
    return divergences;
}

const struct uniformity *flow_uniformity(ptxfe_flow *flow)
{
    if (flow->uniformity)
        return flow->uniformity;
    const struct ssa *ssa = flow_ssa(flow);
    struct uniformity *result = ARENA_NEW(&flow->arena, struct uniformity);
    result->values = all_uniform(&flow->arena, ssa->values.count);
    result->branches = all_uniform(&flow->arena, flow->cfg.blocks.count);
    result->uses =
        memset(arena_alloc(&flow->arena, ssa->uses.count), PTXFE_BLOCK_UNIFORM, ssa->uses.count);

    struct causes causes = {0};
    for (uint32_t step = 0; step < ssa->end_step; step++) {
        if (!ssa->steps[step].effects && !ssa->steps[step].names_others)
            continue;
        struct divergence divergence = own_divergence(flow, step);
        if (divergence.level != PTXFE_BLOCK_UNIFORM)
            VECTOR_PUSH(&flow->scratch, &causes, divergence);
    }
    struct solver solver = {.flow = flow,
                            .ssa = ssa,
                            .result = result,
                            .stack =
                                arena_alloc(&flow->scratch, ssa->values.count * sizeof(uint32_t))};
    spread_causes(&solver, &causes, PTXFE_VARYING, true);
    spread_causes(&solver, &causes, PTXFE_VARYING, false);
    spread_entry_values(&solver);
    spread_causes(&solver, &causes, PTXFE_WARP_UNIFORM, true);
    spread_causes(&solver, &causes, PTXFE_WARP_UNIFORM, false);
    return flow->uniformity = result;
}

struct operand_question {
    ptxfe_flow *flow;
    uint32_t step;
    ptxfe_uniformity level;
};

static void ask_of_name(void *context, ptxfe_node *name)
{
    struct operand_question *question = context;
    uint32_t use = ssa_use_of(question->flow->ssa, question->step, name);
    ptxfe_uniformity level = use == NO_USE
                                 ? name_level(entity_of(name))
                                 : (ptxfe_uniformity)question->flow->uniformity->uses[use];
    if (level < question->level)
        question->level = level;
}

ptxfe_uniformity flow_operand_uniformity(ptxfe_flow *flow, uint32_t step, const ptxfe_node *operand)
{
    struct operand_question question = {flow, step, PTXFE_BLOCK_UNIFORM};
    flow_uniformity(flow);
    ast_visit(operand, KIND_BIT(NAME), ask_of_name, &question);
    return question.level;
}
