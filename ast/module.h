/* A module: the owner of a tree and of all that belongs to it. */
#ifndef AST_MODULE_H
#define AST_MODULE_H

#include "ast/node.h"
#include "support/diagnostics.h"
#include "support/source.h"

struct ptxfe_module {
    struct arena arena;
    struct atom_table atoms;
    struct diagnostics diagnostics;
    struct source source;
    ptxfe_node root;
    struct statement_list statements;
    size_t parse_diagnostic_count; /* a check replaces those after these */
    bool allows_unknown;           /* instructions that match no form are kept */
    bool is_foreign;               /* the text is no PTX, and its one error says so */
    uint64_t revision;             /* starts at 1; every edit raises it */
    uint64_t checked_revision;     /* the one whose names are bound, or 0 */
    uint64_t scope_revision;       /* the latest that added or removed a declaration */
    /* Of a module read from JSON: starts the messages after the first `from` with their path. */
    void (*label_diagnostics)(ptxfe_module *module, size_t from);
    uint64_t fresh_count;
    ptxfe_status edit_status; /* of the latest edit that failed */
    const char *edit_error;
};

/* An empty module, or NULL if memory has run out. */
ptxfe_module *module_new(const char *name);

#endif
