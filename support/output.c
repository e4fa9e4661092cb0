#include "support/output.h"

#include <errno.h>

enum { BUFFER_SIZE = 64 << 10 };

static void hand_over(struct output *out, const char *bytes, size_t length)
{
    if (length && !out->writer(out->context, bytes, length)) {
        out->refused = true;
        arena_escape(&out->scratch);
    }
}

void output_flush(struct output *out)
{
    hand_over(out, out->buffer, (size_t)(out->next - out->buffer));
    out->next = out->buffer;
}

struct production {
    struct output *out;
    void (*produce)(struct output *out, void *job);
    void *job;
};

static void produce_all(void *context)
{
    const struct production *production = context;
    struct output *out = production->out;
    out->next = out->buffer = arena_resize(&out->scratch, NULL, BUFFER_SIZE);
    out->limit = out->buffer + BUFFER_SIZE;
    production->produce(out, production->job);
    output_flush(out);
}

ptxfe_status output_run(ptxfe_writer *writer, void *context,
                        void (*produce)(struct output *out, void *job), void *job)
{
    struct output out = {.writer = writer, .context = context};
    struct production production = {&out, produce, job};
    bool finished = arena_try(&out.scratch, NULL, produce_all, &production);
    int cause = errno;
    arena_free(&out.scratch);
    errno = cause;
    if (finished)
        return PTXFE_OK;
    return out.refused ? PTXFE_IO_ERROR : PTXFE_OUT_OF_MEMORY;
}

void output_overflow(struct output *out, const char *bytes, size_t length)
{
    output_flush(out);
    if (length > BUFFER_SIZE)
        hand_over(out, bytes, length);
    else
        out->next = (char *)memcpy(out->buffer, bytes, length) + length;
}

static bool gather(void *context, const char *bytes, size_t length)
{
    struct capture *capture = context;
    VECTOR_RESERVE(capture->arena, &capture->text, length);
    memcpy(capture->text.items + capture->text.count, bytes, length);
    capture->text.count += length;
    return true;
}

struct output *capture_start(struct capture *capture, struct arena *arena)
{
    char *buffer = capture->arena ? capture->out.buffer : arena_resize(arena, NULL, BUFFER_SIZE);
    capture->out =
        (struct output){buffer, buffer + BUFFER_SIZE, buffer, .writer = gather, .context = capture};
    capture->arena = arena;
    capture->text.count = 0;
    return &capture->out;
}

struct stretch capture_finish(struct capture *capture)
{
    if (!capture->text.count)
        return (struct stretch){capture->out.buffer, capture->out.next};
    output_flush(&capture->out);
    return (struct stretch){capture->text.items, capture->text.items + capture->text.count};
}

void output_many_spaces(struct output *out, size_t count)
{
    for (; count > 16; count -= 16)
        output_spaces(out, 16);
    output_spaces(out, count);
}

/* The dumps write millions of these, and printf takes ten times as long. */
void output_number(struct output *out, uint64_t number)
{
    enum { MOST_DIGITS = 20 };
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    if (number < 10) {
        output_char(out, (char)('0' + number));
        return;
    }
    size_t length = 1;
    for (uint64_t power = 10; length < MOST_DIGITS && number >= power; power *= 10)
        length++;
    char aside[MOST_DIGITS];
    char *digits = out->limit - out->next < MOST_DIGITS ? aside : out->next;
    for (size_t left = length; left > 1; left -= 2, number /= 100)
        memcpy(digits + left - 2, pairs + 2 * (number % 100), 2);
    if (length % 2)
        digits[0] = (char)('0' + number);
    if (digits == aside)
        output_bytes(out, aside, length);
    else
        out->next += length;
}

void output_format(struct output *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(&out->scratch, format, arguments);
    va_end(arguments);
    output_text(out, text);
}

size_t utf8_length(const char *bytes, size_t available)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)bytes[0];
    if (code < 0x80)
        return 1;
    size_t length = 2U + (code >= 0xE0) + (code >= 0xF0);
    if (code < 0xC0 || code > 0xF4 || length > available)
        return 0;
    code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | ((unsigned char)bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

size_t printable_length(const char *bytes, size_t available)
{
    unsigned char first = (unsigned char)bytes[0];
    if (first < 0x80)
        return first >= ' ' && first != 0x7F;
    size_t length = utf8_length(bytes, available);
    bool is_c1_control = length == 2 && first == 0xC2 && (unsigned char)bytes[1] < 0xA0;
    return is_c1_control ? 0 : length;
}

static void output_escape(struct output *out, unsigned char byte)
{
    static const char digits[] = "0123456789abcdef";
    if (byte == '\n' || byte == '\t')
        output_text(out, byte == '\n' ? "\\n" : "\\t");
    else
        output_bytes(out, (char[]){'\\', 'x', digits[byte >> 4], digits[byte & 15]}, 4);
}

void output_escaped(struct output *out, const char *bytes, size_t length)
{
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        size_t plain = printable_length(bytes + at, length - at);
        at += plain;
        if (plain)
            continue;
        output_bytes(out, bytes + written, at - written);
        output_escape(out, (unsigned char)bytes[at]);
        written = ++at;
    }
    output_bytes(out, bytes + written, length - written);
}
