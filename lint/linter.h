/* What the warnings about one function share. They all run within flow_run.
 *
 * Each asks for an analysis only once it has met an instruction that could have its bug. */
#ifndef LINT_LINTER_H
#define LINT_LINTER_H

#include "analysis/origin.h"
#include "ast/diagnostics.h"
#include "ast/form.h"

#include <ptxfe/instruction.h>

struct linter {
    ptxfe_module *module;
    const ptxfe_node *function;
    ptxfe_flow *flow;
    struct arena *scratch;
    struct diagnostics *found;

    /* The steps that some warning is about, in source order. */
    struct numbers accesses, conversions, warp_operations, barriers, multiplications, calls;

    size_t work_left; /* see lint_spend */

    /* NULL until asked for. */
    struct range *ranges;           /* by value: see lint/ranges.c */
    const bool *is_unwritten;       /* by value: see lint/unwritten.c */
    uint32_t *first_writes;         /* by register: likewise */
    struct block_fact *block_facts; /* by block: see lint/conditions.c */
};

static inline const ptxfe_node *lint_instruction(const struct linter *linter, uint32_t step)
{
    return linter->flow->cfg.instructions.items[step];
}

/* PTXFE_OP_UNKNOWN for any instruction that matches no form, as its operands may be anything. */
static inline ptxfe_opcode lint_opcode(const struct linter *linter, uint32_t step)
{
    const struct isa_variant *variant = ast_variant(lint_instruction(linter, step));
    return variant->form ? variant->opcode : PTXFE_OP_UNKNOWN;
}

static inline const ptxfe_node *lint_operand(const struct linter *linter, uint32_t step,
                                             size_t index)
{
    return nodes_at(ast_operands(lint_instruction(linter, step)), index);
}

static inline bool lint_wants(const struct linter *linter, enum code code)
{
    return ast_wants_warning(linter->module, code);
}

/* Searches of paths could take quadratic time or worse, so each warning has an allowance that grows
 * with the function. False once it is spent: the search then ends, and says nothing. */
static inline bool lint_spend(struct linter *linter, size_t work)
{
    linter->work_left -= work < linter->work_left ? work : linter->work_left;
    return linter->work_left;
}

/* ---- lint/questions.c ---- */

/* The value that a step reads in `a` or `!a`; NO_VALUE for any other operand. It needs SSA. */
uint32_t lint_value_of(const struct linter *linter, uint32_t step, const ptxfe_node *operand);

/* Whether an integer operand has the same bits on every path. NULL has none. */
bool lint_constant_of(struct linter *linter, uint32_t step, const ptxfe_node *operand,
                      uint64_t *bits);

/* The kernel's .reqntid or .maxntid, or NULL. */
const ptxfe_node *lint_launch_bounds(const struct linter *linter);

/* The most threads that a block of this function can have. */
uint32_t lint_most_threads(const struct linter *linter);

/* Whether it is an unguarded call of a function that never returns. */
bool lint_never_returns(const ptxfe_node *instruction);

/* Whether a parameter or result has the shape that C++ gives a class with no members. */
bool lint_may_be_empty(const struct entity *parameter);

/* Adds to a set of blocks all that they reach or, going backward, all that reach them. It does not
 * enter those in `walls`, which may be NULL. */
void lint_flood(struct linter *linter, bool *blocks, bool backward, const bool *walls);

/* ---- lint/trail.c ---- */

/* Adds notes on the instructions that made the register in an operand what it is. */
void lint_note_trail(struct linter *linter, uint32_t step, const ptxfe_node *operand);

/* "shared", and "param" for either kind. */
const char *lint_space_name(ptxfe_space space);

/* ---- The warnings ---- */

/* An access by address, and what is known of that address. */
struct addressed {
    uint32_t step;
    ptxfe_memory_access access;
    struct origin origin;
    bool is_direct; /* the operand names the variable itself */
};

/* Returns whether it has warned. */
bool lint_access_space(struct linter *linter, const struct addressed *address);
void lint_conversion_space(struct linter *linter, uint32_t step);
void lint_out_of_bounds(struct linter *linter, const struct addressed *address);
void lint_misaligned(struct linter *linter, const struct addressed *address);

/* Runs the four above. */
void lint_addresses(struct linter *linter);

void lint_member_masks(struct linter *linter);
void lint_barrier_counts(struct linter *linter);
void lint_divergent_barriers(struct linter *linter);
void lint_async_hazards(struct linter *linter);
void lint_missing_results(struct linter *linter);
void lint_uninitialized(struct linter *linter);
void lint_unset_arguments(struct linter *linter);

#endif
