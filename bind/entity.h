/* What declarations declare. A symbol is a name for an entity: the members of %r<9> share one. */
#ifndef BIND_ENTITY_H
#define BIND_ENTITY_H

#include "ast/module.h"

#include <ptxfe/symbol.h>

enum entity_kind {
    ENTITY_REGISTER = PTXFE_SYMBOL_REGISTER, /* in .reg, parameters included */
    ENTITY_VARIABLE = PTXFE_SYMBOL_VARIABLE, /* in any other state space */
    ENTITY_SPECIAL = PTXFE_SYMBOL_SPECIAL,   /* %tid */
    ENTITY_FUNCTION = PTXFE_SYMBOL_FUNCTION,
    ENTITY_LABEL = PTXFE_SYMBOL_LABEL,
    ENTITY_BRANCH_TARGETS = PTXFE_SYMBOL_BRANCH_TARGETS,
    ENTITY_CALL_TARGETS = PTXFE_SYMBOL_CALL_TARGETS,
    ENTITY_CALL_PROTOTYPE = PTXFE_SYMBOL_CALL_PROTOTYPE,
    ENTITY_LABEL_RANGE, /* L<9> in a .branchtargets list, which declares no label but names nine */
    ENTITY_UNTYPED      /* its declaration lacks a type or a state space */
};

enum parameter_role { NOT_A_PARAMETER, KERNEL_PARAMETER, FUNCTION_PARAMETER, FUNCTION_RESULT };

/* The labels of a range, in order. It stops short at the first that does not exist. */
struct label_list {
    VECTOR(ptxfe_symbol *) labels;
};

struct entity {
    ptxfe_node *name;        /* in its definition, or else its declaration; NULL if special */
    const ptxfe_node *scope; /* a MODULE or BLOCK; NULL if no name can refer to it */
    union {
        const ptxfe_node *first_name;      /* in its first declaration, which makes it visible */
        const struct isa_special *special; /* SPECIAL */
        struct label_list *range;          /* LABEL_RANGE */
    };
    uint64_t size;         /* in bytes, of the whole array; 0 if unknown */
    uint32_t align;        /* in bytes */
    uint32_t member_count; /* of a range */

    uint32_t pass;       /* the latest binding pass that met its declaration */
    uint32_t changed_in; /* at module scope: the first pass after a change to its declarations */

    uint8_t kind;                 /* an enum entity_kind */
    uint8_t space, type, linkage; /* each an enum word */
    uint8_t vector;               /* 1, 2 or 4 */
    uint8_t parameter;            /* an enum parameter_role */
    bool is_array : 1, is_unified : 1, is_range : 1;
    bool is_local : 1;     /* it belongs to a function, a block or a prototype */
    bool is_duplicate : 1; /* an earlier declaration has its name in its scope, and hides it */
};

/* ---- Reading declarations, even faulty or unbound ones ---- */

/* What all the declarators of a declaration have in common. */
struct entity entity_of_qualifiers(const ptxfe_node *declaration);

/* That with the name, the shape and the size of one of them. */
struct entity entity_of_declarator(struct entity common, const ptxfe_node *declarator);

/* Of one DECLARATION among parameters or results. If it has no declarator, it is UNTYPED. */
struct entity entity_of_parameter(const ptxfe_node *declaration);

/* The declarations in the RESULTS or PARAMETERS field of a function or .callprototype. */
struct nodes signature_list(const ptxfe_node *header, ptxfe_field field);

/* ---- Questions ---- */

/* What a node names, if it is a bound name; else NULL. */
static inline const struct entity *entity_of(const ptxfe_node *node)
{
    const ptxfe_symbol *symbol = ast_symbol(node);
    return symbol ? symbol->entity : NULL;
}

static inline bool names_a(const ptxfe_node *node, enum entity_kind kind)
{
    const struct entity *entity = entity_of(node);
    return entity && entity->kind == kind;
}

/* Whether a name is one that its statement declares, not one that it uses. */
bool is_declaring_name(const ptxfe_node *name);

/* The DECLARATOR of a register or variable. */
ptxfe_node *entity_declarator(const struct entity *entity);

/* Its statement, or its DECLARATION among parameters; NULL for a special register. */
ptxfe_node *entity_declaration(const struct entity *entity);

static inline const struct isa_special *entity_special(const struct entity *entity)
{
    return entity->kind == ENTITY_SPECIAL ? entity->special : NULL;
}

/* The %r of %r<9>, rather than one of its members. */
static inline bool symbol_is_range(const ptxfe_symbol *symbol)
{
    return symbol->entity->is_range && !symbol->is_member;
}

static inline bool entity_is_data(const struct entity *entity)
{
    return entity->kind == ENTITY_REGISTER || entity->kind == ENTITY_VARIABLE;
}

/* A register of a function, not of the module. */
static inline bool entity_is_local_register(const struct entity *entity)
{
    return entity->kind == ENTITY_REGISTER && entity->is_local;
}

static inline bool entity_is_kernel(const struct entity *entity)
{
    return entity->kind == ENTITY_FUNCTION && entity_declaration(entity)->word == WORD_ENTRY;
}

static inline bool entity_is_defined(const struct entity *function)
{
    return ast_is_definition(entity_declaration(function));
}

static inline bool is_opaque_type(enum word type)
{
    return type == WORD_TEXREF || type == WORD_SAMPLERREF || type == WORD_SURFREF;
}

/* A texture, sampler or surface. */
static inline bool entity_is_handle(const struct entity *entity)
{
    return entity->space == WORD_TEX || is_opaque_type(entity->type);
}

#endif
