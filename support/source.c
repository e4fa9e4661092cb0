#include "support/source.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The index has an entry for every so many bytes, so any place is a short way past one. */
enum { INDEX_SPACING = 512 };

struct line_entry {
    uint32_t line, line_start;
};

struct source source_of(const char *name, char *text, size_t length)
{
    bool has_only_cr = !memchr(text, '\n', length) && memchr(text, '\r', length);
    return (struct source){.name = name,
                           .text = text,
                           .length = (uint32_t)length,
                           .first_line = 1,
                           .line_end = has_only_cr ? '\r' : '\n'};
}

struct source source_copy(struct arena *arena, const char *name, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + SOURCE_PADDING);
    if (length)
        memcpy(copy, text, length);
    memset(copy + length, 0, SOURCE_PADDING);
    return source_of(name, copy, length);
}

uint32_t source_bom_length(const struct source *source)
{
    return strncmp(source->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

struct source_cursor source_cursor_at_start(const struct source *source)
{
    return (struct source_cursor){source, 0, source->first_line, source_bom_length(source)};
}

void source_cursor_move(struct source_cursor *cursor, uint32_t offset)
{
    const struct source *source = cursor->source;
    if (offset > source->length)
        offset = source->length;
    if (offset < cursor->offset && offset < cursor->line_start)
        *cursor = source_cursor_at_start(source);
    const char *at = source->text + cursor->offset;
    const char *end = source->text + offset;
    while (at < end && (at = memchr(at, source->line_end, (size_t)(end - at)))) {
        cursor->line++;
        cursor->line_start = (uint32_t)(++at - source->text);
    }
    cursor->offset = offset;
}

/* NULL if there is no memory for it. Threads that ask at once each make one, and the first to
 * finish publishes its own. It cannot lie in an arena, since those are for one thread. */
static const struct line_entry *index_of(const struct source *source)
{
    struct line_entry *published = atomic_load(&((struct source *)source)->index);
    if (published)
        return published;
    size_t count = source->length / INDEX_SPACING + 1;
    struct line_entry *index = calloc(count, sizeof *index);
    if (!index)
        return NULL;
    struct source_cursor cursor = source_cursor_at_start(source);
    for (size_t i = 0; i < count; i++) {
        source_cursor_move(&cursor, (uint32_t)(i * INDEX_SPACING));
        index[i] = (struct line_entry){cursor.line, cursor.line_start};
    }
    if (atomic_compare_exchange_strong(&((struct source *)source)->index, &published, index))
        return index;
    free(index);
    return published;
}

void source_cursor_seek(struct source_cursor *cursor, uint32_t offset)
{
    const struct source *source = cursor->source;
    if (offset > source->length)
        offset = source->length;
    bool is_near = offset >= cursor->line_start && offset < cursor->offset + INDEX_SPACING;
    const struct line_entry *index = is_near ? NULL : index_of(source);
    if (index) { /* without it the answer is the same, only slower */
        struct line_entry entry = index[offset / INDEX_SPACING];
        *cursor = (struct source_cursor){source, offset - offset % INDEX_SPACING, entry.line,
                                         entry.line_start};
    }
    source_cursor_move(cursor, offset);
}

void source_free_index(struct source *source)
{
    free(atomic_exchange(&source->index, NULL));
}
