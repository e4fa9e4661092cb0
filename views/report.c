/* Diagnostics as text for a terminal, or as JSON for a program. */
#include "ast/sources.h"
#include "ast/walk.h"
#include "support/json_glue.h"
#include "unparse/ptx.h"

#include <ptxfe/diagnostics.h>
#include <ptxfe/node.h>

/* A longer line is clipped to this many bytes on either side of the caret. */
enum { CONTEXT = 100, TAB_STOP = 8 };

struct reporter {
    struct output *out;
    ptxfe_reporter *shared;
    const struct source *source;
    const ptxfe_module *module; /* or else: */
    const char *message;
    bool has_heading;

    /* The current diagnostic. Its span counts from the start of `source`. */
    uint32_t base;
    const char *code;
    bool is_warning;          /* even if it is shown as an error */
    const ptxfe_node *edited; /* its statement, if the source does not have that as it is now */
};

/* The file that lines count in. */
static const char *file_of(const struct source *source)
{
    return source->enclosing_file ? source->enclosing_file : source->name;
}

static void paint(const struct reporter *reporter, const char *color)
{
    if (reporter->shared->options.color)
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
    const struct source *source = reporter->source;
    const char *text_end = source->text + source->length;
    const char *caret = source->text + (diagnostic->span.start - reporter->base);
    size_t before = diagnostic->column - 1;
    const char *end = caret;
    while (end < text_end && !is_line_break(source, end) && end - caret < CONTEXT)
        end++;
    const char *range_end = caret + (diagnostic->span.end - diagnostic->span.start);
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

static void print_on_one_line(struct output *out, void *statement)
{
    const ptxfe_node *node = statement;
    ptx_print_line(out, node->kind == PTXFE_NODE_FUNCTION ? ast_name_in(node) : node);
}

static bool keep_start(void *text, const char *bytes, size_t length)
{
    size_t room = 2 * (size_t)CONTEXT - strlen(text);
    strncat(text, bytes, length < room ? length : room);
    return true;
}

/* The start of a statement as it is now; of a function, its name. */
static const char *current_text(const struct reporter *reporter)
{
    char *text = arena_calloc(&reporter->out->scratch, 2 * CONTEXT + 1, 1);
    if (output_run(keep_start, text, print_on_one_line, (void *)reporter->edited) != PTXFE_OK)
        arena_out_of_memory(&reporter->out->scratch);
    return text;
}

static const char *function_name(const struct reporter *reporter)
{
    return ptxfe_name(ptxfe_function_of(reporter->edited));
}

static void write_edited(const struct reporter *reporter)
{
    const char *function = function_name(reporter);
    const char *text =
        reporter->edited->kind == PTXFE_NODE_FUNCTION ? NULL : current_text(reporter);
    const char *line =
        arena_format(&reporter->out->scratch, "  edited %s%s%.80s%s%s%s", text ? "code" : "header",
                     function ? text ? " in '" : " of '" : "", function ? function : "",
                     function ? "'" : "", text ? ": " : "", text ? text : "");
    output_escaped(reporter->out, line, strlen(line));
    output_char(reporter->out, '\n');
}

static void write_text(const struct reporter *reporter, const ptxfe_diagnostic *diagnostic,
                       bool has_excerpt)
{
    static const char colors[][8] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
    struct output *out = reporter->out;
    const char *name = file_of(reporter->source);
    paint(reporter, "\033[1m");
    output_escaped(out, name, strlen(name));

    /* What has no place of its own is put at the start, so that every line has one form. */
    output_char(out, ':');
    output_number(out, diagnostic->line ? diagnostic->line : reporter->source->first_line);
    output_char(out, ':');
    output_number(out, diagnostic->line ? diagnostic->column : 1);
    output_text(out, ": ");
    paint(reporter, colors[diagnostic->severity]);
    output_text(out, severity_name(diagnostic->severity));
    output_text(out, ": ");
    paint(reporter, "\033[0;1m");
    output_escaped(out, diagnostic->message, strlen(diagnostic->message));
    if (reporter->is_warning)
        output_text(out, arena_format(&out->scratch, " [-W%s]", reporter->code));
    paint(reporter, "\033[0m");
    output_char(out, '\n');
    if (reporter->edited)
        write_edited(reporter);
    else if (diagnostic->line && has_excerpt)
        write_excerpt(reporter, diagnostic);
}

static void write_json(const struct reporter *reporter, const ptxfe_diagnostic *diagnostic)
{
    uint32_t end_line = 0;
    uint32_t end_column = 0;
    if (diagnostic->line)
        ptxfe_locate(reporter->module, diagnostic->span.end, &end_line, &end_column);
    json_t *object = json_pack(
        "{s:o, s:I, s:I, s:I, s:I, s:s, s:s*, s:o, s:s*, s:o*}", "file",
        json_from_text(file_of(reporter->source)), "line", (json_int_t)diagnostic->line, "column",
        (json_int_t)diagnostic->column, "end_line", (json_int_t)end_line, "end_column",
        (json_int_t)end_column, "severity", severity_name(diagnostic->severity), "code",
        reporter->code, "message", json_from_text(diagnostic->message), "function",
        reporter->edited ? function_name(reporter) : NULL, "statement",
        reporter->edited ? json_from_text(current_text(reporter)) : NULL);
    if (reporter->source->enclosing_file)
        object = json_with_member(object, "module", json_from_text(reporter->source->name));
    json_output(reporter->out, object, JSON_ENSURE_ASCII);
    output_char(reporter->out, '\n');
}

/* In a listing each diagnostic names a line that an editor can open, so the module is named apart.
 */
static void write_heading(struct reporter *reporter)
{
    const struct source *source = reporter->source;
    if (!source->enclosing_file || reporter->has_heading)
        return;
    output_text(reporter->out, "In module ");
    output_escaped(reporter->out, source->name, strlen(source->name));
    output_text(reporter->out, ":\n");
    reporter->has_heading = true;
}

static void write_diagnostic(struct reporter *reporter, const ptxfe_diagnostic *diagnostic,
                             bool has_excerpt)
{
    if (reporter->shared->options.json) {
        write_json(reporter, diagnostic);
        return;
    }
    write_heading(reporter);
    write_text(reporter, diagnostic, has_excerpt);
}

static bool is_past_limit(const ptxfe_reporter *shared)
{
    return shared->options.max_errors && shared->error_count > shared->options.max_errors;
}

/* Counts it and writes it; the first error past the limit gives way to a note that says so. */
static void add_diagnostic(struct reporter *reporter, ptxfe_diagnostic diagnostic, bool has_excerpt)
{
    ptxfe_reporter *shared = reporter->shared;
    bool was_past_limit = is_past_limit(shared);
    shared->error_count += diagnostic.severity == PTXFE_ERROR;
    if (!is_past_limit(shared)) {
        write_diagnostic(reporter, &diagnostic, has_excerpt);
    } else if (!was_past_limit) {
        const char *advice = shared->limit_advice;
        diagnostic.severity = PTXFE_NOTE;
        reporter->code = NULL;
        reporter->is_warning = false;
        diagnostic.message =
            arena_format(&reporter->out->scratch, "there are more errors from here on%s%s",
                         advice ? "; " : "", advice ? advice : "");
        write_diagnostic(reporter, &diagnostic, false);
    }
}

static void note_if_renamed(void *is_edited, ptxfe_node *name)
{
    *(bool *)is_edited |= ast_is_renamed(name);
}

/* The statement of a node, if the source has no text for it, or has text that is out of date. */
static const ptxfe_node *edited_statement(const ptxfe_node *node)
{
    if (!node || node->kind == PTXFE_NODE_MODULE)
        return NULL;
    const ptxfe_node *statement = ast_statement_of(node);
    bool is_edited = statement->start == PTXFE_NO_OFFSET || statement->flags & NODE_EDITED ||
                     ast_is_renamed(node);
    if (statement->kind == PTXFE_NODE_INSTRUCTION)
        ast_visit(statement, KIND_BIT(NAME), note_if_renamed, &is_edited);
    return is_edited ? statement : NULL;
}

static void turn_to(struct reporter *reporter, size_t index, uint32_t start)
{
    uint32_t offset = start;
    const struct source *source = ast_source_at(reporter->module, &offset);
    reporter->source = source ? source : &reporter->module->source;
    reporter->base = start - offset;
    reporter->code = ptxfe_diagnostic_code(reporter->module, index);
    reporter->edited = edited_statement(ptxfe_diagnostic_node(reporter->module, index));
}

static void report_module(struct output *out, void *job)
{
    struct reporter *reporter = job;
    const ptxfe_report_options *options = &reporter->shared->options;
    ptxfe_diagnostic subject = {0};
    reporter->out = out;
    for (size_t i = 0; i < ptxfe_diagnostic_count(reporter->module); i++) {
        ptxfe_diagnostic diagnostic = ptxfe_diagnostic_at(reporter->module, i);
        bool is_note = diagnostic.severity == PTXFE_NOTE;
        if (!is_note)
            subject = diagnostic;
        if (subject.severity == PTXFE_WARNING && options->hide_warnings)
            continue;
        reporter->is_warning = diagnostic.severity == PTXFE_WARNING;
        if (reporter->is_warning && options->warnings_as_errors)
            diagnostic.severity = PTXFE_ERROR;
        turn_to(reporter, i, diagnostic.span.start);
        add_diagnostic(reporter, diagnostic,
                       !is_note || diagnostic.span.start != subject.span.start);
    }
}

static void report_message(struct output *out, void *job)
{
    struct reporter *reporter = job;
    reporter->out = out;
    reporter->code = code_name(CODE_REFUSED_INPUT);
    add_diagnostic(reporter, (ptxfe_diagnostic){PTXFE_ERROR, NO_SPAN, 0, 0, reporter->message},
                   false);
}

static ptxfe_status run(struct reporter reporter, void (*report)(struct output *out, void *job))
{
    ptxfe_reporter *shared = reporter.shared;
    size_t earlier_errors = shared->error_count;
    ptxfe_status status = output_run(shared->writer, shared->context, report, &reporter);
    return status == PTXFE_OK && shared->error_count > earlier_errors ? PTXFE_INVALID : status;
}

ptxfe_status ptxfe_report_module(ptxfe_reporter *reporter, const ptxfe_module *module)
{
    if (!ptxfe_diagnostic_count(module))
        return PTXFE_OK;
    return run((struct reporter){.shared = reporter, .source = &module->source, .module = module},
               report_module);
}

ptxfe_status ptxfe_report_error(ptxfe_reporter *reporter, const char *file, const char *message)
{
    struct source source = {.name = file, .first_line = 1};
    return run((struct reporter){.shared = reporter, .source = &source, .message = message},
               report_message);
}

ptxfe_status ptxfe_report(const ptxfe_module *module, const ptxfe_report_options *options,
                          ptxfe_writer *writer, void *context)
{
    ptxfe_reporter reporter = {.writer = writer, .context = context};
    if (options)
        reporter.options = *options;
    return ptxfe_report_module(&reporter, module);
}
