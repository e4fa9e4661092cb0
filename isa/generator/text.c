#include "isa/generator/generator.h"

#include <ctype.h>
#include <string.h>

struct arena arena;

bool equal(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

const char *trimmed(const char *text, size_t length)
{
    for (; length > 0 && isspace((unsigned char)*text); length--)
        text++;
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return arena_copy_text(&arena, text, length);
}

/* A list that is never freed or resized in place, since there are very many short ones. */
static strings list_with_room(size_t count)
{
    return (strings){arena_calloc(&arena, count + 1, sizeof(const char *)), 0, count + 1};
}

strings split(const char *text, const char *separators)
{
    strings parts = list_with_room(strlen(text) / 2 + 1);
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        parts.items[parts.count++] = arena_copy_text(&arena, text, length);
        text += length;
    }
    return parts;
}

strings strings_from(strings list, size_t first)
{
    strings rest = list_with_room(list.count);
    for (size_t i = first; i < list.count; i++)
        rest.items[rest.count++] = list.items[i];
    return rest;
}

const char *join(strings list, const char *separator)
{
    const char *text = "";
    for (size_t i = 0; i < list.count; i++)
        text = FORMAT("%s%s%s", text, i ? separator : "", list.items[i]);
    return text;
}

int position_in(strings list, const char *text)
{
    for (size_t i = 0; i < list.count; i++)
        if (equal(list.items[i], text))
            return (int)i;
    return -1;
}

bool is_one_of(const char *word, const char *spaced_words)
{
    return position_in(split(spaced_words, " "), word) >= 0;
}

const char *c_name(const char *prefix, const char *name)
{
    char *text = FORMAT("%s_%s", prefix, name);
    for (char *c = text; *c; c++)
        *c = isalnum((unsigned char)*c) ? (char)toupper((unsigned char)*c) : '_';
    return text;
}
