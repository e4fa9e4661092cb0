/* Buffered output to the caller's writer. A failed write jumps out like a failed allocation. */
#ifndef SUPPORT_OUTPUT_H
#define SUPPORT_OUTPUT_H

#include "support/arena.h"
#include "support/stretch.h"

#include <ptxfe/base.h>

#include <string.h>

struct output {
    char *next, *limit, *buffer;
    struct arena scratch; /* for the visitor too; freed when the output ends */
    ptxfe_writer *writer;
    void *context;
    bool refused; /* by the writer */
};

/* Runs `produce` with an output to this writer, and says how it ended. */
ptxfe_status output_run(ptxfe_writer *writer, void *context,
                        void (*produce)(struct output *out, void *job), void *job);

/* Hands all that is buffered to the writer. */
void output_flush(struct output *out);

void output_overflow(struct output *out, const char *bytes, size_t length);

static inline void output_bytes(struct output *out, const char *bytes, size_t length)
{
    if (length > (size_t)(out->limit - out->next)) {
        output_overflow(out, bytes, length);
        return;
    }
    memcpy(out->next, bytes, length);
    out->next += length;
}

static inline void output_char(struct output *out, char byte)
{
    output_bytes(out, &byte, 1);
}

static inline void output_text(struct output *out, const char *text)
{
    output_bytes(out, text, strlen(text));
}

/* The same for a keyword or punctuation, which is too short to repay strlen and memcpy. */
static inline void output_word(struct output *out, const char *text)
{
    char *next = out->next;
    for (const char *limit = out->limit; *text && next < limit;)
        *next++ = *text++;
    out->next = next;
    if (*text)
        output_overflow(out, text, strlen(text));
}

/* The first `length` bytes of an array. Copying all of it, and keeping fewer, takes no call. */
static inline void output_start_of(struct output *out, const char *array, size_t size,
                                   size_t length)
{
    if ((size_t)(out->limit - out->next) < size) {
        output_bytes(out, array, length);
        return;
    }
    memcpy(out->next, array, size);
    out->next += length;
}

#define OUTPUT_ARRAY(out, array) output_start_of(out, array, sizeof(array), strlen(array))

static inline void output_stretch(struct output *out, struct stretch text)
{
    output_bytes(out, text.start, stretch_length(text));
}

/* An output into an arena, for text that is looked at before it is written. It starts zeroed. */
struct capture {
    struct output out; /* its own scratch arena is not to be used */
    struct arena *arena;
    VECTOR(char) text;
};

/* The text that `capture_finish` gives lasts until the next start. */
struct output *capture_start(struct capture *capture, struct arena *arena);
struct stretch capture_finish(struct capture *capture);

void output_many_spaces(struct output *out, size_t count);

static inline void output_spaces(struct output *out, size_t count)
{
    static const char spaces[32] = "                                ";
    if (count > sizeof spaces)
        output_many_spaces(out, count);
    else
        output_start_of(out, spaces, sizeof spaces, count);
}

void output_number(struct output *out, uint64_t number);
void output_format(struct output *out, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Users' text, made safe for a terminal: control characters and bytes that are not UTF-8 become
 * \n, \t or \xNN. */
void output_escaped(struct output *out, const char *bytes, size_t length);

/* The length of the UTF-8 character at `bytes`, or 0 if there is none. */
size_t utf8_length(const char *bytes, size_t available);

/* The length of the character at `bytes` if a terminal shows it as text, else 0. */
size_t printable_length(const char *bytes, size_t available);

#endif
