/* A predicate that is assumed is taken apart, back to the comparisons that made it. So two of them
 * can be found to conflict although they are different registers. */
#include "lint/conditions.h"

#include "ast/constant.h"

enum { MAX_DEPTH = 8, MAX_BRANCHES = 12 };

struct block_fact {
    /* The nearest dominator, or the block itself, that only one side of a branch leads to. */
    uint32_t decided; /* 0 if there is none */
    uint32_t from;    /* of such a block: the one that has the branch */
    bool never_ends;  /* it calls a function that does not return */
};

struct assumer {
    struct linter *linter;
    struct conditions *all;
    int depth;
};

/* ---- Values ---- */

static void assume(struct assumer assumer, struct comparison comparison);

static void assume_predicate(struct assumer assumer, uint32_t step, const ptxfe_node *operand,
                             bool truth)
{
    if (ast_is_constant(operand)) {
        assumer.all->is_impossible |= (ast_value_of(operand) != 0) != truth;
        return;
    }
    uint32_t value = lint_value_of(assumer.linter, step, operand);
    bool is_set = truth != (operand->kind == PTXFE_NODE_UNARY);
    if (value != NO_VALUE)
        assume(assumer, (struct comparison){.left = value,
                                            .right = NO_VALUE,
                                            .outcomes = is_set ? GREATER : EQUAL,
                                            .width = 1});
}

/* The second operand of the mov that wrote all of a value, if its guard let it; else NULL. */
static const ptxfe_node *copied_operand(const struct linter *linter, const struct value *value)
{
    bool is_copy = value->name && lint_opcode(linter, value->place) == PTXFE_OP_MOV &&
                   lint_operand(linter, value->place, 0) == value->name;
    return is_copy ? lint_operand(linter, value->place, 1) : NULL;
}

/* Follows plain copies back. For a constant it gives NO_VALUE, and sets *bits. */
static uint32_t original_of(const struct linter *linter, uint32_t index, uint64_t *bits)
{
    for (int i = 0; i < MAX_DEPTH && index != NO_VALUE; i++) {
        const struct value *value = &linter->flow->ssa->values.items[index];
        const ptxfe_node *source = value->input_count ? NULL : copied_operand(linter, value);
        if (source && ast_is_constant(source)) {
            *bits = ast_value_of(source);
            *bits = entity_of(value->name)->type == WORD_PRED ? *bits != 0 : *bits;
            return NO_VALUE;
        }
        if (!source || source->kind != PTXFE_NODE_NAME ||
            lint_value_of(linter, value->place, source) == NO_VALUE)
            break;
        index = lint_value_of(linter, value->place, source);
    }
    return index;
}

static void assume_setp(struct assumer assumer, const struct value *value, bool truth)
{
    const ptxfe_node *instruction = lint_instruction(assumer.linter, value->place);
    const struct isa_variant *variant = ast_variant(instruction);
    const struct isa_type *type = &isa_types[variant->operands[1].types[0]];
    if (variant->operand_count > 3) {
        if (!isa_has_modifier(variant, truth ? "and" : "or"))
            return;
        assume_predicate(assumer, value->place, lint_operand(assumer.linter, value->place, 3),
                         truth);
    }
    unsigned outcomes = 0;
    for (size_t i = 0; i < variant->modifier_count; i++)
        outcomes |= outcomes_named(variant->modifiers[i].value);
    const ptxfe_node *results = lint_operand(assumer.linter, value->place, 0);
    bool is_complement = results->kind == PTXFE_NODE_PAIR && ast_child(results, 1) == value->name;
    if (truth == is_complement)
        outcomes ^= UNEQUAL | EQUAL | (type->kind == ISA_TYPE_FLOAT ? UNORDERED : 0U);

    const ptxfe_node *left = lint_operand(assumer.linter, value->place, 1);
    const ptxfe_node *right = lint_operand(assumer.linter, value->place, 2);
    if (ast_is_constant(left)) {
        const ptxfe_node *constant = left;
        left = right;
        right = constant;
        outcomes = outcomes_mirrored(outcomes);
    }
    struct comparison comparison = {ast_value_of(right),
                                    lint_value_of(assumer.linter, value->place, left),
                                    lint_value_of(assumer.linter, value->place, right),
                                    (uint8_t)outcomes,
                                    (uint8_t)type->bits,
                                    type->kind == ISA_TYPE_SIGNED,
                                    type->kind == ISA_TYPE_FLOAT};
    if (type->lanes == 1 && comparison.left != NO_VALUE &&
        (comparison.right != NO_VALUE || ast_is_constant(right)))
        assume(assumer, comparison);
}

/* A generic address whose state space is known. */
static void assume_isspacep(struct assumer assumer, uint32_t step, bool truth)
{
    struct origin origin =
        flow_operand_origin(assumer.linter->flow, step, lint_operand(assumer.linter, step, 1));
    const char *asked =
        isa_slot_value(ast_variant(lint_instruction(assumer.linter, step)), "space");
    if (!origin.space || origin.space == PTXFE_SPACE_PARAM_ENTRY || strchr(asked, ':') ||
        origin.space == PTXFE_SPACE_SHARED_CLUSTER)
        return;
    assumer.all->is_impossible |= (ptxfe_find_space(asked) == origin.space) != truth;
}

static void take_predicate_apart(struct assumer assumer, const struct value *value, bool truth)
{
    uint32_t step = value->place;
    ptxfe_opcode opcode = lint_opcode(assumer.linter, step);
    if (opcode == PTXFE_OP_SETP) {
        assume_setp(assumer, value, truth);
    } else if (opcode == PTXFE_OP_ISSPACEP) {
        assume_isspacep(assumer, step, truth);
    } else if (opcode == PTXFE_OP_NOT || opcode == PTXFE_OP_MOV) {
        assume_predicate(assumer, step, lint_operand(assumer.linter, step, 1),
                         truth == (opcode == PTXFE_OP_MOV));
    } else if (opcode == (truth ? PTXFE_OP_AND : PTXFE_OP_OR)) {
        assume_predicate(assumer, step, lint_operand(assumer.linter, step, 1), truth);
        assume_predicate(assumer, step, lint_operand(assumer.linter, step, 2), truth);
    }
}

static bool rules_out(struct assumer assumer, const struct comparison *comparison, uint32_t step,
                      const ptxfe_node *operand)
{
    uint64_t bits = ast_value_of(operand);
    uint32_t value = lint_value_of(assumer.linter, step, operand);
    bool is_constant = value == NO_VALUE ? ast_is_constant(operand)
                                         : original_of(assumer.linter, value, &bits) == NO_VALUE;
    return is_constant && operand->kind != PTXFE_NODE_UNARY &&
           !comparison_holds_of(comparison, bits);
}

/* A flag says which way it was set: by `selp f, 1, 0, p`, or by `mov f, 0; @p mov f, 1`. */
static void take_value_apart(struct assumer assumer, const struct comparison *comparison)
{
    const struct ssa *ssa = assumer.linter->flow->ssa;
    const struct value *value = &ssa->values.items[comparison->left];
    if (!value->name || comparison->right != NO_VALUE || comparison->is_float)
        return;
    uint32_t step = value->place;
    const ptxfe_node *instruction = lint_instruction(assumer.linter, step);
    if (!ast_variant(instruction)->form)
        return;
    if (value->input_count) {
        uint64_t bits = 0;
        if (!ast_has_guard(instruction))
            return;
        const ptxfe_node *source = copied_operand(assumer.linter, value);
        if (source && rules_out(assumer, comparison, step, source))
            assume_predicate(assumer, step, ast_guard(instruction), false);
        if (original_of(assumer.linter, ssa->uses.items[value->inputs].value, &bits) != NO_VALUE ||
            comparison_holds_of(comparison, bits))
            return;
        assume_predicate(assumer, step, ast_guard(instruction), true);
    }
    if (comparison->width == 1)
        take_predicate_apart(assumer, value, comparison->outcomes != EQUAL);
    else if (ast_variant(instruction)->opcode == PTXFE_OP_SELP)
        for (size_t side = 1; side <= 2; side++)
            if (rules_out(assumer, comparison, step, lint_operand(assumer.linter, step, side)))
                assume_predicate(assumer, step, lint_operand(assumer.linter, step, 3), side == 2);
}

static bool is_same(const struct comparison *a, const struct comparison *b)
{
    return a->left == b->left && a->right == b->right && a->constant == b->constant &&
           a->outcomes == b->outcomes && a->is_signed == b->is_signed;
}

/* Returns whether it is new. The oldest is the nearest to the bug, and so is kept. */
static bool record(struct conditions *all, const struct comparison *comparison)
{
    for (size_t i = 0; i < all->count; i++) {
        if (is_same(&all->items[i], comparison))
            return false;
        all->is_impossible |= comparisons_conflict(&all->items[i], comparison);
    }
    if (all->count < MAX_CONDITIONS)
        all->items[all->count++] = *comparison;
    return true;
}

static void assume(struct assumer assumer, struct comparison comparison)
{
    if (assumer.all->is_impossible || assumer.depth++ > MAX_DEPTH)
        return;
    lint_spend(assumer.linter, 1U + assumer.all->count / 8U);
    uint64_t bits = 0;
    comparison.left = original_of(assumer.linter, comparison.left, &bits);
    comparison.right = original_of(assumer.linter, comparison.right, &comparison.constant);
    if (comparison.left == NO_VALUE && comparison.right == NO_VALUE) {
        assumer.all->is_impossible =
            !comparison.is_float && !comparison_holds_of(&comparison, bits);
        return;
    }
    if (comparison.left == NO_VALUE) {
        comparison.left = comparison.right;
        comparison.right = NO_VALUE;
        comparison.constant = bits;
        comparison.outcomes = (uint8_t)outcomes_mirrored(comparison.outcomes);
    }
    if (!comparison_may_hold(assumer.linter, &comparison))
        assumer.all->is_impossible = true;
    else if (record(assumer.all, &comparison))
        take_value_apart(assumer, &comparison);
}

void assume_operand(struct linter *linter, struct conditions *all, uint32_t step,
                    const ptxfe_node *operand, bool truth)
{
    assume_predicate((struct assumer){linter, all, 0}, step, operand, truth);
}

/* ---- Blocks ---- */

/* The one edge into a block other than those back from what it dominates; else NULL. */
static const ptxfe_edge *only_way_in(ptxfe_flow *flow, uint32_t block)
{
    const struct tree *dominators = flow_tree(flow, PTXFE_DOMINATORS);
    struct neighbours sources = cfg_neighbours(&flow->cfg, block, true);
    const ptxfe_edge *only = NULL;
    for (uint32_t i = 0; i < sources.count && block; i++) {
        uint32_t from = neighbour_at(sources, i);
        if (!dominators->nodes[from].size || tree_is_above(dominators, block, from))
            continue;
        if (only)
            return NULL;
        only = &sources.edges[i];
    }
    return only;
}

static const struct block_fact *block_facts(struct linter *linter)
{
    if (linter->block_facts)
        return linter->block_facts;
    ptxfe_flow *flow = linter->flow;
    const struct tree *dominators = flow_tree(flow, PTXFE_DOMINATORS);
    struct block_fact *facts = arena_calloc(linter->scratch, flow->cfg.blocks.count, sizeof *facts);
    for (size_t i = 0; i < linter->calls.count; i++)
        if (lint_never_returns(lint_instruction(linter, linter->calls.items[i])))
            facts[flow->ssa->steps[linter->calls.items[i]].block].never_ends = true;
    for (uint32_t place = 1; place < dominators->count; place++) {
        uint32_t block = dominators->preorder[place];
        const ptxfe_edge *edge = only_way_in(flow, block);
        facts[block].decided = facts[dominators->nodes[block].parent].decided;
        if (edge && cfg_neighbours(&flow->cfg, edge->from, false).count > 1) {
            facts[block].decided = block;
            facts[block].from = edge->from;
        }
    }
    return linter->block_facts = facts;
}

static void assume_branch(struct linter *linter, struct conditions *all, uint32_t from, uint32_t to)
{
    const struct cfg *cfg = &linter->flow->cfg;
    struct neighbours onward = cfg_neighbours(cfg, from, false);
    if (onward.count != 2 || onward.edges[1].kind != PTXFE_EDGE_NEXT ||
        onward.edges[0].to == onward.edges[1].to)
        return;
    uint32_t step = cfg->blocks.items[from + 1].instructions - 1;
    const ptxfe_node *jump = lint_instruction(linter, step);
    if (ast_has_guard(jump) && ast_variant(jump)->form)
        assume_operand(linter, all, step, ast_guard(jump), to == onward.edges[0].to);
}

static void assume_block(struct linter *linter, struct conditions *all, uint32_t block)
{
    const struct block_fact *facts = block_facts(linter);
    all->is_impossible |= !search_has_found(flow_search(linter->flow), block);
    block = facts[block].decided;
    for (int i = 0; i < MAX_BRANCHES && block && !all->is_impossible; i++) {
        assume_branch(linter, all, facts[block].from, block);
        block = facts[facts[block].from].decided;
    }
}

void assume_step(struct linter *linter, struct conditions *all, uint32_t step, bool runs)
{
    const struct ssa *ssa = linter->flow->ssa;
    const ptxfe_node *guard =
        step < ssa->end_step ? ast_guard(lint_instruction(linter, step)) : NULL;
    if (guard)
        assume_operand(linter, all, step, guard, runs);
    assume_block(linter, all, ssa->steps[step].block);
}

/* Turns a value into the one that stood for it before an edge. False if there is none, since it is
 * made after the edge: before, its register held what an earlier turn of a loop had left there. */
static bool move_back(struct linter *linter, uint32_t *index, uint32_t from, uint32_t to)
{
    const struct ssa *ssa = linter->flow->ssa;
    if (*index == NO_VALUE)
        return true;
    const struct value *value = &ssa->values.items[*index];
    const struct tree *dominators = flow_tree(linter->flow, PTXFE_DOMINATORS);
    if (value->kind == PTXFE_VALUE_PHI && value->place == to) {
        lint_spend(linter, value->input_count);
        for (uint32_t i = value->inputs; i < value->inputs + value->input_count; i++)
            if (ssa->uses.items[i].from == from)
                *index = ssa->uses.items[i].value;
        return true;
    }
    return from == NO_BLOCK || !tree_is_above(dominators, to, from) ||
           value->kind >= PTXFE_VALUE_PARAMETER ||
           !tree_is_above(dominators, to, value_block(ssa, value));
}

/* A counter that has gone round its loop has left its first value behind. Returns whether that
 * rules out a comparison of `next`, which is the value that an edge brings to the counter's phi. */
static bool is_only_of_first_turn(const struct linter *linter, uint32_t counter,
                                  const struct comparison *next)
{
    const struct ssa *ssa = linter->flow->ssa;
    const struct value *phi = &ssa->values.items[counter];
    const struct value *sum = &ssa->values.items[next->left];
    if (next->right != NO_VALUE || next->is_float || next->left == counter ||
        phi->input_count != 2 || !sum->name || sum->input_count)
        return false;
    ptxfe_opcode opcode = lint_opcode(linter, sum->place);
    if ((opcode != PTXFE_OP_ADD && opcode != PTXFE_OP_SUB) ||
        lint_value_of(linter, sum->place, lint_operand(linter, sum->place, 1)) != counter)
        return false;
    int64_t stride = (int32_t)ast_value_of(lint_operand(linter, sum->place, 2));
    const struct use *inputs = &ssa->uses.items[phi->inputs];
    struct comparison beyond = *next;
    beyond.outcomes = (stride > 0) == (opcode == PTXFE_OP_ADD) ? GREATER : LESS;
    return stride &&
           original_of(linter, inputs[inputs->value == next->left].value, &beyond.constant) ==
               NO_VALUE &&
           comparisons_conflict(next, &beyond);
}

void assume_edge(struct linter *linter, struct conditions *all, uint32_t from, uint32_t to)
{
    struct conditions moved = {0};
    size_t count = all->count;
    all->count = 0;
    for (size_t i = 0; i < count; i++) {
        struct comparison comparison = all->items[i];
        if (!move_back(linter, &comparison.left, from, to) ||
            !move_back(linter, &comparison.right, from, to))
            continue;
        all->is_impossible |= is_only_of_first_turn(linter, all->items[i].left, &comparison);
        struct conditions *list = is_same(&comparison, &all->items[i]) ? all : &moved;
        list->items[list->count++] = comparison;
    }
    for (size_t i = 0; i < moved.count; i++)
        assume((struct assumer){linter, all, 0}, moved.items[i]);
    if (from == NO_BLOCK)
        return;
    all->is_impossible |= block_facts(linter)[from].never_ends;
    assume_branch(linter, all, from, to);
    assume_block(linter, all, from);
}

bool lint_can_run(struct linter *linter, uint32_t step)
{
    struct conditions all = {0};
    if (flow_ssa(linter->flow))
        assume_step(linter, &all, step, true);
    return !all.is_impossible;
}
