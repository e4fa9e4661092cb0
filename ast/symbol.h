/* What the checker binds names to. */
#ifndef AST_SYMBOL_H
#define AST_SYMBOL_H

#include "support/atom.h"

#include <ptxfe/base.h>

enum entity_kind {
    ENTITY_REGISTER, /* in .reg, parameters included */
    ENTITY_VARIABLE, /* in any other state space */
    ENTITY_SPECIAL,  /* %tid */
    ENTITY_FUNCTION,
    ENTITY_LABEL,
    ENTITY_BRANCH_TARGETS,
    ENTITY_CALL_TARGETS,
    ENTITY_CALL_PROTOTYPE,
    ENTITY_BROKEN /* named by a statement with an error; no use of it is reported */
};

enum parameter_role { NOT_A_PARAMETER, KERNEL_PARAMETER, FUNCTION_PARAMETER, FUNCTION_RESULT };

struct symbol_list {
    struct ptxfe_symbol **items;
    size_t count;
};

/* What a function or a .callprototype takes and gives. */
struct signature {
    struct symbol_list results, parameters;
    const ptxfe_node *header;           /* the FUNCTION or CALL_PROTOTYPE that says so */
    const ptxfe_node *body, *attribute; /* those of the header, or NULL */
    const ptxfe_node *abi[3];           /* its .noreturn, .abi_preserve and .abi_preserve_control */
    uint64_t digest;                    /* equal for signatures that take the same calls */
    struct ptxfe_symbol *aliasee;       /* the function that an .alias makes this one stand for */
    const ptxfe_node *alias;            /* that .alias */
    bool is_broken;                     /* nothing is judged against it */
};

/* What one declarator, label or function declares. The members of %r<9> share one. */
struct entity {
    ptxfe_node *declaration; /* the statement or parameter, a definition if there is one */
    ptxfe_node *name;        /* the declared NAME inside it; both are NULL for a special register */
    const struct isa_special *special;
    union {
        const ptxfe_node *declarator; /* REGISTER, VARIABLE */
        struct signature *signature;  /* FUNCTION, CALL_PROTOTYPE */
        struct symbol_list *callees;  /* CALL_TARGETS: one for each way to be called */
        const ptxfe_node *section;    /* LABEL in a .section */
        ptxfe_node *members;          /* LABEL of L<9> in .branchtargets: NAMEs bound to L0 to L8 */
    };
    uint64_t size;                /* in bytes, of the whole array; 0 if unknown */
    uint64_t align;               /* in bytes */
    uint32_t member_count;        /* of a range */
    uint8_t kind;                 /* an enum entity_kind */
    uint8_t space, type, linkage; /* each an enum word */
    uint8_t vector;               /* 1, 2 or 4 */
    uint8_t parameter;            /* an enum parameter_role */
    bool is_array, is_unified, is_range;
    bool was_undeclared; /* BROKEN: `name` is a use, which has been reported */
    bool is_closed;      /* its scope has ended */
    uint16_t depth;      /* of its scope: 0 is the module */
};

/* The prefix in %r<9> has a symbol of its own, which shares its entity with the members. */
struct ptxfe_symbol {
    struct atom *name;
    struct entity *entity;
    struct ptxfe_symbol *shadowed; /* what the name means outside this symbol's scope */
    uint32_t number; /* counts from 0 in each function, separately for registers and for labels */
};

#endif
