/* The symbols of one unit, in all its scopes, and what the binder remembers between passes. */
#ifndef BIND_SCOPES_H
#define BIND_SCOPES_H

#include "bind/entity.h"

struct scopes {
    struct unit *unit;
    uint64_t revision;    /* that of the unit when it was bound; 0 during a pass */
    uint32_t pass;        /* the latest over the whole unit. No two units' passes share a number */
    uint32_t module_pass; /* that of module scope when the imports were last found right */
    uint32_t module_symbol_count; /* how many symbols module scope had then */

    VECTOR(ptxfe_symbol *) symbols; /* by number */

    /* A hash table by scope and name. A slot is never emptied: it stops matching when its symbol is
     * renamed or dies, and is dropped when the table grows. */
    ptxfe_symbol **slots;
    uint32_t slots_used, capacity;

    struct pointer_map imports;      /* the symbols of other units that it uses */
    VECTOR(ptxfe_node *) unresolved; /* names that mean nothing; some may have been removed since */
    bool is_irregular;               /* it has a duplicate or a range of labels */
    bool has_old_kernel_parameters;  /* it was bound for a version before 1.4 */

    /* Made on demand, for edits and questions. A pass or a check drops them. */
    struct use_index *uses;
    struct pointer_map inner_names; /* how many inner blocks declare each name: see inner_key */
    bool knows_inner_names;
};

struct module_scopes {
    uint32_t passes;
    uint32_t validated_pass; /* the pass over module scope that every function has caught up with */
    uint64_t complete_revision; /* that of the module when all its names were last bound */
    uint32_t added_until; /* how many symbols module scope had after an insertion without a pass */
    bool has_old_kernel_parameters;
    bool has_reaching_body; /* one that declares something at module scope */

    VECTOR(ptxfe_node *) aliases;
    struct pointer_map alias_numbers; /* by the symbol of the alias, from 1 */

    VECTOR(ptxfe_node *) debug_references; /* the names in debug data */
    struct pointer_map debug_names;        /* their atoms */
    bool has_bound_debug_references;

    /* By atom: what a name meant when the pass that is under way last looked it up. */
    VECTOR(struct recent_meaning) recent;
    uint32_t epoch;
};

struct recent_meaning {
    ptxfe_symbol *symbol;
    uint32_t epoch; /* in which `symbol` is right */
    uint32_t pass;  /* the latest that declared the name or looked it up */

    /* Of a name such as %r12, once worked out: the number of the atom %r, from 1, and 12. */
    uint32_t prefix, index;
};

/* Made when first asked for. */
struct scopes *scopes_of(struct unit *unit);
struct module_scopes *module_scopes_of(ptxfe_module *module);

/* The root, or a function's body. */
static inline const ptxfe_node *scopes_outermost(const struct scopes *scopes)
{
    const struct unit *unit = scopes->unit;
    return unit->function ? ast_body(unit->function) : &unit->module->root;
}

static inline bool scopes_have(const struct scopes *scopes, const ptxfe_symbol *symbol)
{
    return symbol->number < scopes->symbols.count &&
           scopes->symbols.items[symbol->number] == symbol;
}

/* What one scope declares by this name; or the range that it declares with this prefix. */
ptxfe_symbol *scopes_find(const struct scopes *scopes, const ptxfe_node *scope,
                          const struct atom *name, bool is_range);

/* The same among the symbols that the pass under way has not met again yet. */
ptxfe_symbol *scopes_find_unmet(const struct scopes *scopes, const ptxfe_node *scope,
                                const struct atom *name);

/* The member of a range that has this name, if it has been given a symbol. */
ptxfe_symbol *scopes_find_member(const struct scopes *scopes, const struct entity *range,
                                 const struct atom *name);

/* After this, so many calls of scopes_add and scopes_add_name take no memory. */
void scopes_reserve(struct scopes *scopes, size_t count);

/* Gives a symbol a number, unless it has one here, and lets it be found. */
void scopes_add(struct scopes *scopes, ptxfe_symbol *symbol);

/* The same for a new symbol, of a member that has none. */
ptxfe_symbol *scopes_add_member(struct scopes *scopes, struct entity *range, struct atom *name);

/* The two halves of a rename: call one before it, and the other after. */
void scopes_forget_name(struct scopes *scopes, const ptxfe_symbol *symbol);
void scopes_add_name(struct scopes *scopes, ptxfe_symbol *symbol);

/* The symbol with the highest number takes over its number. A range takes its members along. */
void scopes_remove(struct scopes *scopes, ptxfe_symbol *symbol);

/* A pass starts with no symbol declared, and ends by dropping those that it has not met. */
void scopes_start_pass(struct scopes *scopes);
void scopes_finish_pass(struct scopes *scopes);

/* Whether a block inside the outermost scope declares this name, or a range with this prefix. */
bool scopes_have_inner(struct scopes *scopes, const struct atom *name, bool is_range);

/* The function that has a local symbol and has not been edited since it was bound; or NULL. */
static inline struct unit *symbol_bound_unit(const ptxfe_symbol *symbol)
{
    const ptxfe_node *scope = symbol->entity->scope;
    struct unit *unit = scope ? scope->list->unit : NULL;
    bool is_bound =
        unit && unit->function && unit->scopes && unit->scopes->revision == unit->revision;
    return is_bound && scopes_have(unit->scopes, symbol) ? unit : NULL;
}

/* The unit whose scopes hold a symbol, if it is alive. */
struct unit *symbol_unit(const ptxfe_symbol *symbol);

#endif
