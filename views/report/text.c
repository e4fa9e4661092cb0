/* Diagnostics as text for a terminal. */
#include "views/report/report.h"

/* A longer line is clipped to this many bytes on either side of the caret. */
enum { CONTEXT = 100, TAB_STOP = 8 };

static void paint(const struct report *report, const char *color)
{
    if (report->shared->options.color)
        output_text(report->out, color);
}

/* Writes source text with its tabs as spaces and its control bytes as '?'. Returns the column that
 * it has reached, counting a character as one. */
static size_t write_source(struct output *out, const char *at, const char *end, size_t column)
{
    while (at < end) {
        size_t length = printable_length(at, (size_t)(end - at));
        size_t width = *at == '\t' ? TAB_STOP - column % TAB_STOP : 1;
        if (*at == '\t')
            output_spaces(out, width);
        else
            output_bytes(out, length ? at : "?", length ? length : 1);
        column += width;
        at += length ? length : 1;
    }
    return column;
}

static bool is_line_break(const struct source *source, const char *at)
{
    return *at == source->line_end || (*at == '\r' && at[1] == '\n');
}

static void write_excerpt(const struct report *report, const struct report_entry *entry)
{
    struct output *out = report->out;
    const struct source *source = entry->source;
    const char *text_end = source->text + source->length;
    const char *caret = source->text + entry->span.start;
    size_t before = entry->excerpt_column - 1;
    const char *end = caret;
    while (end < text_end && !is_line_break(source, end) && end - caret < CONTEXT)
        end++;
    const char *range_end = caret + (entry->span.end - entry->span.start);
    if (range_end > end || range_end < caret)
        range_end = end;

    output_text(out, before > CONTEXT ? "  ..." : "  ");
    size_t margin = before > CONTEXT ? 5 : 2;
    size_t first = write_source(out, caret - (before > CONTEXT ? CONTEXT : before), caret, 0);
    size_t last = write_source(out, caret, range_end, first);
    write_source(out, range_end, end, last);
    output_text(out, end < text_end && !is_line_break(source, end) ? "...\n" : "\n");

    output_spaces(out, margin + first);
    paint(report, "\033[1;32m");
    output_char(out, '^');
    for (size_t column = first + 1; column < last; column++)
        output_char(out, '~');
    paint(report, "\033[0m");
    output_char(out, '\n');
}

static void write_edited(const struct report *report, const struct report_entry *entry)
{
    const char *function = entry->edited_function;
    const char *text = entry->edited->kind == PTXFE_NODE_FUNCTION ? NULL : entry->edited_text;
    const char *line =
        arena_format(&report->out->scratch, "  edited %s%s%.80s%s%s%s", text ? "code" : "header",
                     function ? text ? " in '" : " of '" : "", function ? function : "",
                     function ? "'" : "", text ? ": " : "", text ? text : "");
    output_escaped(report->out, line, strlen(line));
    output_char(report->out, '\n');
}

static void write_text(const struct report *report, const struct report_entry *entry)
{
    static const char colors[][8] = {
        [PTXFE_NOTE] = "\033[1;36m", [PTXFE_WARNING] = "\033[1;35m", [PTXFE_ERROR] = "\033[1;31m"};
    struct output *out = report->out;
    const char *name = entry->file;
    paint(report, "\033[1m");
    output_escaped(out, name, strlen(name));

    /* What has no place of its own is put at the start, so that every line has one form. */
    output_char(out, ':');
    output_number(out, entry->region.line ? entry->region.line : entry->source->first_line);
    output_char(out, ':');
    output_number(out, entry->region.line ? entry->region.column : 1);
    output_text(out, ": ");
    paint(report, colors[entry->severity]);
    output_text(out, severity_name(entry->severity));
    output_text(out, ": ");
    paint(report, "\033[0;1m");
    output_escaped(out, entry->message, strlen(entry->message));
    if (entry->is_warning)
        output_format(out, " [-W%s]", entry->code);
    paint(report, "\033[0m");
    output_char(out, '\n');
    if (entry->edited)
        write_edited(report, entry);
    else if (entry->region.line && entry->wants_excerpt)
        write_excerpt(report, entry);
}

/* In a listing each diagnostic names a line that an editor can open, so the module is
 * named apart. */
static void write_heading(struct report *report, const struct source *source)
{
    if (!source->enclosing_file || report->has_heading)
        return;
    output_text(report->out, "In module ");
    output_escaped(report->out, source->name, strlen(source->name));
    output_text(report->out, ":\n");
    report->has_heading = true;
}

void report_as_text(struct report *report)
{
    write_heading(report, report->entries.items->source);
    for (size_t i = 0; i < report->entries.count; i++)
        write_text(report, &report->entries.items[i]);
}
