/* What is known of an integer or an address, and how arithmetic changes that. */
#ifndef ANALYSIS_ORIGIN_H
#define ANALYSIS_ORIGIN_H

#include "analysis/flow.h"

/* A ptxfe_origin in less space. All zeros is "nothing is known". */
struct origin {
    const ptxfe_symbol *symbol;
    uint64_t offset; /* sign-extended */
    uint64_t bits;   /* zero above the known ones */
    uint32_t field;
    uint32_t source; /* 1 + a step, or 0 */
    uint8_t base;    /* a ptxfe_base_kind */
    uint8_t space;   /* a ptxfe_space */
    uint8_t known;   /* how many low bits */
    bool has_offset, is_generic, is_constant;
    bool is_index; /* it is a constant, a product, a shift or the like, and so no pointer */
};

/* ---- analysis/origin.c. A width is in bits, and results are cut to it. ---- */

struct origin origin_of_constant(uint64_t bits, unsigned width);

/* The address of a variable or parameter, in its own state space. */
struct origin origin_of_variable(const ptxfe_symbol *symbol);

/* What was passed in a parameter, at this byte of it. */
struct origin origin_of_argument(const ptxfe_symbol *symbol, uint32_t field);

/* Keeps in `a` what also holds of `b`. Returns whether that changed it. */
bool origin_meet(struct origin *a, const struct origin *b);

/* These all leave their result in `a`. */
void origin_add(struct origin *a, const struct origin *b, unsigned width);
void origin_subtract(struct origin *a, const struct origin *b, unsigned width);
void origin_multiply(struct origin *a, const struct origin *b, unsigned width);
void origin_and(struct origin *a, const struct origin *b, unsigned width);
void origin_or(struct origin *a, const struct origin *b, unsigned width);
void origin_xor(struct origin *a, const struct origin *b, unsigned width);
void origin_shift_left(struct origin *a, const struct origin *count, unsigned width);
void origin_shift_right(struct origin *a, const struct origin *count, unsigned width,
                        bool is_signed);
void origin_resize(struct origin *a, unsigned from, bool is_signed, unsigned to);
void origin_convert_address(struct origin *a, ptxfe_space space, bool to_generic);

/* ---- analysis/origins.c. The function must have an SSA form. ---- */

/* By value. */
const struct origin *flow_origins(ptxfe_flow *flow);

/* Of an operand that a step reads; for `[a+4]`, of the address. */
struct origin flow_operand_origin(ptxfe_flow *flow, uint32_t step, const ptxfe_node *operand);

#endif
