#include "input/entry.h"

#include "support/output.h"

const char *copy_member_name(struct arena *arena, const char *name, size_t length)
{
    if (length > MAX_MEMBER_NAME)
        length = MAX_MEMBER_NAME;
    char *copy = arena_copy_text(arena, name, length);
    for (size_t at = 0; at < length;) {
        size_t printable = printable_length(copy + at, length - at);
        if (!printable)
            copy[at++] = '?';
        at += printable;
    }
    return copy;
}
