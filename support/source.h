/* A module's own copy of its text, and the way from byte offsets to lines and columns. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/arena.h"

#include <ptxfe/base.h>

/* Zero bytes after the text: two for Flex, and room to read a name as whole words. */
enum { SOURCE_PADDING = 16 };

struct source {
    const char *name;
    char *text;
    uint32_t length;
    uint32_t first_line; /* 1, unless the module is a part of a longer file */
};

/* A source over a padded copy of the text, which has at most PTXFE_MAX_INPUT bytes. */
struct source source_copy(struct arena *arena, const char *name, const char *text, size_t length);

/* Finds places by moving from the last one, so a pass in source order takes linear time and no
 * memory. A line ends at LF, CRLF or a lone CR; a column counts bytes. Both start at 1. */
struct source_cursor {
    const struct source *source;
    uint32_t offset, line, line_start;
};

struct source_cursor source_cursor_at_start(const struct source *source);
void source_cursor_move(struct source_cursor *cursor, uint32_t offset);

static inline uint32_t source_cursor_column(const struct source_cursor *cursor)
{
    return cursor->offset < cursor->line_start ? 1 : cursor->offset - cursor->line_start + 1;
}

static inline bool source_ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* 3 if the text starts with a UTF-8 byte-order mark, else 0. */
uint32_t source_bom_length(const struct source *source);

#endif
