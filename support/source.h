/* A module's own copy of its text, and the way from byte offsets to lines and columns. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/arena.h"

#include <ptxfe/base.h>

/* Zero bytes after the text: two for Flex, and room to read a name as whole words. */
enum { SOURCE_PADDING = 16 };

/* From this offset of a text on, what it says came from this place of a JSON document. */
struct document_place {
    uint32_t offset, line, column;
};

struct source {
    const char *name;
    char *text;
    uint32_t length;

    /* 1 and NULL, unless the module is a part of a longer text, whose lines it keeps. */
    uint32_t first_line;
    const char *enclosing_file;

    /* In order. There are none unless the text was printed from the document that `name` names. */
    const struct document_place *places;
    size_t place_count;

    /* LF, or CR in a text that has no LF. To ptxas a CR is only white space, so wherever there is
     * an LF, that is all it is here too. */
    char line_end;
    _Atomic(struct line_entry *) index; /* made by source_cursor_seek when it first needs it */
};

/* A source over text that has its padding, and at most PTXFE_MAX_INPUT bytes before that. */
struct source source_of(const char *name, char *text, size_t length);

/* A source over a padded copy of the text. */
struct source source_copy(struct arena *arena, const char *name, const char *text, size_t length);

/* A place with its line and column. Both start at 1, and a column counts bytes. */
struct source_cursor {
    const struct source *source;
    uint32_t offset, line, line_start;
};

struct source_cursor source_cursor_at_start(const struct source *source);

/* For a pass in source order, which then takes linear time and no memory. */
void source_cursor_move(struct source_cursor *cursor, uint32_t offset);

/* For places in any order, each in constant time. Several threads may seek in one source, and its
 * owner must call source_free_index in the end. */
void source_cursor_seek(struct source_cursor *cursor, uint32_t offset);
void source_free_index(struct source *source);

static inline uint32_t source_cursor_column(const struct source_cursor *cursor)
{
    return cursor->offset < cursor->line_start ? 1 : cursor->offset - cursor->line_start + 1;
}

static inline bool source_ends_line(const struct source *source, uint32_t offset)
{
    return source->text[offset] == source->line_end;
}

/* 3 if the text starts with a UTF-8 byte-order mark, else 0. */
uint32_t source_bom_length(const struct source *source);

#endif
