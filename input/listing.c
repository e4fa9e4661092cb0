#include "input/listing.h"

#include <stdio.h>
#include <string.h>

#define FATBIN "Fatbin "
#define MEMBER "member " /* heads each object of an archive */

static bool starts_with(const struct source *source, uint32_t at, const char *prefix)
{
    return strncmp(source->text + at, prefix, strlen(prefix)) == 0;
}

static uint32_t line_end(const struct source *source, uint32_t at)
{
    const char *end = memchr(source->text + at, source->line_end, source->length - at);
    return end ? (uint32_t)(end - source->text) : source->length;
}

static uint32_t next_line(const struct source *source, uint32_t at)
{
    at = line_end(source, at);
    return at + (at < source->length);
}

/* NUL counts too, since a buffer that was saved whole ends in one. */
static uint32_t skip_space(const struct source *source, uint32_t at)
{
    while (at < source->length && (unsigned char)source->text[at] <= ' ')
        at++;
    return at;
}

/* ---- Banners ---- */

static bool is_banner(const struct source *source, uint32_t line)
{
    if (!starts_with(source, line, MEMBER))
        return starts_with(source, line, FATBIN);
    const char *last = source->text + line_end(source, line) - 1;
    while ((unsigned char)*last <= ' ')
        last--;
    return *last == ':';
}

static uint32_t first_word(const struct source *source)
{
    return skip_space(source, source_bom_length(source));
}

bool is_listing(const struct source *source)
{
    return is_banner(source, first_word(source));
}

/* The first banner that starts with this word, or else `end`. */
static uint32_t find_banner(const struct source *listing, const char *word, uint32_t at,
                            uint32_t end)
{
    for (const char *found; (found = memmem(listing->text + at, end - at, word, strlen(word)));
         at++) {
        at = (uint32_t)(found - listing->text);
        if (found[-1] == listing->line_end && is_banner(listing, at))
            return at;
    }
    return end;
}

/* `fatbin_banner` is the first of its kind that was ahead last time, so that no byte is searched
 * twice. */
static uint32_t find_section_end(const struct source *listing, uint32_t *fatbin_banner,
                                 uint32_t body)
{
    if (*fatbin_banner < body)
        *fatbin_banner = find_banner(listing, FATBIN, body, listing->length);
    return find_banner(listing, MEMBER, body, *fatbin_banner);
}

/* The banner is `member ARCHIVE:NAME:`. */
static const char *member_named(struct arena *arena, const struct source *listing, uint32_t banner)
{
    const char *first = listing->text + banner + strlen(MEMBER);
    const char *end = listing->text + line_end(listing, banner);
    while (*end != ':')
        end--;
    const char *name = end;
    while (name > first && name[-1] != ':')
        name--;
    return copy_member_name(arena, name, (size_t)(end - name));
}

/* ---- Bodies ---- */

/* What cuobjdump prints for -sass, -elf, -res-usage and -symbols, and its own messages. */
static bool is_dump(const struct source *listing, uint32_t at)
{
    static const char openings[][16] = {"code for ", "64-bit ELF", "32-bit ELF",      "64bit elf",
                                        "32bit elf", "symbols:",   "Resource usage:", "cuobjdump "};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (starts_with(listing, at, openings[i]))
            return true;
    return false;
}

/* The rule below a banner, or a line such as `arch = sm_80` or `compressed`. */
static bool is_fact(const struct source *listing, uint32_t line)
{
    char first = listing->text[line];
    bool is_word = (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
    return (first == '=' || is_word) && !is_banner(listing, line) && !is_dump(listing, line);
}

/* Where a module starts after a dump, or else `end`. The dump of a cubin that was built with -G or
 * -lineinfo quotes PTX, which is no module of its own. */
static uint32_t skip_dump(const struct source *listing, uint32_t line, uint32_t end)
{
    bool expects_quotation = false;
    for (; line < end; line = next_line(listing, line)) {
        uint32_t word = line + (uint32_t)strspn(listing->text + line, " \t");
        if (starts_with(listing, word, ".section")) {
            static const char quoting[] = ".nv_debug_ptx_txt";
            if (memmem(listing->text + word, line_end(listing, word) - word, quoting,
                       sizeof quoting - 1))
                expects_quotation = true;
        } else if (starts_with(listing, word, ".version")) {
            if (!expects_quotation)
                return line;
            expects_quotation = false;
        }
    }
    return end;
}

/* ---- Modules ---- */

static void read_fact(struct arena *arena, const struct source *listing, uint32_t line,
                      ptxfe_input_entry *facts)
{
    char text[48]; /* sscanf would measure all the rest of the listing */
    snprintf(text, sizeof text, "%.*s", (int)sizeof text - 1, listing->text + line);
    char first[16];
    char second[16];
    if (sscanf(text, "arch = sm_%15[0-9af]", first) == 1)
        facts->target = arena_format(arena, "sm_%s", first);
    else if (sscanf(text, "code version = [%15[0-9],%15[0-9]", first, second) == 2)
        facts->ptx_version = arena_format(arena, "%s.%s", first, second);
}

/* Text under any other banner than that of PTX was added after cuobjdump had run. It is a module
 * too, so that nothing in the file goes unread, but the facts above it are not its own. */
void find_listed_modules(struct arena *arena, const struct source *listing, entry_list *entries)
{
    struct source_cursor lines = source_cursor_at_start(listing);
    const char *member = NULL;
    uint32_t fatbin_banner = 0;
    for (uint32_t banner = first_word(listing); banner < listing->length;) {
        if (starts_with(listing, banner, MEMBER))
            member = member_named(arena, listing, banner);
        bool is_ptx = starts_with(listing, banner, FATBIN "ptx code:");
        ptxfe_input_entry facts = {.member = is_ptx ? member : NULL};
        uint32_t start = next_line(listing, banner);
        for (; is_fact(listing, start); start = next_line(listing, start))
            if (is_ptx)
                read_fact(arena, listing, start, &facts);
        uint32_t end = banner = find_section_end(listing, &fatbin_banner, start);
        if (is_dump(listing, skip_space(listing, start)))
            start = skip_dump(listing, start, end);
        if (!is_ptx && skip_space(listing, start) >= end)
            continue;
        source_cursor_move(&lines, start);
        facts.first_line = lines.line;
        VECTOR_PUSH(arena, entries,
                    (struct entry){facts, NULL, start, end - start, end - start, COMPRESSION_NONE});
    }
}
