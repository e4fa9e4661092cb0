/* ptxfe: what names mean. Include <ptxfe/ptxfe.h>.
 *
 * Names are bound to symbols on demand, a function at a time, so these calls need no check first
 * and are right after any edit. A symbol is the same object for as long as its declaration is in
 * the tree. After that it is dead, and a call that is given it fails with PTXFE_STALE. A
 * declaration that moves into or out of module scope declares a new symbol. */
#ifndef PTXFE_SYMBOL_H
#define PTXFE_SYMBOL_H

#include <ptxfe/base.h>

typedef enum ptxfe_symbol_kind {
    PTXFE_SYMBOL_REGISTER,
    PTXFE_SYMBOL_VARIABLE, /* in any state space but .reg */
    PTXFE_SYMBOL_SPECIAL,  /* %tid */
    PTXFE_SYMBOL_FUNCTION,
    PTXFE_SYMBOL_LABEL,
    PTXFE_SYMBOL_BRANCH_TARGETS,
    PTXFE_SYMBOL_CALL_TARGETS,
    PTXFE_SYMBOL_CALL_PROTOTYPE,
    PTXFE_SYMBOL_DEAD /* its declaration has been removed, and it has only its name */
} ptxfe_symbol_kind;

typedef struct ptxfe_symbol_info {
    ptxfe_symbol_kind kind;
    const char *name;
    ptxfe_node *declaration;  /* the statement or parameter; NULL for a special register */
    const char *space, *type; /* such as "shared" and "f32", or NULL */
    unsigned vector;          /* 1, 2 or 4 */
    uint64_t size, align;     /* in bytes; 0 if unknown */
    bool is_parameter;
} ptxfe_symbol_info;

/* What a name means. For `a.x`, `!p`, `a+4`, `a[1]` and `[a+4]` it is the name inside, and for a
 * function, label, declarator or declaration the first name declared.
 *
 * PTXFE_INVALID if the name is undeclared, and PTXFE_BAD_ARGUMENT if the node has none. A name that
 * has been removed means what it last did; a new one gives PTXFE_STALE until it is inserted. */
PTXFE_API ptxfe_status ptxfe_resolve(const ptxfe_module *module, const ptxfe_node *node,
                                     ptxfe_symbol **symbol);

/* The same in brief, with NULL for every failure. After a check that passed, that means only that
 * the node has no name. */
PTXFE_API ptxfe_symbol *ptxfe_symbol_of(const ptxfe_node *node);

/* What a name would mean at a node; for the root, a function or a block, at its end. A label is
 * found even if it comes later. PTXFE_INVALID if the name means nothing there. */
PTXFE_API ptxfe_status ptxfe_lookup(ptxfe_module *module, const ptxfe_node *place, const char *name,
                                    ptxfe_symbol **symbol);

/* Binds every name now, as ptxfe_check also does. Threads may then share the module. */
PTXFE_API ptxfe_status ptxfe_bind(ptxfe_module *module);

PTXFE_API ptxfe_symbol_info ptxfe_symbol_info_of(const ptxfe_symbol *symbol);
PTXFE_API bool ptxfe_symbol_is_alive(const ptxfe_symbol *symbol);

/* The module that owns a symbol, even a dead one. */
PTXFE_API ptxfe_module *ptxfe_symbol_module(const ptxfe_symbol *symbol);

/* For `%r1`, the symbol of `%r<9>`, which is named `%r` and is its own range. Else NULL. */
PTXFE_API ptxfe_symbol *ptxfe_symbol_range(const ptxfe_symbol *symbol);

/* The function that declares a symbol, and its number there. Numbers count from 0 with no gaps, so
 * they can index an array, and they change only when a declaration leaves the function. The symbols
 * of the module have a NULL function; any edit may change their numbers. */
PTXFE_API ptxfe_status ptxfe_symbol_place(const ptxfe_symbol *symbol, ptxfe_node **function,
                                          size_t *number);

/* The symbols of a function with a body, or with NULL those of the module, by number. A member of a
 * range, or a special register, is among them once it has been used. Sets *count, and fills in as
 * many as there is room for. */
PTXFE_API ptxfe_status ptxfe_symbols_of(const ptxfe_module *module, const ptxfe_node *function,
                                        ptxfe_symbol **symbols, size_t capacity, size_t *count);

/* One of them, by its number; NULL past the last, and where that call would fail. */
PTXFE_API ptxfe_symbol *ptxfe_symbol_at(const ptxfe_module *module, const ptxfe_node *function,
                                        size_t number);

typedef struct ptxfe_use {
    ptxfe_node *name, *statement;
    bool is_read, is_written; /* the definitions of a register are the uses that write it */
} ptxfe_use;

/* Every mention of a symbol but its declarations, in source order. Sets *count, and fills in as
 * many as there is room for. It builds an index, so for threads it counts as a change. */
PTXFE_API ptxfe_status ptxfe_symbol_uses(const ptxfe_symbol *symbol, ptxfe_use *uses,
                                         size_t capacity, size_t *count);

#endif
