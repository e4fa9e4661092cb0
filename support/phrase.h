/* Lists in messages. */
#ifndef SUPPORT_PHRASE_H
#define SUPPORT_PHRASE_H

#include <stddef.h>

/* What goes before an item of "a, b or c". */
static inline const char *choice_separator(size_t index, size_t count)
{
    if (index == 0)
        return "";
    return index + 1 < count ? ", " : " or ";
}

#endif
