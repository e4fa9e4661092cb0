/* A function in static single assignment form, as arrays beside the tree. <ptxfe/values.h> says
 * what its values and uses are.
 *
 * Instructions go by their index in cfg->instructions, here called a step. One more step, after the
 * last, reads the function's .reg results where control runs off the end of the body. */
#ifndef ANALYSIS_SSA_H
#define ANALYSIS_SSA_H

#include "analysis/loops.h"

#include <ptxfe/values.h>

#define NO_VALUE UINT32_MAX
#define NO_USE UINT32_MAX

/* Registers are numbered by their symbols, after the carry flag. */
static inline uint32_t register_number(const ptxfe_symbol *symbol)
{
    return symbol ? symbol->number + 1 : 0;
}

struct value {
    ptxfe_node *name; /* in the instruction that writes it; else NULL */
    uint32_t reg;
    uint32_t place;     /* the step that writes it; for any other value, its block */
    uint32_t first_use; /* of the list of its uses */
    /* The uses that belong to the value itself: a phi's inputs, or what a write keeps. */
    uint32_t inputs, input_count;
    uint8_t kind; /* a ptxfe_value_kind */
};

enum { REGISTER_MASK = (1 << 30) - 1 };

struct use {
    union {
        ptxfe_node *name; /* NULL where the instruction does not name the register */
        uint32_t from;    /* a phi's input: the predecessor, or NO_BLOCK on entry to the function */
    };
    uint32_t reg : 30;
    uint32_t kind : 2; /* a ptxfe_value_use_kind */
    uint32_t user;     /* the step that reads; for the other kinds, the value that it goes into */
    uint32_t value;
    uint32_t next; /* use of the same value */
};

/* A step's part of each array ends where that of the next step starts. */
struct step {
    uint32_t uses, values;
    uint32_t block;
    uint16_t effects;  /* bits of ptxfe_effect */
    bool names_others; /* than labels and the function's registers */
};

struct ssa {
    const struct cfg *cfg;
    struct step *steps;
    uint32_t end_step;              /* the one that stands for running off the end */
    const ptxfe_symbol **registers; /* by number; NULL for the carry flag, and if it is unused */
    uint32_t register_count;
    VECTOR(struct value) values; /* the steps' come first */
    VECTOR(struct use) uses;     /* likewise */
    bool has_asynchronous_steps; /* whose registers stay in use until a wait */

    /* These, with phis, entry values and the links between uses and values, come from ssa_link. */
    uint32_t *phis;      /* values, sorted by block */
    uint32_t *first_phi; /* by block, and one more */
};

/* Lists what each instruction reads and writes. That is all that liveness needs. */
struct ssa *ssa_list(struct arena *arena, const struct cfg *cfg, size_t symbol_count);

/* Places the phis and ties each use to its value. Returns false, with the lists still good, if the
 * function needs too many phis. `frontiers` is of the kind FRONTIER_AHEAD. */
bool ssa_link(struct ssa *ssa, struct arena *arena, struct arena *scratch,
              const struct tree *dominators, const struct crossings *frontiers,
              const struct loops *loops);

static inline uint32_t value_block(const struct ssa *ssa, const struct value *value)
{
    return value->kind == PTXFE_VALUE_WRITE ? ssa->steps[value->place].block : value->place;
}

/* For the input of a phi, that is the block of the phi. */
static inline uint32_t use_block(const struct ssa *ssa, const struct use *use)
{
    return use->kind == PTXFE_USE_READ ? ssa->steps[use->user].block
                                       : value_block(ssa, &ssa->values.items[use->user]);
}

/* The step after a block's last. The block that runs off the end has that step too. */
static inline uint32_t ssa_block_end(const struct ssa *ssa, uint32_t block)
{
    return ssa->cfg->blocks.items[block + 1].instructions +
           (ssa->steps[ssa->end_step].block == block);
}

/* The use by which a step reads this NAME node, or NO_USE if that is no register of
 * the function. */
static inline uint32_t ssa_use_of(const struct ssa *ssa, uint32_t step, const ptxfe_node *name)
{
    for (uint32_t i = ssa->steps[step].uses; i < ssa->steps[step + 1].uses; i++)
        if (ssa->uses.items[i].name == name && ssa->uses.items[i].kind == PTXFE_USE_READ)
            return i;
    return NO_USE;
}

/* `phi` points to the number of the value. */
#define SSA_FOR_PHIS(phi, ssa, block)                                                              \
    for (const uint32_t *phi = (ssa)->phis + (ssa)->first_phi[block],                              \
                        *phi##_end = (ssa)->phis + (ssa)->first_phi[(block) + 1];                  \
         (phi) < phi##_end; (phi)++)

#define SSA_FOR_USES(use, ssa, value)                                                              \
    for (uint32_t use = (ssa)->values.items[value].first_use; (use) != NO_USE;                     \
         (use) = (ssa)->uses.items[use].next)

#endif
