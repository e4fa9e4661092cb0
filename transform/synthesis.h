/* The new code that transforms write, built node by node. Statements are in no list, and names are
 * not bound. */
#ifndef TRANSFORM_SYNTHESIS_H
#define TRANSFORM_SYNTHESIS_H

#include "ast/copy.h"
#include "edit/edit.h"

/* A copy whose names are still to be turned into those of its new place. */
enum { COPY_ALL = COPY_OFFSETS | COPY_SYMBOLS };

struct atom *make_atom(ptxfe_module *module, const char *text);

static inline ptxfe_node make_name(struct atom *name)
{
    return ast_atom_leaf(PTXFE_NODE_NAME, PTXFE_NO_OFFSET, name);
}

ptxfe_node make_integer(ptxfe_module *module, uint64_t value);
ptxfe_node make_part(ptxfe_module *module, ptxfe_kind kind, enum word word,
                     const ptxfe_node *children, size_t count);
ptxfe_node *make_statement(ptxfe_module *module, ptxfe_kind kind, enum word word,
                           const ptxfe_node *children, size_t count);
ptxfe_node *make_label(ptxfe_module *module, struct atom *name);

/* Of at most two operands. `guard` may be NULL. If no form fits, it is an unknown instruction. */
ptxfe_node *make_instruction(ptxfe_module *module, const ptxfe_node *guard, const char *mnemonic,
                             const ptxfe_node *operands, size_t count);
ptxfe_node *make_branch(ptxfe_module *module, const ptxfe_node *guard, bool is_uniform,
                        struct atom *label);

/* All but the space, the type and the name may be 0. */
struct variable_shape {
    enum word space, type;
    unsigned align, vector;
    uint64_t length, member_count;
};

ptxfe_node *make_variable(ptxfe_module *module, struct variable_shape shape, struct atom *name);

/* Of a function of any module. Its names are bound as those of the original are. */
ptxfe_node *make_prototype(ptxfe_module *module, const ptxfe_node *function);

#endif
