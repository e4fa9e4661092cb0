/* Chooses the diagnostics to show, and hands each with its notes and fixes to a format. */
#include "views/report/report.h"

#include "ast/diagnostics.h"
#include "ast/sources.h"
#include "ast/walk.h"
#include "support/search.h"
#include "unparse/ptx.h"

#include <ptxfe/node.h>

enum { QUOTED_BYTES = 200 };

/* ---- Code that an edit has changed ---- */

/* The start of a statement as it is now; of a function, its name. */
static const char *current_text(struct arena *arena, const ptxfe_node *statement)
{
    bool is_function = statement->kind == PTXFE_NODE_FUNCTION;
    return ptx_excerpt(arena, is_function ? ast_name_in(statement) : statement, QUOTED_BYTES);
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

/* ---- One error or warning ---- */

/* The place in a JSON document of the statement that holds an offset of its printed text. */
static struct report_region document_region_of(const struct source *source, uint32_t offset)
{
    size_t passed;
    COUNT_LEADING(passed, source->place_count, source->places[passed].offset <= offset);
    struct document_place place = source->places[passed ? passed - 1 : 0];
    return (struct report_region){place.line, place.column, place.line, place.column + 1};
}

/* Code that an edit made has no span, so it is shown at the name of its function. */
static ptxfe_span span_to_show(const struct diagnostic *diagnostic)
{
    const ptxfe_node *function =
        diagnostic->span.start == PTXFE_NO_OFFSET ? ptxfe_function_of(diagnostic->node) : NULL;
    return function ? ast_span(ast_name_in(function)) : diagnostic->span;
}

static struct report_entry entry_of(const struct report *report,
                                    const struct diagnostic *diagnostic)
{
    ptxfe_span span = span_to_show(diagnostic);
    uint32_t start = span.start;
    const struct source *found = ast_source_at(report->module, &start);
    const struct source *source = found ? found : &report->module->source;
    struct report_entry entry = {.severity = diagnostic->severity,
                                 .message = diagnostic->message,
                                 .code = code_name(diagnostic->code),
                                 .is_warning = diagnostic->severity == PTXFE_WARNING,
                                 .source = source,
                                 .file =
                                     source->enclosing_file ? source->enclosing_file : source->name,
                                 .wants_excerpt = true,
                                 .edited = edited_statement(diagnostic->node)};
    if (found) {
        uint32_t length = span.end - span.start;
        entry.span = (ptxfe_span){start, length <= source->length - start ? start + length : start};
        entry.region = report_region_of(source, entry.span);
        entry.excerpt_column = entry.region.column;
        if (source->place_count)
            entry.region = document_region_of(source, start);
    }
    if (entry.edited) {
        entry.edited_text = current_text(&report->out->scratch, entry.edited);
        entry.edited_function = ptxfe_name(ptxfe_function_of(entry.edited));
    }
    return entry;
}

static void write_entries(struct report *report)
{
    const ptxfe_reporter *shared = report->shared;
    if (shared->format == PTXFE_REPORT_SARIF)
        report_as_sarif(report);
    else if (shared->format == PTXFE_REPORT_GITHUB)
        report_as_github(report);
    else if (shared->options.json)
        report_as_json(report);
    else
        report_as_text(report);
}

static bool is_past_limit(const ptxfe_reporter *shared)
{
    return shared->options.max_errors && shared->error_count > shared->options.max_errors;
}

/* Counts an error or warning, and says whether anything is to be written for it. */
static bool count(ptxfe_reporter *shared, ptxfe_severity severity)
{
    bool was_past_limit = is_past_limit(shared);
    shared->error_count += severity == PTXFE_ERROR;
    return !was_past_limit;
}

/* The first error past the limit gives way to a note that says so. */
static void write_within_limit(struct report *report)
{
    const char *advice = report->shared->limit_advice;
    if (is_past_limit(report->shared)) {
        struct report_entry *entry = report->entries.items;
        entry->severity = PTXFE_NOTE;
        entry->code = NULL;
        entry->is_warning = entry->wants_excerpt = false;
        entry->message =
            arena_format(&report->out->scratch, "there are more errors from here on%s%s",
                         advice ? "; " : "", advice ? advice : "");
        report->entries.count = 1;
        report->fixes.count = 0;
    }
    write_entries(report);
}

/* A note at the very place of what it follows is advice, which a fix makes needless. */
static void gather(struct report *report, const struct fixes *fixes, size_t index)
{
    struct arena *arena = &report->out->scratch;
    const struct diagnostics *all = &report->module->diagnostics;
    report->entries.count = report->fixes.count = 0;
    VECTOR_PUSH(arena, &report->entries, entry_of(report, &all->list.items[index]));
    report->entries.items->message = fixes_message(fixes, index);
    for (const ptxfe_fix *fix; (fix = fixes_at(fixes, index, report->fixes.count));)
        VECTOR_PUSH(arena, &report->fixes, *fix);
    for (size_t i = index + 1; i < all->list.count && all->list.items[i].severity == PTXFE_NOTE;
         i++) {
        struct report_entry note = entry_of(report, &all->list.items[i]);
        note.wants_excerpt = all->list.items[i].span.start != all->list.items[index].span.start;
        if (note.wants_excerpt || !report->fixes.count)
            VECTOR_PUSH(arena, &report->entries, note);
    }
}

/* ---- A module ---- */

static void report_module(struct output *out, void *job)
{
    struct report *report = job;
    const ptxfe_report_options *options = &report->shared->options;
    const struct diagnostics *all = &report->module->diagnostics;
    struct fixes fixes = {0};
    report->out = out;
    for (size_t i = 0; i < all->list.count; i++) {
        ptxfe_severity severity = all->list.items[i].severity;
        if (severity == PTXFE_NOTE || (severity == PTXFE_WARNING && options->hide_warnings))
            continue;
        if (options->warnings_as_errors)
            severity = PTXFE_ERROR;
        if (!count(report->shared, severity))
            continue;
        if (!fixes.module)
            fixes = fixes_find(&out->scratch, report->module, options->max_errors);
        gather(report, &fixes, i);
        report->entries.items->severity = severity;
        write_within_limit(report);
    }
}

static void report_message(struct output *out, void *job)
{
    struct report *report = job;
    report->out = out;
    if (report->own)
        VECTOR_PUSH(&out->scratch, &report->entries, entry_of(report, report->own));
    if (count(report->shared, PTXFE_ERROR))
        write_within_limit(report);
}

static ptxfe_status run(struct report report, void (*produce)(struct output *out, void *job))
{
    ptxfe_reporter *shared = report.shared;
    size_t earlier_errors = shared->error_count;
    ptxfe_status status = output_run(shared->writer, shared->context, produce, &report);
    return status == PTXFE_OK && shared->error_count > earlier_errors ? PTXFE_INVALID : status;
}

ptxfe_status ptxfe_report_module(ptxfe_reporter *reporter, const ptxfe_module *module)
{
    if (!ptxfe_diagnostic_count(module))
        return PTXFE_OK;
    return run((struct report){.shared = reporter, .module = module}, report_module);
}

ptxfe_status ptxfe_report_error(ptxfe_reporter *reporter, const char *file, const char *message)
{
    struct source source = {.name = file, .first_line = 1};
    struct report_entry entry = {.severity = PTXFE_ERROR,
                                 .message = message,
                                 .code = code_name(CODE_REFUSED_INPUT),
                                 .source = &source,
                                 .file = file};
    return run((struct report){.shared = reporter, .entries = {&entry, 1, 1}}, report_message);
}

ptxfe_status ptxfe_report_node(ptxfe_reporter *reporter, const ptxfe_node *node,
                               const char *message)
{
    if (!node || !message)
        return PTXFE_BAD_ARGUMENT;
    struct diagnostic own = {.severity = PTXFE_ERROR,
                             .code = CODE_REFUSED_INPUT,
                             .span = ast_nearest_span(node),
                             .message = message,
                             .node = node};
    return run((struct report){.shared = reporter, .module = ast_module_of(node), .own = &own},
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
