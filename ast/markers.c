#include "ast/markers.h"

#include "support/search.h"

#include <stdlib.h>
#include <string.h>

uint32_t marked_line_at(const struct marked_lines *lines, uint32_t offset)
{
    if (offset > lines->end)
        return 0;
    size_t passed;
    COUNT_LEADING(passed, lines->list.count, lines->list.items[passed].start <= offset);
    return passed ? lines->list.items[passed - 1].number : 0;
}

void marked_lines_extend(struct arena *arena, struct marked_lines *lines,
                         const struct source *source, uint32_t end)
{
    uint32_t number = lines->list.items[lines->list.count - 1].number;
    for (; lines->end < end; lines->end++)
        if (source_ends_line(source, lines->end))
            VECTOR_PUSH(arena, &lines->list, (struct marked_line){lines->end + 1, ++number});
}

void marked_lines_restart(struct arena *arena, struct marked_lines *lines,
                          const struct source *source, const ptxfe_node *marker)
{
    *ast_lines_of(marker) = lines;
    if (marker->start < lines->end) /* recovery from a syntax error has scanned it again */
        return;
    if (lines->list.count)
        marked_lines_extend(arena, lines, source, marker->start);
    lines->end = marker->start + 1;
    VECTOR_PUSH(arena, &lines->list, (struct marked_line){lines->end, 0});
}

struct origin ast_marker_origin(const ptxfe_node *marker)
{
    const char *number = ast_text(marker) + strcspn(ast_text(marker), "0123456789");
    const char *file = number + strcspn(number, "\"") + 1;
    return (struct origin){file, strcspn(file, "\""), strtoull(number, NULL, 10)};
}
