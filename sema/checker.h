/* What the parts of the checker share. */
#ifndef SEMA_CHECKER_H
#define SEMA_CHECKER_H

#include "ast/module.h"

struct checker {
    ptxfe_module *module;
    struct diagnostics *diagnostics;
    struct arena scratch; /* freed when the check ends; symbols live in the module's arena */

    unsigned version; /* 10 * major + minor */
    const struct isa_target *target;
    unsigned address_size;
    bool independent_textures, maps_f64_to_f32, has_debug_target;
    bool header_is_broken; /* the version or the target is a guess, so no gate is reported */

    /* Every gate narrows these, whether or not the module passes it. */
    unsigned needed_version;
    uint64_t fitting_targets; /* see isa_target_bit */

    ptxfe_node *function; /* whose body is being checked; NULL if its header did not parse */
    uint16_t depth;       /* of the current scope */
    uint16_t range_depth; /* of the innermost scope that declares a range such as %r<9> */

    /* What one part keeps for itself. */
    struct scopes *scopes;
    struct header *header;
    struct debug_data *debug;
    struct instruction_state *instructions; /* NULL at the start */
    VECTOR(struct ptxfe_symbol *) functions;
    size_t expanded_labels;
    bool has_parse_errors;
};

/* sema/scope.c */

struct ptxfe_symbol *sema_resolve_slowly(struct checker *checker, ptxfe_node *name);

/* Binds a NAME to what it means here, special registers included. Returns NULL if it is undeclared,
 * which is reported, or if its declaration was broken. */
static inline struct ptxfe_symbol *sema_resolve(struct checker *checker, ptxfe_node *name)
{
    struct ptxfe_symbol *symbol = ast_atom(name)->binding;
    if (!symbol || symbol->entity->is_closed || symbol->entity->depth < checker->range_depth ||
        symbol->entity->kind == ENTITY_BROKEN)
        return sema_resolve_slowly(checker, name);
    ast_bind(name, symbol);
    return symbol;
}

/* Resolves every NAME in an operand. False if one of them is undeclared or broken. */
bool sema_bind_names(struct checker *checker, ptxfe_node *node);

/* Binds a NAME if anything here, or a later label, has it; reports nothing. */
void sema_try_resolve(struct checker *checker, ptxfe_node *name);

/* Binds a NAME that must be a label. If it is not yet declared, that waits until its block ends. */
void sema_use_label(struct checker *checker, ptxfe_node *name);

/* Adds a note that points at the declaration, if there is one. */
void sema_note_declaration(struct checker *checker, const struct ptxfe_symbol *symbol);

/* sema/constant.c */

enum constant_type {
    CONSTANT_SIGNED,
    CONSTANT_UNSIGNED,
    CONSTANT_DOUBLE, /* a decimal or 0d literal, or arithmetic on them */
    CONSTANT_SINGLE  /* a 0f literal */
};

struct constant {
    enum constant_type type;
    uint64_t bits;
};

/* Whether the node is a literal or an expression; `-a` and `!p` are not. */
bool sema_is_constant(const ptxfe_node *node);

/* Returns false after reporting why not. `diagnostics` may be NULL. */
bool sema_evaluate(struct diagnostics *diagnostics, const ptxfe_node *node, struct constant *value);

/* sema/instruction.c */

void sema_check_instruction(struct checker *checker, ptxfe_node *instruction);

/* Reports "WHAT needs ..." unless the module has at least this version and this sm_ number. */
bool sema_require(struct checker *checker, ptxfe_span span, const char *what, unsigned version,
                  unsigned sm);

#endif
