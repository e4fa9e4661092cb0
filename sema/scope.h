/* Scopes, and the symbols in them.
 *
 * There is no symbol table. Each atom heads a chain of the symbols with that name, innermost first,
 * so a lookup is one load. Ending a scope only marks its entities as closed; their symbols leave
 * the chains when the name is next used. A range such as %r<9> hangs from the atom of its prefix,
 * and a member gets its symbol when it is first used.
 */
#ifndef SEMA_SCOPE_H
#define SEMA_SCOPE_H

#include "sema/instruction.h"

/* What one scope declares with one prefix. */
struct name_range {
    struct atom *prefix;
    struct ptxfe_symbol *range;  /* %r<9>, or NULL */
    struct ptxfe_symbol *lowest; /* of those declared one by one, such as %r12; or NULL */
    uint32_t lowest_index;
    uint16_t depth;
    struct name_range *outer;
};

/* A use of a name that was not declared yet. */
struct forward_use {
    ptxfe_node *name;
    bool must_be_label;
};

struct scope {
    size_t first_symbol, first_range, first_forward_use;
    uint16_t outer_range_depth;
};

struct scopes {
    VECTOR(struct scope) open;
    VECTOR(struct ptxfe_symbol *) module_symbols, local_symbols;
    VECTOR(struct name_range *) ranges;
    VECTOR(struct forward_use) forward_uses;
    uint32_t register_count, label_count; /* in this function */
    uint32_t module_register_count;
    unsigned suggestions_made;
};

/* A name taken apart: "%r" and 12. `prefix_length` is the whole length if it ends in no digit. */
struct numbered_name {
    size_t prefix_length;
    uint32_t index;
};

/* sema/scope.c */

void sema_open_scope(struct checker *checker);
void sema_close_scope(struct checker *checker);

/* Leaves every atom as the next check must find it. Allocates nothing. */
void sema_close_all_scopes(struct checker *checker);

/* Makes the symbol of the current scope that `name` declares, and binds `name` to it. Nothing can
 * find it until it is declared. */
struct ptxfe_symbol *sema_new_symbol(struct checker *checker, enum entity_kind kind,
                                     ptxfe_node *declaration, ptxfe_node *name);

/* What already has the symbol's name in the symbol's scope, or NULL. */
struct ptxfe_symbol *sema_find_rival(struct checker *checker, const struct ptxfe_symbol *symbol);

/* Makes a symbol visible, with no regard to rivals. */
void sema_add_symbol(struct checker *checker, struct ptxfe_symbol *symbol);

/* Makes a symbol visible, or reports its rival. */
void sema_declare(struct checker *checker, struct ptxfe_symbol *symbol);
void sema_report_duplicate(struct checker *checker, const struct ptxfe_symbol *symbol,
                           const struct ptxfe_symbol *rival);

/* Silences all further complaints about this name, or about all names with this prefix. */
struct entity *sema_declare_broken(struct checker *checker, ptxfe_node *name, struct atom *atom,
                                   bool as_prefix);

/* What a name means here, broken or not; NULL if nothing. */
struct ptxfe_symbol *sema_lookup(struct checker *checker, struct atom *name);

/* The latest symbol with this name, if its scope has ended. */
struct ptxfe_symbol *sema_closed_symbol(const struct atom *name);

struct numbered_name sema_split_name(const struct atom *name);

/* The text of a range's member, in scratch memory. */
const char *sema_member_name(struct checker *checker, const struct atom *prefix, uint32_t index);

/* sema/undeclared.c */

/* `what` is "label", or NULL for a name of any kind. */
void sema_report_undeclared(struct checker *checker, ptxfe_node *name, const char *what);

/* Tells an earlier use of the name, if it was reported as undeclared, about this declaration. */
void sema_note_late_declaration(struct checker *checker, const struct ptxfe_symbol *symbol);

/* sema/labels.c */

/* Settles the forward uses from `first` on that the current scope can, as it ends. */
void sema_settle_forward_uses(struct checker *checker, size_t first);

#endif
