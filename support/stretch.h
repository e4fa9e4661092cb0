/* Some bytes of a longer text. */
#ifndef SUPPORT_STRETCH_H
#define SUPPORT_STRETCH_H

#include <stdbool.h>
#include <string.h>

struct stretch {
    const char *start, *end;
};

static inline struct stretch stretch_of(const char *text)
{
    return (struct stretch){text, text + strlen(text)};
}

static inline size_t stretch_length(struct stretch text)
{
    return (size_t)(text.end - text.start);
}

static inline bool stretches_equal(struct stretch a, struct stretch b)
{
    return stretch_length(a) == stretch_length(b) &&
           memcmp(a.start, b.start, stretch_length(a)) == 0;
}

#endif
