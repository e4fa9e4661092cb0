/* Declaring and binding the names of statements, one at a time. */
#ifndef BIND_BINDER_H
#define BIND_BINDER_H

#include "bind/lookup.h"

enum { PLAIN_RANGES = 32 };

struct binder {
    ptxfe_module *module;
    struct module_scopes *all;
    struct scopes *scopes;
    const ptxfe_node *outermost; /* the unit's own first scope */

    /* It goes through the whole unit in order, so whatever has been declared is visible. */
    bool is_whole_pass;
    VECTOR(ptxfe_node *) label_ranges; /* to be filled when all labels are known */

    /* For a unit's first pass: ranges of its first scope that no other range can hide, by the
     * number of their prefix. Their members are made without a lookup, in a fifth of the time. */
    const ptxfe_symbol *plain_ranges[PLAIN_RANGES];
    uint32_t spent_ranges; /* a bit for each of those that cannot be set */
    size_t expected_members;
};

/* bind/declare.c */

void declare_variables(struct binder *binder, ptxfe_node *declaration);

/* A label, a list or a .callprototype. */
void declare_label(struct binder *binder, enum entity_kind kind, ptxfe_node *statement,
                   const ptxfe_node *scope);

/* The prefix of L<9> in a .branchtargets list. */
void declare_label_range(struct binder *binder, ptxfe_node *range);

/* Those of a function or a .callprototype. With no scope, nothing can name them. */
void declare_parameters(struct binder *binder, const ptxfe_node *header, const ptxfe_node *scope);

/* Always at module scope, even where a prototype stands in a body. */
void declare_function(struct binder *binder, ptxfe_node *function);

/* bind/binder.c */

struct binder binder_for(struct unit *unit);

/* Starts a pass over the whole unit, and ends it. */
struct binder binder_start_pass(struct unit *unit);
void binder_finish_pass(struct binder *binder);

/* Tells a pass that a name has just been declared. */
void binder_note_declaration(struct binder *binder, const ptxfe_symbol *symbol);

/* Declares what it declares, and binds the names that it uses. Those that mean nothing yet are
 * added to the unresolved ones. */
void bind_statement(struct binder *binder, ptxfe_node *statement);

/* The same for one part that declares nothing. */
void bind_part(const struct binder *binder, const ptxfe_node *statement, ptxfe_node *part);

/* Looks up the unresolved names again, from the one at `first` on. */
void bind_unresolved(struct binder *binder, size_t first);

#endif
