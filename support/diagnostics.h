/* Errors, warnings and their notes, kept as data. */
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include "support/arena.h"

#include <ptxfe/base.h>

#include <stdarg.h>

struct diagnostic {
    ptxfe_severity severity;
    ptxfe_span span;
    const char *message;
    uint32_t anchor; /* where it sorts: its own start or, for a note, that of what it explains */
    uint32_t serial;
};

struct diagnostics {
    VECTOR(struct diagnostic) list;
    size_t error_count;
    struct arena *arena;
};

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* A message starts in lower case, has no full stop, and quotes the user's text as 'this'. Print a
 * name as "'%.80s'", since it can be megabytes long. A note belongs to the report before it. */
void report_error(struct diagnostics *all, ptxfe_span span, const char *format, ...) PRINTF_LIKE(3);
void report_warning(struct diagnostics *all, ptxfe_span span, const char *format, ...)
    PRINTF_LIKE(3);
void report_note(struct diagnostics *all, ptxfe_span span, const char *format, ...) PRINTF_LIKE(3);
void report_list(struct diagnostics *all, ptxfe_severity severity, ptxfe_span span,
                 const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));

const char *severity_name(ptxfe_severity severity);

/* Takes back all but the first `count`, for a reading that was only tried. */
void diagnostics_truncate(struct diagnostics *all, size_t count);

/* Puts all but the first `from` into source order. */
void diagnostics_sort(struct diagnostics *all, size_t from);

#endif
