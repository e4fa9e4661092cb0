#include "support/json_glue.h"

#include <errno.h>
#include <stdlib.h>

json_t *json_with_member(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

/* In UTF-8 an escape is EE, then BE or BF, then the low six bits of its byte. */
enum { ESCAPE_LENGTH = 3 };

static bool is_escape(const char *character)
{
    return character[0] == '\xEE' && (character[1] == '\xBE' || character[1] == '\xBF');
}

/* How many bytes at the start need no escape. */
static size_t plain_length(const char *bytes, size_t length)
{
    size_t at = 0;
    while (at < length) {
        size_t step = (unsigned char)bytes[at] < 0x80 ? 1 : utf8_length(bytes + at, length - at);
        if (!step || is_escape(bytes + at))
            break;
        at += step;
    }
    return at;
}

json_t *json_from_bytes(const char *bytes, size_t length)
{
    if (plain_length(bytes, length) == length)
        return json_stringn_nocheck(bytes, length);
    char *escaped = malloc(ESCAPE_LENGTH * length);
    if (!escaped)
        return NULL;
    char *next = escaped;
    for (size_t at = 0; at < length; at++) {
        size_t plain = plain_length(bytes + at, length - at);
        memcpy(next, bytes + at, plain);
        next += plain;
        at += plain;
        if (at == length)
            break;
        *next++ = '\xEE';
        *next++ = bytes[at] & 0x40 ? '\xBF' : '\xBE';
        *next++ = (char)(bytes[at] & ~0x40);
    }
    json_t *string = json_stringn_nocheck(escaped, (size_t)(next - escaped));
    free(escaped);
    return string;
}

json_t *json_from_text(const char *text)
{
    return json_from_bytes(text, strlen(text));
}

const char *json_to_bytes(struct arena *arena, const json_t *string, size_t *length)
{
    const char *text = json_string_value(string);
    *length = json_string_length(string);
    if (!memchr(text, '\xEE', *length))
        return text;
    char *bytes = arena_alloc(arena, *length + 1);
    char *next = bytes;
    for (const char *end = text + *length; text < end;) {
        bool is_escaped = is_escape(text);
        *next++ = (char)(is_escaped ? text[2] | (text[1] == '\xBF' ? 0x40 : 0) : text[0]);
        text += is_escaped ? ESCAPE_LENGTH : 1;
    }
    *next = '\0';
    *length = (size_t)(next - bytes);
    return bytes;
}

struct dump {
    struct output *out;
    const char *piece;
    size_t piece_length, total_length;
    bool has_failed;
};

static void write_piece(void *context)
{
    const struct dump *dump = context;
    output_bytes(dump->out, dump->piece, dump->piece_length);
}

/* A jump across Jansson would leak its memory, so one from a full buffer stops here. */
static int take_piece(const char *piece, size_t length, void *context)
{
    struct dump *dump = context;
    if (dump->has_failed) /* Jansson goes on after a failure in a key */
        return -1;
    dump->piece = piece;
    dump->piece_length = length;
    dump->total_length += length;
    if (length <= (size_t)(dump->out->limit - dump->out->next))
        write_piece(dump);
    else
        dump->has_failed = !arena_try(&dump->out->scratch, NULL, write_piece, dump);
    return dump->has_failed ? -1 : 0;
}

size_t json_output(struct output *out, json_t *value, size_t flags)
{
    struct dump dump = {.out = out};
    flags |= JSON_COMPACT | JSON_ENCODE_ANY;
    bool is_written = value && json_dump_callback(value, take_piece, &dump, flags) == 0;
    int cause = errno;
    json_decref(value);
    errno = cause;
    if (!is_written || dump.has_failed)
        arena_out_of_memory(&out->scratch); /* output_run tells a refused write from this */
    return dump.total_length;
}
