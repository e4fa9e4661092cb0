/* ptxfe: types and state spaces as values. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_TYPES_H
#define PTXFE_TYPES_H

#include <ptxfe/base.h>

typedef enum ptxfe_type_kind {
    PTXFE_TYPE_NONE,
    PTXFE_TYPE_PREDICATE,
    PTXFE_TYPE_BITS,
    PTXFE_TYPE_UNSIGNED,
    PTXFE_TYPE_SIGNED,
    PTXFE_TYPE_FLOAT,
    PTXFE_TYPE_FIXED,   /* .s2f6x2 */
    PTXFE_TYPE_TEXTURE, /* this and the next two are opaque, and have no bits */
    PTXFE_TYPE_SAMPLER,
    PTXFE_TYPE_SURFACE
} ptxfe_type_kind;

/* How a float is encoded. */
typedef enum ptxfe_float_format {
    PTXFE_FLOAT_NONE,
    PTXFE_FLOAT_IEEE, /* .f16, .f32 and .f64 */
    PTXFE_FLOAT_BF16,
    PTXFE_FLOAT_TF32,
    PTXFE_FLOAT_E4M3,
    PTXFE_FLOAT_E5M2,
    PTXFE_FLOAT_E3M2,
    PTXFE_FLOAT_E2M3,
    PTXFE_FLOAT_E2M1,
    PTXFE_FLOAT_UE8M0,
    PTXFE_FLOAT_UE4M3,
    PTXFE_FLOAT_UE5M3
} ptxfe_float_format;

/* .f16x2 is a FLOAT of 16 bits in 2 lanes. A vector's length is no part of its elements' type.
 * Where there is no type, every member is zero. */
typedef struct ptxfe_type {
    const char *name; /* "f16x2" */
    ptxfe_type_kind kind;
    ptxfe_float_format format;
    unsigned bits; /* of one lane, with any padding */
    unsigned lanes;
} ptxfe_type;

typedef enum ptxfe_space {
    PTXFE_SPACE_NONE,
    PTXFE_SPACE_GENERIC,
    PTXFE_SPACE_GLOBAL,
    PTXFE_SPACE_CONST,
    PTXFE_SPACE_LOCAL,
    PTXFE_SPACE_SHARED,         /* .shared or .shared::cta */
    PTXFE_SPACE_SHARED_CLUSTER, /* the shared memory of any CTA of the cluster */
    PTXFE_SPACE_PARAM,          /* a modifier or declaration that does not say which kind */
    PTXFE_SPACE_PARAM_ENTRY,    /* a kernel's parameters */
    PTXFE_SPACE_PARAM_FUNC,     /* the parameters and results of a .func or of a call */
    PTXFE_SPACE_TMEM,           /* tensor memory */
    PTXFE_SPACE_FABRIC,         /* another device's memory, behind a fabric endpoint */
    PTXFE_SPACE_REG,
    PTXFE_SPACE_SREG, /* special registers */
    PTXFE_SPACE_TEX
} ptxfe_space;

/* By name, with no dot: "bf16x2", "shared::cluster". Any other name, or NULL, gives none. */
PTXFE_API ptxfe_type ptxfe_find_type(const char *name);
PTXFE_API ptxfe_space ptxfe_find_space(const char *name);

/* NULL for PTXFE_SPACE_NONE. */
PTXFE_API const char *ptxfe_space_name(ptxfe_space space);

/* In a slot of an instruction, such as "type" or "dst_space". */
PTXFE_API ptxfe_type ptxfe_modifier_type(const ptxfe_node *instruction, const char *slot);
PTXFE_API ptxfe_space ptxfe_modifier_space(const ptxfe_node *instruction, const char *slot);

/* As a declaration or a parameter writes them. */
PTXFE_API ptxfe_type ptxfe_declaration_type(const ptxfe_node *declaration);
PTXFE_API ptxfe_space ptxfe_declaration_space(const ptxfe_node *declaration);

/* Of a register, special register or variable. The space is never plain PTXFE_SPACE_PARAM. */
PTXFE_API ptxfe_type ptxfe_symbol_type(const ptxfe_symbol *symbol);
PTXFE_API ptxfe_space ptxfe_symbol_space(const ptxfe_symbol *symbol);

#endif
