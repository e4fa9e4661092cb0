/* Diagnostics as text for a terminal, or as JSON for a program. */
#include "ast/module.h"
#include "support/json_glue.h"

#include <ptxfe/diagnostics.h>

/* A longer line is clipped to this many bytes on either side of the caret. */
enum { CONTEXT = 100, TAB_STOP = 8 };

struct reporter {
    struct output *out;
    const ptxfe_module *module;
    ptxfe_report_options options;
    size_t error_count;
};

static void paint(const struct reporter *reporter, const char *color)
{
    if (reporter->options.color)
        output_text(reporter->out, color);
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

static void write_excerpt(const struct reporter *reporter, const ptxfe_diagnostic *diagnostic)
{
    struct output *out = reporter->out;
    const struct source *source = &reporter->module->source;
    const char *text_end = source->text + source->length;
    const char *caret = source->text + diagnostic->span.start;
    size_t before = diagnostic->column - 1;
    const char *end = caret;
    while (end < text_end && !is_line_break(source, end) && end - caret < CONTEXT)
        end++;
    const char *range_end = source->text + diagnostic->span.end;
    if (range_end > end || range_end < caret)
        range_end = end;

    output_text(out, before > CONTEXT ? "  ..." : "  ");
    size_t margin = before > CONTEXT ? 5 : 2;
    size_t first = write_source(out, caret - (before > CONTEXT ? CONTEXT : before), caret, 0);
    size_t last = write_source(out, caret, range_end, first);
    write_source(out, range_end, end, last);
    output_text(out, end < text_end && !is_line_break(source, end) ? "...\n" : "\n");

    output_spaces(out, margin + first);
    paint(reporter, "\033[1;32m");
    output_char(out, '^');
    for (size_t column = first + 1; column < last; column++)
        output_char(out, '~');
    paint(reporter, "\033[0m");
    output_char(out, '\n');
}

static void write_text(const struct reporter *reporter, const ptxfe_diagnostic *diagnostic,
                       bool has_excerpt)
{
    static const char colors[][8] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
    struct output *out = reporter->out;
    const char *name = reporter->module->source.name;
    paint(reporter, "\033[1m");
    output_escaped(out, name, strlen(name));

    /* What has no place of its own is put at the start, so that every line has one form. */
    output_char(out, ':');
    output_number(out, diagnostic->line ? diagnostic->line : reporter->module->source.first_line);
    output_char(out, ':');
    output_number(out, diagnostic->line ? diagnostic->column : 1);
    output_text(out, ": ");
    paint(reporter, colors[diagnostic->severity]);
    output_text(out, severity_name(diagnostic->severity));
    output_text(out, ": ");
    paint(reporter, "\033[0;1m");
    output_escaped(out, diagnostic->message, strlen(diagnostic->message));
    paint(reporter, "\033[0m");
    output_char(out, '\n');
    if (diagnostic->line && has_excerpt)
        write_excerpt(reporter, diagnostic);
}

static void write_json(const struct reporter *reporter, const ptxfe_diagnostic *diagnostic)
{
    uint32_t end_line = 0;
    uint32_t end_column = 0;
    ptxfe_locate(reporter->module, diagnostic->span.end, &end_line, &end_column);
    json_output(reporter->out,
                json_pack("{s:o, s:I, s:I, s:I, s:I, s:s, s:o}", "file",
                          json_from_text(reporter->module->source.name), "line",
                          (json_int_t)diagnostic->line, "column", (json_int_t)diagnostic->column,
                          "end_line", (json_int_t)end_line, "end_column", (json_int_t)end_column,
                          "severity", severity_name(diagnostic->severity), "message",
                          json_from_text(diagnostic->message)),
                JSON_ENSURE_ASCII);
    output_char(reporter->out, '\n');
}

static void write_diagnostic(const struct reporter *reporter, const ptxfe_diagnostic *diagnostic,
                             bool has_excerpt)
{
    if (reporter->options.json)
        write_json(reporter, diagnostic);
    else
        write_text(reporter, diagnostic, has_excerpt);
}

static void report_all(struct output *out, void *job)
{
    struct reporter *reporter = job;
    const ptxfe_report_options *options = &reporter->options;
    ptxfe_diagnostic subject = {0};
    reporter->out = out;
    for (size_t i = 0; i < ptxfe_diagnostic_count(reporter->module); i++) {
        ptxfe_diagnostic diagnostic = ptxfe_diagnostic_at(reporter->module, i);
        bool is_note = diagnostic.severity == PTXFE_NOTE;
        if (!is_note)
            subject = diagnostic;
        if (subject.severity == PTXFE_WARNING && options->hide_warnings)
            continue;
        if (diagnostic.severity == PTXFE_WARNING && options->warnings_as_errors)
            diagnostic.severity = PTXFE_ERROR;
        reporter->error_count += diagnostic.severity == PTXFE_ERROR;
        if (options->max_errors && reporter->error_count > options->max_errors) {
            diagnostic.severity = PTXFE_NOTE;
            diagnostic.message =
                "there are more errors from here on; --max-errors=0 shows them all";
            write_diagnostic(reporter, &diagnostic, false);
            return;
        }
        write_diagnostic(reporter, &diagnostic,
                         !is_note || diagnostic.span.start != subject.span.start);
    }
}

ptxfe_status ptxfe_report(const ptxfe_module *module, const ptxfe_report_options *options,
                          ptxfe_writer *writer, void *context)
{
    struct reporter reporter = {.module = module};
    if (options)
        reporter.options = *options;
    if (!ptxfe_diagnostic_count(module))
        return PTXFE_OK;
    ptxfe_status status = output_run(writer, context, report_all, &reporter);
    return status == PTXFE_OK && reporter.error_count ? PTXFE_INVALID : status;
}
