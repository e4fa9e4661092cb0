#include "support/source.h"

#include <string.h>

uint32_t source_bom_length(const struct source *source)
{
    return strncmp(source->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

struct source_cursor source_cursor_at_start(const struct source *source)
{
    return (struct source_cursor){source, 0, source->first_line, source_bom_length(source)};
}

static void move_forward(struct source_cursor *cursor, uint32_t offset)
{
    const char *text = cursor->source->text;
    for (uint32_t at = cursor->offset; at < offset; at++) {
        if (text[at] <= '\r' && source_ends_line(text + at)) {
            cursor->line++;
            cursor->line_start = at + 1;
        }
    }
}

static void move_to_earlier_line(struct source_cursor *cursor, uint32_t offset)
{
    const char *text = cursor->source->text;
    for (uint32_t at = offset; at < cursor->line_start; at++)
        cursor->line -= source_ends_line(text + at);
    while (offset && !source_ends_line(text + offset - 1))
        offset--;
    cursor->line_start = offset ? offset : source_bom_length(cursor->source);
}

void source_cursor_move(struct source_cursor *cursor, uint32_t offset)
{
    if (offset > cursor->source->length)
        offset = cursor->source->length;
    if (offset >= cursor->offset)
        move_forward(cursor, offset);
    else if (offset < cursor->line_start)
        move_to_earlier_line(cursor, offset);
    cursor->offset = offset;
}

struct source source_copy(struct arena *arena, const char *name, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + SOURCE_PADDING);
    if (length)
        memcpy(copy, text, length);
    memset(copy + length, 0, SOURCE_PADDING);
    return (struct source){name, copy, (uint32_t)length, 1};
}
