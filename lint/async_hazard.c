/* -Wasync-hazard: runs its two searches, and tells them what each instruction does. */
#include "lint/async_hazard.h"

#include "analysis/pending.h"

struct holding {
    uint32_t round; /* the register is held if this is the present one */
    bool is_accumulator;
};

static void hold(void *context, ptxfe_node *name)
{
    struct fragments *fragments = context;
    if (!entity_of(name) || !entity_is_local_register(entity_of(name)))
        return;
    const ptxfe_node *instruction = lint_instruction(fragments->linter, fragments->step);
    bool is_accumulator = ast_is_within(name, nodes_at(ast_operands(instruction), 0));
    fragments->holdings[register_number(ast_symbol(name))] =
        (struct holding){fragments->round, is_accumulator};
    fragments->accumulator_size += is_accumulator;
    fragments->has_inputs |= !is_accumulator;
}

static void search_from_each(struct fragments *fragments, void (*search)(struct fragments *))
{
    const struct linter *linter = fragments->linter;
    for (size_t i = 0; i < linter->multiplications.count && linter->work_left; i++) {
        fragments->step = linter->multiplications.items[i];
        fragments->round++;
        fragments->accumulator_size = 0;
        fragments->has_inputs = false;
        fragments->queue.count = 0;
        fragments->renaming_block = NO_BLOCK;
        visit_held_names(lint_instruction(linter, fragments->step), hold, fragments);
        search(fragments);
    }
}

void lint_async_hazards(struct linter *linter)
{
    if (!linter->multiplications.count || !lint_wants(linter, CODE_ASYNC_HAZARD) ||
        !flow_ssa(linter->flow))
        return;
    const struct ssa *ssa = linter->flow->ssa;
    struct fragments fragments = {
        .linter = linter,
        .is_reported = arena_calloc(linter->scratch, ssa->end_step, sizeof(bool)),
        .holdings = arena_calloc(linter->scratch, ssa->register_count, sizeof(struct holding)),
        .copy_rounds = arena_calloc(linter->scratch, ssa->values.count, sizeof(uint32_t)),
        .visits = arena_calloc(linter->scratch, ssa->cfg->blocks.count, sizeof(struct visit))};
    search_from_each(&fragments, lint_registers_in_flight);
    search_from_each(&fragments, lint_missing_fence);
}

/* ---- Other instructions ---- */

static bool is_held(const struct fragments *fragments, uint32_t reg)
{
    return fragments->holdings[reg].round == fragments->round;
}

static bool is_accumulator(const struct fragments *fragments, uint32_t reg)
{
    return is_held(fragments, reg) && fragments->holdings[reg].is_accumulator;
}

static bool reads_accumulator(const struct fragments *fragments, const struct use *use)
{
    return is_accumulator(fragments, use->reg) ||
           fragments->copy_rounds[use->value] == fragments->round;
}

struct touch fragments_touch(const struct fragments *fragments, uint32_t index)
{
    struct linter *linter = fragments->linter;
    const struct ssa *ssa = linter->flow->ssa;
    const struct step *step = &ssa->steps[index];
    const ptxfe_node *instruction = lint_instruction(linter, index);
    bool multiplies = lint_opcode(linter, index) == PTXFE_OP_WGMMA_MMA_ASYNC;
    lint_spend(linter, 1 + (step[1].uses - step->uses) / 8);
    if (!ast_variant(instruction)->form)
        return (struct touch){0};
    for (uint32_t i = step->values; i < step[1].values; i++) {
        const struct value *value = &ssa->values.items[i];
        if (is_held(fragments, value->reg) &&
            !(multiplies && is_accumulator(fragments, value->reg)))
            return (struct touch){value->name, true};
    }
    for (uint32_t i = step->uses; i < step[1].uses; i++) {
        const struct use *use = &ssa->uses.items[i];
        if (reads_accumulator(fragments, use) && use->name &&
            !(multiplies && ast_is_within(use->name, nodes_at(ast_operands(instruction), 0))))
            return (struct touch){use->name, false};
    }
    return (struct touch){0};
}

bool fragments_are_shared(const struct fragments *fragments, uint32_t index)
{
    const struct ssa *ssa = fragments->linter->flow->ssa;
    if (fragments->has_inputs || lint_opcode(fragments->linter, index) != PTXFE_OP_WGMMA_MMA_ASYNC)
        return false;
    uint32_t count = 0;
    for (uint32_t i = ssa->steps[index].values; i < ssa->steps[index + 1].values; i++)
        count += is_accumulator(fragments, ssa->values.items[i].reg);
    return count == fragments->accumulator_size;
}

static bool copies_accumulator(const struct fragments *fragments, uint32_t index)
{
    const struct ssa *ssa = fragments->linter->flow->ssa;
    const struct step *step = &ssa->steps[index];
    return lint_opcode(fragments->linter, index) == PTXFE_OP_MOV &&
           step[1].uses - step->uses == 1 && step[1].values - step->values == 1 &&
           (reads_accumulator(fragments, &ssa->uses.items[step->uses]) ||
            is_accumulator(fragments, ssa->values.items[step->values].reg));
}

static bool renames(const struct fragments *fragments, uint32_t index)
{
    const struct block *block = &fragments->linter->flow->cfg.blocks.items[index];
    lint_spend(fragments->linter, block[1].instructions - block->instructions);
    uint32_t count = 0;
    for (uint32_t i = block->instructions; i < block[1].instructions; i++)
        count += copies_accumulator(fragments, i);
    return 2 * count > fragments->accumulator_size;
}

bool fragments_pass_renaming(struct fragments *fragments, uint32_t index)
{
    const struct ssa *ssa = fragments->linter->flow->ssa;
    const struct step *step = &ssa->steps[index];
    if (lint_opcode(fragments->linter, index) != PTXFE_OP_MOV ||
        (step->block != fragments->renaming_block && !renames(fragments, step->block)))
        return false;
    fragments->renaming_block = step->block;
    if (step->uses < step[1].uses && reads_accumulator(fragments, &ssa->uses.items[step->uses]))
        fragments->copy_rounds[step->values] = fragments->round;
    return true;
}
