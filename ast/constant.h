/* The values of constant expressions. */
#ifndef AST_CONSTANT_H
#define AST_CONSTANT_H

#include "ast/node.h"

#include <ptxfe/node.h>

enum constant_type {
    CONSTANT_SIGNED = PTXFE_CONSTANT_S64,
    CONSTANT_UNSIGNED = PTXFE_CONSTANT_U64,
    CONSTANT_DOUBLE = PTXFE_CONSTANT_F64, /* a decimal or 0d literal, or arithmetic on them */
    CONSTANT_SINGLE = PTXFE_CONSTANT_F32  /* a 0f literal */
};

struct constant {
    enum constant_type type;
    uint64_t bits;
};

static inline bool constant_is_float(struct constant value)
{
    return value.type == CONSTANT_DOUBLE || value.type == CONSTANT_SINGLE;
}

/* The number that it stands for, rounded if it must be. */
double constant_as_double(struct constant value);

/* The bits that an operand of this type takes a constant for. False if it has no such constant. */
bool constant_bits_as(struct constant value, ptxfe_type type, uint64_t *bits);

/* Whether the node is a literal or an expression; `-a` and `!p` are not. */
bool ast_is_constant(const ptxfe_node *node);

/* Most literals are a few decimal digits, and this reads those without a call. */
static inline bool ast_is_small_decimal(const ptxfe_node *node, uint32_t *value)
{
    if (node->kind != PTXFE_NODE_INTEGER || !(node->flags & NODE_COMPACT))
        return false;
    const char *digit = node->short_text;
    *value = (uint32_t)(*digit - '0');
    while (*++digit >= '0' && *digit <= '9' && *value)
        *value = 10 * *value + (uint32_t)(*digit - '0');
    return !*digit;
}

/* Returns false after reporting why not. `diagnostics` may be NULL. */
bool ast_evaluate(struct diagnostics *diagnostics, const ptxfe_node *node, struct constant *value);

/* The bits of a constant; 0 for a faulty one, for any other node, and for NULL. */
static inline uint64_t ast_value_of(const ptxfe_node *node)
{
    uint32_t small;
    struct constant value;
    if (node && ast_is_small_decimal(node, &small))
        return small;
    return node && ast_evaluate(NULL, node, &value) ? value.bits : 0;
}

#endif
