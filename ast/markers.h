/* Which line each place below a line marker is on.
 *
 * After `#line 10 "k.cu"`, messages count lines from the marker, so there the line breaks have a
 * meaning. The tree records them, and the printer and JSON keep them. A text without a marker has
 * no such record. */
#ifndef AST_MARKERS_H
#define AST_MARKERS_H

#include "ast/node.h"
#include "support/source.h"

struct marked_line {
    uint32_t start;
    uint32_t number; /* 1 directly below the marker that is in force; 0 if not known */
};

/* One for a whole text, from its first marker on. */
struct marked_lines {
    VECTOR(struct marked_line) list; /* in the order of their starts */
    uint32_t end;                    /* the last offset that it covers */
};

/* The record of the text that a marker is from, or NULL. Its address lies just before the marker's
 * own text, where ast_text_leaf leaves room. */
static inline const struct marked_lines **ast_lines_of(const ptxfe_node *marker)
{
    return (const struct marked_lines **)marker->long_text - 1;
}

/* The record for what follows a marker. One that an edit has made has none. */
static inline const struct marked_lines *ast_lines_after(const ptxfe_node *marker)
{
    return marker->start == PTXFE_NO_OFFSET ? NULL : *ast_lines_of(marker);
}

/* The number of the line that has this offset, or 0. */
uint32_t marked_line_at(const struct marked_lines *lines, uint32_t offset);

/* Records the lines of the source up to `end`. */
void marked_lines_extend(struct arena *arena, struct marked_lines *lines,
                         const struct source *source, uint32_t end);

/* Records those up to a marker, and counts afresh from it. */
void marked_lines_restart(struct arena *arena, struct marked_lines *lines,
                          const struct source *source, const ptxfe_node *marker);

/* What a marker says: the file, and the number there of the line below it. */
struct origin {
    const char *file;
    size_t file_length;
    uint64_t line;
};

struct origin ast_marker_origin(const ptxfe_node *marker);

#endif
