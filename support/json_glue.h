/* Between the library and Jansson: building values, their text, and writing them.
 *
 * JSON holds only Unicode, but a comment or a file name may hold any bytes. A byte that is not
 * UTF-8 becomes the private-use character U+EF00 plus its value. So that nothing is ambiguous, each
 * byte of a real character from U+EF80 to U+EFFF is treated in the same way. */
#ifndef SUPPORT_JSON_GLUE_H
#define SUPPORT_JSON_GLUE_H

#include "support/output.h"

#include <jansson.h>

/* These take over both references and return the first, or NULL once any allocation has failed. */
json_t *json_with_member(json_t *object, const char *key, json_t *value);
json_t *json_with_item(json_t *array, json_t *item);

/* Releases what `holder` has, and gives it the reference to `value`. */
static inline void json_replace(json_t **holder, json_t *value)
{
    json_decref(*holder);
    *holder = value;
}

/* A new string, or NULL if memory has run out. It never jumps out, so it suits json_pack's "o". */
json_t *json_from_bytes(const char *bytes, size_t length);
json_t *json_from_text(const char *text);

/* The bytes that a string stands for, with a NUL after them. They are the string's own, or else a
 * copy in the arena. */
const char *json_to_bytes(struct arena *arena, const json_t *string, size_t *length);

/* Dumps a value compactly, with any further Jansson `flags`, and returns how many bytes that took.
 * It takes over the reference, and releases it even if the output jumps out. NULL jumps out as a
 * failed allocation, so the result of json_pack needs no check. */
size_t json_output(struct output *out, json_t *value, size_t flags);

#endif
