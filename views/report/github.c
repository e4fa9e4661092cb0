/* Diagnostics as the workflow commands that GitHub Actions shows as annotations. */
#include "views/report/report.h"

#include <inttypes.h>

/* `special` are the bytes that would end this part of the command. */
static void write_encoded(struct output *out, const char *text, const char *special)
{
    while (*text) {
        size_t length = strcspn(text, special);
        output_escaped(out, text, length);
        text += length;
        if (*text)
            output_format(out, "%%%02X", (unsigned)*text++);
    }
}

static void write_note(struct output *out, const struct report_entry *note)
{
    output_text(out, "%0Anote: ");
    if (note->wants_excerpt && note->region.line)
        output_format(out, "line %" PRIu32 ": ", note->region.line);
    write_encoded(out, note->message, "%\r\n");
}

void report_as_github(const struct report *report)
{
    struct output *out = report->out;
    const struct report_entry *entry = report->entries.items;
    struct report_region region = entry->region;
    output_format(out, "::%s file=",
                  entry->severity == PTXFE_NOTE ? "notice" : severity_name(entry->severity));
    write_encoded(out, entry->file, "%\r\n:,");
    if (region.line)
        output_format(out, ",line=%" PRIu32 ",endLine=%" PRIu32, region.line, region.end_line);
    if (region.line && region.line == region.end_line) /* GitHub takes columns only then */
        output_format(out, ",col=%" PRIu32 ",endColumn=%" PRIu32, region.column, region.end_column);
    if (entry->code)
        output_format(out, ",title=%s", entry->code);
    output_text(out, "::");
    write_encoded(out, entry->message, "%\r\n");
    for (size_t i = 1; i < report->entries.count; i++)
        write_note(out, &report->entries.items[i]);
    output_char(out, '\n');
}
