/* Text to Jansson's values. Those take 15 times the room of the text, so a long document is loaded
 * without its directives, and they follow in batches.
 *
 * When Jansson fails to enlarge its buffer for the current token, it drops the byte and goes on. In
 * a string that changes the text or, if the byte is the closing quote, overruns the heap. In a
 * number it does no harm. So each load is primed with a number as long as any of its tokens, after
 * which that buffer never has to grow.
 */
#include "json/reader.h"

#include <errno.h>

#define OBJECT_PRIMER "{\"span\":0."
#define ARRAY_PRIMER "[0."

struct stretch {
    const char *next, *end;
};

/* What Jansson is given, in order. */
struct feed {
    struct stretch primer;
    size_t zeros;
    char separator;
    struct stretch first, second;
    bool is_out_of_memory;
};

static struct stretch stretch_of(const char *text)
{
    return (struct stretch){text, text + strlen(text)};
}

static size_t take(struct stretch *stretch, void *buffer, size_t room)
{
    size_t left = (size_t)(stretch->end - stretch->next);
    size_t count = left < room ? left : room;
    memcpy(buffer, stretch->next, count);
    stretch->next += count;
    return count;
}

static size_t feed_jansson(void *buffer, size_t room, void *context)
{
    struct feed *feed = context;
    if (feed->primer.next < feed->primer.end)
        return take(&feed->primer, buffer, room);
    if (feed->zeros) {
        size_t count = feed->zeros < room ? feed->zeros : room;
        feed->zeros -= count;
        memset(buffer, '0', count); /* NOLINT(bugprone-suspicious-memset-usage): digits */
        return count;
    }
    if (feed->separator) {
        feed->is_out_of_memory = errno == ENOMEM; /* converting the number will clear errno */
        *(char *)buffer = feed->separator;
        feed->separator = 0;
        return 1;
    }
    if (feed->is_out_of_memory)
        return 0;
    return take(feed->first.next < feed->first.end ? &feed->first : &feed->second, buffer, room);
}

/* More than the length of any token: none has a bare quote inside it. */
static size_t token_bound(struct stretch text)
{
    enum { STRIDE = 256 }; /* looking at fewer quotes only loosens the bound */
    ptrdiff_t longest = 0;
    const char *at = text.next;
    while (at < text.end) {
        const char *from = at;
        at = text.end - at > STRIDE ? at + STRIDE : text.end;
        while (at < text.end && (*at != '"' || at[-1] == '\\'))
            at++;
        longest = at - from > longest ? at - from : longest;
    }
    return (size_t)longest + 2;
}

/* NULL if the text is malformed. The position of the error then counts from `feed.first`. */
static json_t *load(struct reader *reader, struct feed feed, json_error_t *error)
{
    feed.zeros = token_bound(feed.first) + token_bound(feed.second);
    size_t added = (size_t)(feed.primer.end - feed.primer.next) + feed.zeros + 1;
    errno = 0;
    json_t *value = json_load_callback(feed_jansson, &feed, 0, error);

    /* Jansson calls a failed allocation a syntax error, or nothing at all. */
    if (!value && (feed.is_out_of_memory || errno == ENOMEM || !*error->text))
        arena_out_of_memory(reader->arena);
    error->position = (int)((unsigned)error->position - (unsigned)added);
    return value;
}

static const char *skip_space(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n'))
        at++;
    return at;
}

/* Loads the document but for the text between two places. */
static json_t *load_without(struct reader *reader, const char *from, const char *to,
                            json_error_t *error)
{
    const char *first = skip_space(reader->brace + 1, reader->end);
    char separator = first < reader->end && *first == '}' ? ' ' : ',';
    return load(reader,
                (struct feed){.primer = stretch_of(OBJECT_PRIMER),
                              .separator = separator,
                              .first = {reader->brace + 1, from},
                              .second = {to, reader->end}},
                error);
}

/* In malformed text the cuts may be anywhere, so this is also how the first fault is found. */
static void load_whole(struct reader *reader)
{
    json_error_t error;
    json_decref(reader->document);
    reader->document = NULL;
    reader->cuts.count = 0;
    reader->document = load_without(reader, reader->end, reader->end, &error);
    if (reader->document)
        return;
    reader->fault_place = reader->brace + error.position;
    if (json_error_code(&error) == json_error_stack_overflow)
        reader_refuse_depth(reader, NULL);
    if (json_error_code(&error) == json_error_null_character)
        reader_refuse(reader, NULL, "PTX cannot hold the character \\u0000");
    if (json_error_code(&error) == json_error_end_of_input_expected)
        reader->note = "a document holds one module; give several one at a time";
    reader_refuse(reader, NULL, "malformed JSON: %s", error.text);
}

void load_document(struct reader *reader, const char *text, size_t length)
{
    json_error_t error;
    bool has_bom = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    reader->end = text + length;
    reader->brace = skip_space(has_bom ? text + 3 : text, reader->end);
    if (reader->brace == reader->end || *reader->brace != '{') {
        reader->fault_place = reader->brace;
        reader_refuse(reader, NULL, "expected a JSON object, such as 'ptxfe --json' writes");
    }
    split_directives(reader, reader->brace, reader->end);
    const char **cuts = reader->cuts.items;
    if (reader->cuts.count)
        reader->document = load_without(reader, cuts[0] + 1, cuts[reader->cuts.count - 1], &error);
    if (!reader->document)
        load_whole(reader);
}

json_t *load_batch(struct reader *reader, size_t number)
{
    json_error_t error;
    json_decref(reader->batch);
    reader->batch = NULL;
    if (number + 1 >= reader->cuts.count)
        return NULL;
    const char **cut = &reader->cuts.items[number];
    reader->batch = load(reader,
                         (struct feed){.primer = stretch_of(ARRAY_PRIMER),
                                       .separator = ',',
                                       .first = {cut[0] + 1, cut[1]},
                                       .second = stretch_of("]")},
                         &error);
    if (!reader->batch) {
        load_whole(reader);
        arena_out_of_memory(reader->arena); /* nothing else explains it, if the whole is sound */
    }
    json_array_remove(reader->batch, 0);
    return reader->batch;
}
