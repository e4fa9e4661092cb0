#include "ast/diagnostics.h"

#include "ast/order.h"

#include <ptxfe/diagnostics.h>

#include <stdlib.h>

ptxfe_span ast_nearest_span(const ptxfe_node *node)
{
    while (ast_span(node).start == PTXFE_NO_OFFSET && node->field)
        node = ast_owner(node);
    return ast_span(node);
}

void ast_report_list(struct diagnostics *all, ptxfe_severity severity, enum code code,
                     const ptxfe_node *node, const char *format, va_list arguments)
{
    if (all)
        report_list(all, severity, code, node, ast_nearest_span(node), format, arguments);
}

bool ast_error(struct diagnostics *all, enum code code, const ptxfe_node *node, const char *format,
               ...)
{
    va_list arguments;
    va_start(arguments, format);
    ast_report_list(all, PTXFE_ERROR, code, node, format, arguments);
    va_end(arguments);
    return false;
}

void ast_warning(struct diagnostics *all, enum code code, const ptxfe_node *node,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ast_report_list(all, PTXFE_WARNING, code, node, format, arguments);
    va_end(arguments);
}

void ast_note(struct diagnostics *all, const ptxfe_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ast_report_list(all, PTXFE_NOTE, CODE_NONE, node, format, arguments);
    va_end(arguments);
}

/* ---- Sorting ---- */

static int region_of(const struct diagnostic *diagnostic)
{
    if (!diagnostic->anchor_node)
        return 1;
    return diagnostic->anchor_node->kind == PTXFE_NODE_MODULE ? -1 : 0;
}

static int compare(const void *left, const void *right)
{
    const struct diagnostic *a = left;
    const struct diagnostic *b = right;
    if (region_of(a) != region_of(b))
        return region_of(a) - region_of(b);
    if (region_of(a) == 0) {
        const ptxfe_node *first = ast_statement_of(a->anchor_node);
        const ptxfe_node *second = ast_statement_of(b->anchor_node);
        if (first != second)
            return ast_is_before(first, second) ? -1 : 1;
    }
    if (a->anchor != b->anchor)
        return a->anchor < b->anchor ? -1 : 1;
    return a->serial < b->serial ? -1 : 1;
}

void ast_sort_diagnostics(struct diagnostics *all)
{
    /* A comparison may allocate, and a failure must not jump out of qsort. */
    for (size_t i = 0; i < all->list.count; i++)
        if (region_of(&all->list.items[i]) == 0)
            ast_prepare_order(ast_statement_of(all->list.items[i].anchor_node));
    if (all->list.count)
        qsort(all->list.items, all->list.count, sizeof *all->list.items, compare);
}

/* ---- The public calls ---- */

size_t ptxfe_diagnostic_count(const ptxfe_module *module)
{
    return module->diagnostics.list.count;
}

size_t ptxfe_error_count(const ptxfe_module *module)
{
    return module->diagnostics.error_count;
}

ptxfe_diagnostic ptxfe_diagnostic_at(const ptxfe_module *module, size_t index)
{
    if (index >= module->diagnostics.list.count)
        return (ptxfe_diagnostic){0};
    const struct diagnostic *stored = &module->diagnostics.list.items[index];
    ptxfe_diagnostic diagnostic = {stored->severity, stored->span, 0, 0, stored->message};
    ptxfe_locate(module, stored->span.start, &diagnostic.line, &diagnostic.column);
    return diagnostic;
}

const char *ptxfe_diagnostic_code(const ptxfe_module *module, size_t index)
{
    const struct diagnostics *all = &module->diagnostics;
    return index < all->list.count ? code_name(all->list.items[index].code) : NULL;
}

ptxfe_node *ptxfe_diagnostic_node(const ptxfe_module *module, size_t index)
{
    const struct diagnostics *all = &module->diagnostics;
    return index < all->list.count ? (ptxfe_node *)all->list.items[index].node : NULL;
}
