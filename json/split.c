/* Finds where the "directives" of a document can be cut into batches. It decodes and checks
 * nothing: Jansson loads each piece, and the pieces are well formed only if the whole is. */
#include "json/reader.h"

enum { BATCH_SIZE = 32 << 10 };

/* The quote that closes a string, or else the last byte. */
static const char *end_of_string(const char *opener, const char *end)
{
    for (const char *at = opener + 1; at < end - 1; at += *at == '\\' ? 2 : 1)
        if (*at == '"')
            return at;
    return end - 1;
}

/* Records the opening bracket, some of the commas, and the closing bracket. */
static bool cut_array(struct reader *reader, const char *bracket, const char *end)
{
    size_t depth = 0;
    const char *last_cut = bracket;
    VECTOR_PUSH(reader->arena, &reader->cuts, bracket);
    for (const char *at = bracket; at < end; at++) {
        if (*at == '"')
            at = end_of_string(at, end);
        else if (*at == '[' || *at == '{')
            depth++;
        else if (*at == ']' || *at == '}')
            depth--;
        if (depth == 0 || (depth == 1 && *at == ',' && at - last_cut >= BATCH_SIZE)) {
            last_cut = at;
            VECTOR_PUSH(reader->arena, &reader->cuts, at);
        }
        if (depth == 0)
            return reader->cuts.count > 2;
    }
    return false;
}

void split_directives(struct reader *reader, const char *brace, const char *end)
{
    static const char key[] = "\"directives\"";
    const char *string = brace; /* the latest */
    bool is_after_key = false;
    for (const char *at = brace + 1; at < end && *at != '{' && *at != '}'; at++) {
        if (*at == '"') {
            string = at;
            at = end_of_string(string, end);
        } else if (*at == ':') {
            is_after_key = at - string >= (int)strlen(key) && !memcmp(string, key, strlen(key));
        } else if (*at == '[' && is_after_key) {
            if (!cut_array(reader, at, end))
                reader->cuts.count = 0;
            return;
        }
    }
}
