/* Diagnostics as SARIF 2.1.0, the format that code scanners share. A log has one list of results
 * for all files, so each result is first written as a line, and the log is then put around them. */
#include "support/json_glue.h"
#include "views/report/report.h"

#include <ptxfe/ptxfe.h>

/* Further along a line, bytes pass for characters, which keeps many errors on one line linear. */
enum { MAX_COUNTED_BYTES = 4096 };

static const char *uri_of(struct arena *arena, const char *path)
{
    static const char scheme[] = "file://";
    static const char digits[] = "0123456789ABCDEF";
    char *uri = arena_calloc(arena, sizeof scheme + 3 * strlen(path), 1);
    char *end = path[0] == '/' ? stpcpy(uri, scheme) : uri;
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        bool is_letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        if (is_letter || strchr("0123456789-._~/", *at)) {
            *end++ = (char)*at;
        } else {
            *end++ = '%';
            *end++ = digits[*at >> 4];
            *end++ = digits[*at & 15];
        }
    }
    return uri;
}

/* SARIF counts characters where ptxfe counts bytes. */
static json_int_t in_characters(const struct source *source, uint32_t offset, uint32_t column)
{
    if (source->place_count) /* the column is in a document that has not been kept */
        return column;
    uint32_t characters = column;
    for (uint32_t i = 1; i < column && i <= offset && column <= MAX_COUNTED_BYTES; i++)
        characters -= (source->text[offset - i] & 0xC0) == 0x80;
    return characters;
}

static json_t *region_object(const struct source *source, ptxfe_span span,
                             struct report_region region)
{
    return json_pack("{s:I, s:I, s:I, s:I}", "startLine", (json_int_t)region.line, "startColumn",
                     in_characters(source, span.start, region.column), "endLine",
                     (json_int_t)region.end_line, "endColumn",
                     in_characters(source, span.end, region.end_column));
}

static json_t *message_object(const char *text)
{
    return json_pack("{s:o}", "text", json_from_text(text));
}

static json_t *location_object(const struct report_entry *entry, const char *uri)
{
    json_t *place = json_pack("{s:{s:s}}", "artifactLocation", "uri", uri);
    if (entry->region.line)
        place = json_with_member(place, "region",
                                 region_object(entry->source, entry->span, entry->region));
    return json_pack("{s:o}", "physicalLocation", place);
}

static json_t *related_locations(const struct report *report, const char *const *uris)
{
    json_t *all = json_array();
    for (size_t i = 1; i < report->entries.count; i++) {
        const struct report_entry *note = &report->entries.items[i];
        json_t *location =
            json_with_member(location_object(note, uris[i]), "id", json_integer((json_int_t)i));
        all = json_with_item(all,
                             json_with_member(location, "message", message_object(note->message)));
    }
    return all;
}

static json_t *fix_objects(const struct report *report, const char *uri)
{
    json_t *all = json_array();
    for (size_t i = 0; i < report->fixes.count; i++) {
        ptxfe_fix fix = report->fixes.items[i];
        all = json_with_item(
            all, json_pack("{s:[{s:{s:s}, s:[{s:o, s:o}]}]}", "artifactChanges", "artifactLocation",
                           "uri", uri, "replacements", "deletedRegion",
                           region_object(&report->module->source, fix.span,
                                         report_region_of(&report->module->source, fix.span)),
                           "insertedContent", message_object(fix.text)));
    }
    return all;
}

void report_as_sarif(const struct report *report)
{
    /* These come first, since the arena may jump out and Jansson's values would then be lost. */
    struct arena *arena = &report->out->scratch;
    const char **uris = (const char **)arena_calloc(arena, report->entries.count, sizeof *uris);
    for (size_t i = 0; i < report->entries.count; i++)
        uris[i] = uri_of(arena, report->entries.items[i].file);

    const struct report_entry *entry = report->entries.items;
    json_t *result = json_pack(
        "{s:s*, s:s, s:o, s:[o]}", "ruleId", entry->code, "level", severity_name(entry->severity),
        "message", message_object(entry->message), "locations", location_object(entry, uris[0]));
    if (report->entries.count > 1)
        result = json_with_member(result, "relatedLocations", related_locations(report, uris));
    if (report->fixes.count)
        result = json_with_member(result, "fixes", fix_objects(report, uris[0]));
    json_output(report->out, result, JSON_ENSURE_ASCII);
    output_char(report->out, '\n');
}

static void write_log(struct output *out, void *results)
{
    output_text(out,
                "{\"$schema\":\"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                "sarif-schema-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{\"tool\":");
    json_output(
        out,
        json_pack("{s:{s:s, s:s}}", "driver", "name", "ptxfe", "version", ptxfe_library_version()),
        0);
    output_text(out, ",\"columnKind\":\"unicodeCodePoints\",\"results\":[");
    for (const char *line = results; *line;) {
        size_t length = strcspn(line, "\n");
        output_text(out, line == results ? "\n" : ",\n");
        output_bytes(out, line, length);
        line += length + (line[length] == '\n');
    }
    output_text(out, "]}]}\n");
}

ptxfe_status ptxfe_write_sarif_log(const char *results, ptxfe_writer *writer, void *context)
{
    return results ? output_run(writer, context, write_log, (void *)results) : PTXFE_BAD_ARGUMENT;
}
