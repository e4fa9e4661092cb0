/* What a name means at a place: the rules of visibility. The units on the way must be bound, or be
 * in the middle of a pass. */
#ifndef BIND_LOOKUP_H
#define BIND_LOOKUP_H

#include "bind/scopes.h"

/* A name taken apart: %r and 12. */
struct numbered_name {
    size_t prefix_length; /* the whole length if it ends in no digit */
    uint32_t index;
};

struct numbered_name split_name(const struct atom *name);

/* Whether the number is written the one usual way: not as in %r01 or %r4294967297. */
bool is_plainly_numbered(const struct atom *name, struct numbered_name parts);

/* The atom of its prefix; NULL if it has no number, or if the module has no such atom. */
struct atom *prefix_of(const ptxfe_module *module, const struct atom *name);

/* The name of a range's member. NULL if the module has no such atom, unless it `interns`. */
struct atom *member_name(ptxfe_module *module, const struct atom *prefix, uint32_t index,
                         bool interns);

/* The scope around a BLOCK; NULL for the root. */
static inline const ptxfe_node *outer_scope(const ptxfe_node *scope)
{
    return scope->list->depth ? ast_container(ast_statement_of(scope)) : NULL;
}

/* The range in one scope that has a member of this name, or NULL. */
ptxfe_symbol *range_holding(const ptxfe_node *scope, const struct atom *name);

/* What one scope declares anywhere by this name: a symbol, or else the range that holds it. */
ptxfe_symbol *declared_in(const ptxfe_node *scope, const struct atom *name);

enum visibility {
    DECLARED_BEFORE,
    /* Anywhere in the scopes of the place's own unit, as a label may be. */
    DECLARED_ANYWHERE
};

/* What a name means at a statement, or at the end of a list if `place` is its head; or NULL. A
 * member of a range or a special register gets its symbol here. `former` may be the one that it
 * had. */
ptxfe_symbol *lookup_name(const ptxfe_node *place, struct atom *name, enum visibility visibility,
                          ptxfe_symbol *former);

/* The same for a NAME in an instruction or another statement, by the rule for its position, as if
 * that statement stood at `place`. */
ptxfe_symbol *lookup_use(const ptxfe_node *place, const ptxfe_node *name);

/* Whether a name is in a position where it may come before its declaration. */
bool may_precede_declaration(const ptxfe_node *name);

/* The labels of all sections share one scope. */
ptxfe_symbol *find_debug_label(const ptxfe_module *module, const struct atom *name);

#endif
