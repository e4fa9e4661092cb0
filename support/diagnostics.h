/* Errors, warnings and their notes, kept as data. */
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include "support/atom.h"
#include "support/codes.h"

#include <ptxfe/base.h>

#include <stdarg.h>

struct diagnostic {
    ptxfe_severity severity;
    enum code code;
    ptxfe_span span;
    const char *message;
    const ptxfe_node *node; /* what it is about, or NULL */

    /* Where it sorts: its own node and start or, for a note, those of what it explains. */
    const ptxfe_node *anchor_node;
    uint32_t anchor, serial;

    const char *guesses[2]; /* texts that may mend it in place of its span; see fixes/ */

    const void *topic; /* if it is not NULL, a module shows only the first diagnostic that has it */
};

struct diagnostics {
    VECTOR(struct diagnostic) list;
    size_t error_count;
    struct atom_table *messages; /* interned, so that saying the same again takes no memory */
    const ptxfe_node *subject;   /* the node of those that are reported by a span alone */
};

/* A message is the fault and then, after "; ", any advice. This starts advice that is only a guess,
 * which a report shows only if it proves right. */
#define GUESS_OPENER "; did you mean "

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* What the code around it guarantees, for readers and the static analyser. UBSan checks it. */
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

/* A message starts in lower case, has no full stop, and quotes the user's text as 'this'. Print a
 * name as "'%.80s'", since it can be megabytes long. A note belongs to the report before it. */
void report_error(struct diagnostics *all, enum code code, ptxfe_span span, const char *format, ...)
    PRINTF_LIKE(4);
void report_warning(struct diagnostics *all, enum code code, ptxfe_span span, const char *format,
                    ...) PRINTF_LIKE(4);
void report_note(struct diagnostics *all, ptxfe_span span, const char *format, ...) PRINTF_LIKE(3);
void report_list(struct diagnostics *all, ptxfe_severity severity, enum code code,
                 const ptxfe_node *node, ptxfe_span span, const char *format, va_list arguments)
    __attribute__((format(printf, 6, 0)));

/* Formats a message, and returns the table's copy of it. */
const char *intern_message(struct atom_table *messages, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Gives the latest diagnostic copies of its guesses. Either may be NULL. */
void diagnostics_guess(struct diagnostics *all, const char *first, const char *second);

/* Adds one that is complete but for its serial number. */
void diagnostics_add(struct diagnostics *all, struct diagnostic diagnostic);

static inline struct diagnostic *diagnostics_last(const struct diagnostics *all)
{
    return &all->list.items[all->list.count - 1];
}

/* Its message, or NULL if there is no error. */
const char *diagnostics_first_error(const struct diagnostics *all);

const char *severity_name(ptxfe_severity severity);

/* Takes back all but the first `count`, for a reading that was only tried. */
void diagnostics_truncate(struct diagnostics *all, size_t count);

#endif
