/* Text to Jansson's values. Those take 15 times the room of the text, so the document and its
 * directives are loaded a member at a time, and their long lists an item at a time. Only the
 * punctuation between those values is read here. */
#include "json/reader.h"

#include "input/foreign.h"

static void skip_space(struct loader *loader)
{
    while (loader->next < loader->end && (*loader->next == ' ' || *loader->next == '\t' ||
                                          *loader->next == '\r' || *loader->next == '\n'))
        loader->next++;
}

const char *load_next(struct reader *reader)
{
    skip_space(&reader->loader);
    return reader->loader.next;
}

bool load_is_at(struct reader *reader, char punctuation)
{
    struct loader *loader = &reader->loader;
    skip_space(loader);
    return loader->next < loader->end && *loader->next == punctuation;
}

static bool take(struct reader *reader, char punctuation)
{
    bool is_there = load_is_at(reader, punctuation);
    reader->loader.next += is_there;
    return is_there;
}

static _Noreturn void refuse_text(struct reader *reader, const char *place, const char *reason)
{
    reader->fault_place = place;
    reader_refuse(reader, NULL, "malformed JSON: %s", reason);
}

void load_start(struct reader *reader)
{
    struct loader *loader = &reader->loader;
    size_t length = (size_t)(loader->end - loader->text);
    const char *encoding = describe_foreign_encoding(loader->text, length);
    if (encoding)
        reader_refuse(reader, NULL, "%s", encoding);
    bool has_bom = length >= 3 && memcmp(loader->text, "\xEF\xBB\xBF", 3) == 0;
    loader->next = loader->text + (has_bom ? 3 : 0);
    if (load_is_at(reader, '{'))
        return;
    reader->fault_place = loader->next;
    reader_refuse(reader, NULL, "expected a JSON object, such as 'ptxfe --json' writes");
}

void load_end(struct reader *reader)
{
    skip_space(&reader->loader);
    if (reader->loader.next == reader->loader.end)
        return;
    reader->note = "a document holds one module; give several one at a time";
    refuse_text(reader, reader->loader.next, "end of file expected");
}

json_t *load_value(struct reader *reader)
{
    struct loader *loader = &reader->loader;
    json_error_t error;
    json_t *value =
        json_loadb(loader->next, (size_t)(loader->end - loader->next),
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    loader->next += error.position;
    if (value)
        return value;
    if (!*error.text || json_error_code(&error) == json_error_out_of_memory)
        arena_out_of_memory(reader->arena);
    reader->fault_place = loader->next - 1; /* the last byte that it read */
    if (json_error_code(&error) == json_error_stack_overflow)
        reader_refuse_depth(reader, NULL);
    if (json_error_code(&error) == json_error_null_character)
        reader_refuse(reader, NULL, "PTX cannot hold the character \\u0000");
    refuse_text(reader, reader->fault_place, error.text);
}

static bool has_more(struct reader *reader, char closer, bool is_first)
{
    if (take(reader, closer))
        return false;
    if (!is_first && !take(reader, ','))
        refuse_text(reader, reader->loader.next,
                    closer == '}' ? "',' or '}' expected" : "',' or ']' expected");
    return true;
}

bool load_has_item(struct reader *reader, size_t index)
{
    return has_more(reader, ']', index == 0);
}

/* It lasts until the next call. */
static const char *load_key(struct reader *reader, const json_t *object)
{
    struct loader *loader = &reader->loader;
    if (!load_is_at(reader, '"'))
        refuse_text(reader, loader->next, "string expected");
    json_replace(&loader->key, load_value(reader));
    const char *key = json_string_value(loader->key);
    if (json_object_get(object, key))
        refuse_text(reader, loader->next - 1,
                    arena_format(reader->arena, "duplicate object key near '\"%.80s\"'", key));
    if (!take(reader, ':'))
        refuse_text(reader, loader->next, "':' expected");
    return key;
}

bool load_members(struct reader *reader, json_t *object, const char *list_key)
{
    if (!object)
        arena_out_of_memory(reader->arena);
    if (!json_object_size(object))
        take(reader, '{');
    while (has_more(reader, '}', !json_object_size(object))) {
        const char *key = load_key(reader, object);
        bool is_list = strcmp(key, list_key) == 0 && take(reader, '[');
        if (json_object_set_new_nocheck(object, key, is_list ? json_array() : load_value(reader)))
            arena_out_of_memory(reader->arena);
        if (is_list)
            return true;
    }
    return false;
}
