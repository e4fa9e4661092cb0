/* Between the library's bytes and Jansson's values.
 *
 * JSON holds only Unicode, but a comment or a file name may hold any bytes. A byte that is not
 * UTF-8 becomes the private-use character U+EF00 plus its value. So that nothing is ambiguous, each
 * byte of a real character from U+EF80 to U+EFFF is treated in the same way.
 */
#ifndef JSON_TEXT_H
#define JSON_TEXT_H

#include "support/output.h"

#include <jansson.h>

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
