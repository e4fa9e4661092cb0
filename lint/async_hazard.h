/* The registers of one wgmma.mma_async, and who else touches them. It needs an SSA form. */
#ifndef LINT_ASYNC_HAZARD_H
#define LINT_ASYNC_HAZARD_H

#include "lint/conditions.h"

struct visit {
    uint32_t round;
    uint32_t from;    /* the block that the search came from; NO_BLOCK at its start */
    uint32_t commits; /* how many groups had been closed by then */
};

/* A search from one such instruction. A fragment is the part of a matrix that a thread holds. */
struct fragments {
    struct linter *linter;
    bool *is_reported; /* by step, in any search */
    uint32_t step;
    uint32_t accumulator_size; /* in registers */
    bool has_inputs;           /* in registers: matrix A, or the metadata of a sparse one */
    struct holding *holdings;  /* by register */

    uint32_t round;       /* of the search; it marks what belongs to this instruction */
    struct visit *visits; /* by block */
    struct numbers queue; /* blocks */

    uint32_t *copy_rounds;   /* by value: it marks the copies of the accumulator */
    uint32_t renaming_block; /* the latest that was found to make such copies, or NO_BLOCK */
};

void lint_registers_in_flight(struct fragments *fragments);
void lint_missing_fence(struct fragments *fragments);

struct touch {
    const ptxfe_node *name; /* NULL if there is none */
    bool writes;
};

/* How another step writes one of the registers, or reads the accumulator. It is no touch for
 * another wgmma.mma_async to go on with the accumulator. */
struct touch fragments_touch(const struct fragments *fragments, uint32_t step);

/* Whether a step is another wgmma.mma_async that has all the same registers. */
bool fragments_are_shared(const struct fragments *fragments, uint32_t step);

/* Whether a step is a mov in a block that copies most of the accumulator to or from other
 * registers. Compilers do that where paths join, and ptxas gives both the same place, so nothing
 * moves. From then on, to read the copy is to touch the accumulator. */
bool fragments_pass_renaming(struct fragments *fragments, uint32_t step);

#endif
