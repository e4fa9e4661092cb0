/* Diagnostics about nodes. */
#ifndef AST_DIAGNOSTICS_H
#define AST_DIAGNOSTICS_H

#include "ast/module.h"

/* Each does nothing if `all` is NULL. An error returns false, for a check to pass on. */
bool ast_error(struct diagnostics *all, const ptxfe_node *node, const char *format, ...)
    PRINTF_LIKE(3);
void ast_warning(struct diagnostics *all, const ptxfe_node *node, const char *format, ...)
    PRINTF_LIKE(3);
void ast_note(struct diagnostics *all, const ptxfe_node *node, const char *format, ...)
    PRINTF_LIKE(3);
void ast_report_list(struct diagnostics *all, ptxfe_severity severity, const ptxfe_node *node,
                     const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));

/* Puts them in the order of their statements in the tree, and then in that of their offsets. One
 * about the root comes first, and one about no node last. */
void ast_sort_diagnostics(struct diagnostics *all);

#endif
