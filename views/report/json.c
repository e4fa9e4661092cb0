/* Diagnostics as one JSON object a line. */
#include "support/json_glue.h"
#include "views/report/report.h"

static json_t *with_region(json_t *object, struct report_region region)
{
    object = json_with_member(object, "line", json_integer(region.line));
    object = json_with_member(object, "column", json_integer(region.column));
    object = json_with_member(object, "end_line", json_integer(region.end_line));
    return json_with_member(object, "end_column", json_integer(region.end_column));
}

static json_t *with_text(json_t *object, const char *key, const char *text)
{
    return text ? json_with_member(object, key, json_from_text(text)) : object;
}

static json_t *fix_object(const struct report *report, size_t number)
{
    ptxfe_fix fix = report->fixes.items[number];
    return with_text(
        with_region(json_object(), report_region_of(&report->module->source, fix.span)), "text",
        fix.text);
}

static json_t *with_fixes(json_t *object, const struct report *report)
{
    if (report->fixes.count)
        object = json_with_member(object, "fix", fix_object(report, 0));
    if (report->fixes.count < 2)
        return object;
    json_t *others = json_array();
    for (size_t i = 1; i < report->fixes.count; i++)
        others = json_with_item(others, fix_object(report, i));
    return json_with_member(object, "other_fixes", others);
}

void report_as_json(const struct report *report)
{
    for (size_t i = 0; i < report->entries.count; i++) {
        const struct report_entry *entry = &report->entries.items[i];
        json_t *object = with_text(json_object(), "file", entry->file);
        object = with_region(object, entry->region);
        object = with_text(object, "severity", severity_name(entry->severity));
        object = with_text(object, "code", entry->code);
        object = with_text(object, "message", entry->message);
        object = with_text(object, "function", entry->edited_function);
        object = with_text(object, "statement", entry->edited_text);
        if (entry->source->enclosing_file)
            object = with_text(object, "module", entry->source->name);
        json_output(report->out, i ? object : with_fixes(object, report), JSON_ENSURE_ASCII);
        output_char(report->out, '\n');
    }
}
