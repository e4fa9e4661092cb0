/* What the formats of a report share. */
#ifndef VIEWS_REPORT_REPORT_H
#define VIEWS_REPORT_REPORT_H

#include "fixes/fixes.h"
#include "support/output.h"

/* All zeros for what has no place. */
struct report_region {
    uint32_t line, column, end_line, end_column;
};

static inline struct report_region report_region_of(const struct source *source, ptxfe_span span)
{
    struct source_cursor start = source_cursor_at_start(source);
    struct source_cursor end = start;
    source_cursor_seek(&start, span.start);
    source_cursor_seek(&end, span.end);
    return (struct report_region){start.line, source_cursor_column(&start), end.line,
                                  source_cursor_column(&end)};
}

/* A diagnostic as it is to be shown. */
struct report_entry {
    ptxfe_severity severity;
    const char *message;
    const char *code; /* NULL for a note */
    bool is_warning;  /* even if it is shown as an error */

    const struct source *source;
    const char *file; /* that lines count in */
    ptxfe_span span;  /* from the start of `source` */
    struct report_region region;
    uint32_t excerpt_column; /* that of `span`; `region` has another if the file is JSON */
    bool wants_excerpt;

    /* Its statement, if the source does not have that as it is now. */
    const ptxfe_node *edited;
    const char *edited_text, *edited_function; /* the second may be NULL */
};

struct report {
    struct output *out;
    ptxfe_reporter *shared;
    const ptxfe_module *module;   /* NULL for the caller's error about a whole file */
    const struct diagnostic *own; /* the caller's error about a node, or NULL */
    bool has_heading;

    /* What is being written: an error or warning, and then its notes. */
    VECTOR(struct report_entry) entries;
    VECTOR(ptxfe_fix) fixes;
};

void report_as_text(struct report *report);
void report_as_json(const struct report *report);
void report_as_sarif(const struct report *report);
void report_as_github(const struct report *report);

#endif
