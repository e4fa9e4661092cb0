#include "input/listing.h"

#include <string.h>

static bool line_starts(const struct source *source, uint32_t line, const char *prefix)
{
    return strncmp(source->text + line, prefix, strlen(prefix)) == 0;
}

static uint32_t next_line(const struct source *source, uint32_t at)
{
    while (at < source->length && !source_ends_line(source, at++))
        continue;
    return at;
}

static bool is_blank(const struct source *source, uint32_t line)
{
    char first = source->text[line + strspn(source->text + line, " \t")];
    return first == '\n' || first == '\r';
}

/* `member` heads each object of an archive. */
static bool is_banner(const struct source *source, uint32_t line)
{
    if (line_starts(source, line, "Fatbin "))
        return true;
    if (!line_starts(source, line, "member "))
        return false;
    const char *text = source->text + line;
    return text[strcspn(text, "\r\n") - 1] == ':';
}

bool is_listing(const struct source *source)
{
    uint32_t line = source_bom_length(source);
    while (is_blank(source, line))
        line = next_line(source, line);
    return is_banner(source, line);
}

ptxfe_span find_listed_module(const struct source *listing, uint32_t from)
{
    uint32_t start = from ? from : source_bom_length(listing);
    while (start < listing->length && !line_starts(listing, start, "Fatbin ptx code:"))
        start = next_line(listing, start);
    if (start >= listing->length)
        return (ptxfe_span){PTXFE_NO_OFFSET, PTXFE_NO_OFFSET};
    while (start < listing->length && !is_blank(listing, start))
        start = next_line(listing, start);
    uint32_t end = start;
    while (end < listing->length && !is_banner(listing, end))
        end = next_line(listing, end);
    return (ptxfe_span){start, end};
}
