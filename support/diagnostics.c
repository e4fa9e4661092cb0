#include "support/diagnostics.h"

#include <stdlib.h>

void report_list(struct diagnostics *all, ptxfe_severity severity, ptxfe_span span,
                 const char *format, va_list arguments)
{
    struct diagnostic diagnostic = {severity, span,
                                    arena_format_list(all->arena, format, arguments), span.start,
                                    (uint32_t)all->list.count};
    if (severity == PTXFE_NOTE && all->list.count)
        diagnostic.anchor = all->list.items[all->list.count - 1].anchor;
    VECTOR_PUSH(all->arena, &all->list, diagnostic);
    all->error_count += severity == PTXFE_ERROR;
}

#define DEFINE_REPORTER(name, severity)                                                            \
    void name(struct diagnostics *all, ptxfe_span span, const char *format, ...)                   \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        report_list(all, severity, span, format, arguments);                                       \
        va_end(arguments);                                                                         \
    }

DEFINE_REPORTER(report_error, PTXFE_ERROR)
DEFINE_REPORTER(report_warning, PTXFE_WARNING)
DEFINE_REPORTER(report_note, PTXFE_NOTE)

const char *severity_name(ptxfe_severity severity)
{
    static const char names[][8] = {"note", "warning", "error"};
    return names[severity];
}

void diagnostics_truncate(struct diagnostics *all, size_t count)
{
    while (all->list.count > count)
        all->error_count -= all->list.items[--all->list.count].severity == PTXFE_ERROR;
}

static int by_position(const void *left, const void *right)
{
    const struct diagnostic *a = left;
    const struct diagnostic *b = right;
    if (a->anchor != b->anchor)
        return a->anchor < b->anchor ? -1 : 1;
    return a->serial < b->serial ? -1 : 1;
}

void diagnostics_sort(struct diagnostics *all, size_t from)
{
    if (all->list.count > from)
        qsort(all->list.items + from, all->list.count - from, sizeof *all->list.items, by_position);
}
