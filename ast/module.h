/* A module: the owner of a tree and of all that belongs to it. */
#ifndef AST_MODULE_H
#define AST_MODULE_H

#include "ast/node.h"
#include "support/diagnostics.h"
#include "support/pointer_map.h"
#include "support/source.h"

/* What is bound and checked in one go: the body of one function, the contents of all the sections,
 * or all the rest. An edit marks the unit that it touches, and no other. */
struct unit {
    ptxfe_module *module;
    ptxfe_node *function; /* NULL unless it is a body */
    struct arena *arena;  /* for its symbols and all that is worked out about it */
    uint64_t revision;    /* that of the module at its latest edit */

    struct unit *next_unchecked;
    bool is_unchecked; /* it is in the module's list of those */

    bool has_placed_statements; /* so offsets no longer tell their order */
    bool reaches_module_scope;  /* a body that has held a prototype, .alias or .target */

    const ptxfe_node *last_fresh_register; /* of the declarations that edits put at its start */

    struct pointer_map ordinals;   /* see ast/order.c */
    struct line_table *line_table; /* see ast/locations.c */
    struct scopes *scopes;         /* kept for the binder */
    struct verdict *verdict;       /* kept for the checker */
};

/* A statement that left a list, and what followed it there. */
struct departure {
    struct statement *statement, *next;
};

/* The text of another module, from which code has been copied. */
struct imported_source {
    uint32_t base; /* the offset that its first byte has here */
    struct source source;
    ptxfe_module *origin; /* only to be compared: it may have been freed, but is not yet reused */
};

/* What ptxfe_choose_warnings has been told. */
struct warning_choice {
    bool has_all;
    bool is_named[CODE_COUNT], is_on[CODE_COUNT]; /* the second counts where the first is set */
};

/* An outline is a module whose functions and sections leave their statements in the text. Those are
 * parsed a piece at a time: all of a function's, or some of a section's. If anything unusual turns
 * up the outline is abandoned, and the work is done again on a whole tree. */
struct body_loader {
    void (*load_first)(struct body_loader *loader, ptxfe_node *body);
    bool (*load_next)(struct body_loader *loader, ptxfe_node *body);
    bool is_abandoned; /* so both do nothing */
    bool is_held;      /* the same, while a user's callback has a body */
};

struct ptxfe_module {
    struct arena arena;
    struct atom_table atoms, messages;
    struct pointer_map range_prefixes; /* the atoms that have ever been the %r of a %r<9> */
    uint64_t range_initials;           /* see ast_may_be_in_range */
    struct diagnostics diagnostics;    /* of the parse and the latest check */

    struct diagnostics syntax_diagnostics; /* of the parse alone */

    struct source source;
    VECTOR(struct imported_source) imports;
    _Atomic unsigned references; /* the owner's, and one for each module that imported its text */

    ptxfe_node root, limbo;
    struct statement_list statements, no_statements;
    struct unit top, debug, detached;
    struct unit *unchecked; /* those that have been edited since the latest check */

    uint64_t revision;                     /* starts at 1; every edit raises it */
    uint64_t line_revision;                /* the latest that added, removed or changed a .loc */
    struct file_table *file_table;         /* see ast/locations.c */
    struct offset_indexes *offset_indexes; /* see ast/node_at.c */

    /* How a walk keeps its place while its callbacks edit: see ast/walk.c. */
    VECTOR(struct departure) departures;
    struct pointer_map returns; /* by statement: the departures before its latest return */

    struct warning_choice warnings;

    uint64_t architectures; /* that it is to be compiled for: see isa_target_bit */

    bool allows_unknown; /* instructions that match no form are kept */
    bool is_not_ptx;     /* the input was refused as a whole, and its one error says why */
    bool is_from_json;   /* so diagnostics start with the path of their node */
    bool has_line_markers;
    bool has_renames;         /* so a statement with no edit of its own may read differently */
    bool has_renamed_globals; /* and so may a function with none */

    struct body_loader *loader;   /* NULL unless it is an outline */
    struct module_scopes *scopes; /* kept for the binder */
    struct check_memory *checks;  /* kept for the checker */
    struct edit_memory {
        uint64_t fresh_count;
        ptxfe_status status; /* of the latest edit that failed */
        const char *error;
        bool gave_null;               /* that was the latest call, and it was to make something */
        VECTOR(ptxfe_node *) pragmas; /* that have been removed with their loads */
        struct pointer_map pragma_numbers; /* by load, from 1 */
    } edits;
};

/* An empty module, or NULL if memory has run out. */
ptxfe_module *module_new(const char *name);

/* Takes the diagnostics so far to be those of the parse, which every check starts from. */
void module_finish_parse(ptxfe_module *module);

/* Gives up one of the module's references. */
void module_release(ptxfe_module *module);

static inline uint64_t ast_initial_bit(const struct atom *name)
{
    return (uint64_t)1 << (name->text[0] & 63);
}

/* False if no range starts as this name does. That spares labels and parameters a search. */
static inline bool ast_may_be_in_range(const ptxfe_module *module, const struct atom *name)
{
    return module->range_initials & ast_initial_bit(name);
}

/* The unit of the list that a node's statement is in. For a function's header that is `top`. */
static inline struct unit *ast_unit_of(const ptxfe_node *node)
{
    return ast_container(ast_statement_of(node))->list->unit;
}

/* The unit that the header and the body of a definition are both about; else ast_unit_of. */
struct unit *ast_function_unit_of(const ptxfe_node *node);

static inline ptxfe_module *ast_module_of(const ptxfe_node *node)
{
    return ast_unit_of(node)->module;
}

/* A pass that can work on an outline opens each list, and visits its statements for as long as it
 * has a next piece. Asking for that frees the statements of the piece before. */
static inline void ast_open_list(const ptxfe_node *container)
{
    if (!container->list->is_deferred)
        return;
    struct body_loader *loader = container->list->unit->module->loader;
    loader->load_first(loader, (ptxfe_node *)container);
}

static inline bool ast_next_piece(const ptxfe_node *container)
{
    if (!container->list->is_deferred)
        return false;
    struct body_loader *loader = container->list->unit->module->loader;
    return loader->load_next(loader, (ptxfe_node *)container);
}

static inline ptxfe_node *ast_first_of_pieces(const ptxfe_node *container)
{
    ast_open_list(container);
    while (!ast_first(container) && ast_next_piece(container))
        continue;
    return ast_first(container);
}

static inline ptxfe_node *ast_next_of_pieces(const ptxfe_node *statement)
{
    const ptxfe_node *container = ast_container(statement);
    ptxfe_node *next = ast_next(statement);
    while (!next && ast_next_piece(container))
        next = ast_first(container);
    return next;
}

/* AST_FOR_STATEMENTS for such a pass. */
#define AST_FOR_ALL_PIECES(statement, container)                                                   \
    for (ptxfe_node *statement = ast_first_of_pieces(container); statement;                        \
         statement = ast_next_of_pieces(statement))

/* Whether the way up from a node leads to the root of its module. */
static inline bool ast_is_attached(const ptxfe_node *node)
{
    return ast_is_within(node, &ast_module_of(node)->root);
}

static inline bool unit_is_attached(const struct unit *unit)
{
    const ptxfe_module *module = unit->module;
    return unit->function ? ast_container(unit->function) == &module->root
                          : unit != &module->detached;
}

#endif
