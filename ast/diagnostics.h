/* Diagnostics about nodes. */
#ifndef AST_DIAGNOSTICS_H
#define AST_DIAGNOSTICS_H

#include "ast/module.h"

/* A part that an edit made or renamed has no span, so the nearest one around it stands in. */
ptxfe_span ast_nearest_span(const ptxfe_node *node);

/* Each does nothing if `all` is NULL. An error returns false, for a check to pass on. */
bool ast_error(struct diagnostics *all, enum code code, const ptxfe_node *node, const char *format,
               ...) PRINTF_LIKE(4);
void ast_warning(struct diagnostics *all, enum code code, const ptxfe_node *node,
                 const char *format, ...) PRINTF_LIKE(4);
void ast_note(struct diagnostics *all, const ptxfe_node *node, const char *format, ...)
    PRINTF_LIKE(3);
void ast_report_list(struct diagnostics *all, ptxfe_severity severity, enum code code,
                     const ptxfe_node *node, const char *format, va_list arguments)
    __attribute__((format(printf, 5, 0)));

/* Puts them in the order of their statements in the tree, and then in that of their offsets. One
 * about the root comes first, and one about no node last. */
void ast_sort_diagnostics(struct diagnostics *all);

/* ast/warnings.c */

bool ast_wants_warning(const ptxfe_module *module, enum code code);

/* Takes out of the module's list, with their notes, the warnings that are off or that a comment
 * allows. Whatever adds to that list calls this afterwards. It allocates nothing. */
void ast_drop_unwanted_warnings(ptxfe_module *module);

#endif
