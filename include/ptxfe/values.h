/* ptxfe: the values in a function's registers: where they come from, where they go, and which are
 * the same in all threads. Include <ptxfe/ptxfe.h>.
 *
 * These are questions to a ptxfe_flow, and follow the rules of <ptxfe/analysis.h>. An array marked
 * "brief" lasts until the next call of the function that gave it. All give PTXFE_INVALID if the
 * function's paths are not known, as liveness does, and PTXFE_TOO_LARGE if it needs too
 * many phis. */
#ifndef PTXFE_VALUES_H
#define PTXFE_VALUES_H

#include <ptxfe/analysis.h>
#include <ptxfe/types.h>

/* ---- Static single assignment ---- */

/* Each read of a register, or of the carry flag, has exactly one value. The tree is not changed. */
typedef enum ptxfe_value_kind {
    PTXFE_VALUE_WRITE,     /* by an instruction */
    PTXFE_VALUE_PHI,       /* one of several, by the edge that led to its block */
    PTXFE_VALUE_PARAMETER, /* what a .reg parameter holds when the function starts */
    PTXFE_VALUE_UNWRITTEN  /* what any other register holds then */
} ptxfe_value_kind;

typedef struct ptxfe_value {
    ptxfe_value_kind kind;
    const ptxfe_symbol *symbol; /* its register; NULL for the carry flag */
    size_t block;
    ptxfe_node *instruction, *name; /* of a write; else NULL. The carry flag has no name */
} ptxfe_value;

typedef enum ptxfe_value_use_kind {
    PTXFE_USE_READ, /* by an instruction; or of a .reg result, where the body runs off its end */
    PTXFE_USE_KEPT, /* by a write that may leave some of it: one with a guard, or to v.x */
    PTXFE_USE_PHI
} ptxfe_value_use_kind;

#define PTXFE_NO_VALUE SIZE_MAX

typedef struct ptxfe_value_use {
    ptxfe_value_use_kind kind;
    size_t value;
    size_t into;  /* the phi, or the write that keeps it; PTXFE_NO_VALUE for a read */
    size_t block; /* for a phi, the predecessor; PTXFE_NO_BLOCK on entry to the function */
    ptxfe_node *instruction, *name; /* NULL where there is none, as for the carry flag's name */
} ptxfe_value_use;

/* Values are numbered from 0: the writes in source order, then the rest. Phis and first values
 * exist only if something uses them. A block that the entry does not reach gives nothing to a phi,
 * and sees only its own writes. */
PTXFE_API ptxfe_status ptxfe_flow_value_count(ptxfe_flow *flow, size_t *count);

/* Here and below, PTXFE_BAD_ARGUMENT is for a value past the last, and for a node that is not in an
 * instruction of this function. */
PTXFE_API ptxfe_status ptxfe_flow_value(ptxfe_flow *flow, size_t index, ptxfe_value *value);

/* The value that a register has in an operand such as `a`, `!p`, `v.x` or `[a+4]`: the one read or,
 * if it is only written, the new one. PTXFE_NO_VALUE if it names no register of the function. */
PTXFE_API ptxfe_status ptxfe_flow_value_of(ptxfe_flow *flow, const ptxfe_node *operand,
                                           size_t *value);

/* An instruction writes the `count` values from `first` on, in written order, the carry
 * flag last. */
PTXFE_API ptxfe_status ptxfe_flow_values_written(ptxfe_flow *flow, const ptxfe_node *instruction,
                                                 size_t *first, size_t *count);

/* What it reads or keeps, in written order; then the carry flag, and the .reg results at a `ret`.
 * Brief. */
PTXFE_API ptxfe_status ptxfe_flow_values_used(ptxfe_flow *flow, const ptxfe_node *instruction,
                                              const ptxfe_value_use **uses, size_t *count);

/* The values that are phis of a block. */
PTXFE_API ptxfe_status ptxfe_flow_phis(ptxfe_flow *flow, size_t block, const uint32_t **values,
                                       size_t *count);

/* A phi's inputs, one for each edge; or the one value that a write keeps, if any. Brief. */
PTXFE_API ptxfe_status ptxfe_flow_value_inputs(ptxfe_flow *flow, size_t value,
                                               const ptxfe_value_use **uses, size_t *count);

/* Every use of a value: by instructions in source order, then by phis. Brief. */
PTXFE_API ptxfe_status ptxfe_flow_value_uses(ptxfe_flow *flow, size_t value,
                                             const ptxfe_value_use **uses, size_t *count);

/* ---- Origins ---- */

typedef enum ptxfe_base_kind {
    PTXFE_BASE_NONE,
    PTXFE_BASE_ADDRESS,  /* the address of a variable or parameter */
    PTXFE_BASE_PARAMETER /* what the caller passed in a parameter, which may be a pointer */
} ptxfe_base_kind;

/* What holds of an integer or an address on every path. Zero in a member means "not known". */
typedef struct ptxfe_origin {
    ptxfe_base_kind base; /* what it is an offset from */
    const ptxfe_symbol *symbol;
    uint64_t field; /* of PTXFE_BASE_PARAMETER: the byte of the parameter where the base starts */
    bool has_offset;
    int64_t offset;

    ptxfe_space space;  /* that it points into */
    bool is_generic;    /* it is a generic address, not one within that space */
    ptxfe_node *source; /* an instruction that gave it its base or its space */

    unsigned known_bits; /* how many of its low bits are known */
    uint64_t bits;       /* those bits */
    bool is_constant;    /* they are all that it has */
} ptxfe_origin;

PTXFE_API ptxfe_status ptxfe_flow_value_origin(ptxfe_flow *flow, size_t value,
                                               ptxfe_origin *origin);

/* Of a scalar operand that is read. For `[a+4]`, that is the address. */
PTXFE_API ptxfe_status ptxfe_flow_operand_origin(ptxfe_flow *flow, const ptxfe_node *operand,
                                                 ptxfe_origin *origin);

/* ---- Uniformity ---- */

/* Which threads surely agree, among those that reach a place together: in the same iteration of
 * each loop around it. A plain load is taken not to race with a store. */
typedef enum ptxfe_uniformity {
    PTXFE_VARYING,
    PTXFE_WARP_UNIFORM,
    PTXFE_BLOCK_UNIFORM /* and so across each warp too */
} ptxfe_uniformity;

/* Where the value is made. */
PTXFE_API ptxfe_status ptxfe_flow_value_uniformity(ptxfe_flow *flow, size_t value,
                                                   ptxfe_uniformity *uniformity);

/* Of all that an operand reads. It is less than that of the values where threads have left a loop
 * after different numbers of iterations. */
PTXFE_API ptxfe_status ptxfe_flow_operand_uniformity(ptxfe_flow *flow, const ptxfe_node *operand,
                                                     ptxfe_uniformity *uniformity);

/* Of the choice among a block's successors. */
PTXFE_API ptxfe_status ptxfe_flow_branch_uniformity(ptxfe_flow *flow, size_t block,
                                                    ptxfe_uniformity *uniformity);

/* Of whether the block runs, among threads that enter the function together: the least of the
 * branches that it is control dependent on, directly or not, and of those that make threads run
 * different numbers of iterations in a loop around such a branch. */
PTXFE_API ptxfe_status ptxfe_flow_block_uniformity(ptxfe_flow *flow, size_t block,
                                                   ptxfe_uniformity *uniformity);

#endif
