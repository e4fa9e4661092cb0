/* Reads bytes, and tells what kind of file they are and which modules they hold. */
#include "input/input.h"

#include "input/binary.h"
#include "input/foreign.h"
#include "input/listing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char too_large[] = "the input is too large: the limit is 2,000,000,000 bytes";

struct making {
    bool (*fill)(ptxfe_input *input, const void *context);
    const void *context;
    ptxfe_input *input;
    bool is_filled;
};

static void make(void *context)
{
    struct making *making = context;
    ptxfe_input *input = making->input;
    making->is_filled = making->fill(input, making->context);
    if (!making->is_filled)
        return;
    if (!input->source.text)
        input->source = source_copy(&input->text_arena, "", "", 0);
    if (input->refusal) {
        input->kind = input->kind == PTXFE_INPUT_JSON ? input->kind : PTXFE_INPUT_FOREIGN;
        input->entries.count = 0;
    } else if (!input->entries.count) {
        input->lone_entry.facts.first_line = input->source.first_line;
        input->entries = (entry_list){&input->lone_entry, 1, 1};
    }
}

ptxfe_status input_make(bool (*fill)(ptxfe_input *input, const void *context), const void *context,
                        ptxfe_input **input)
{
    *input = NULL;
    struct making making = {fill, context, calloc(1, sizeof *making.input), false};
    if (!making.input)
        return PTXFE_OUT_OF_MEMORY;
    making.input->storage.descriptor = -1;
    bool had_memory = arena_try(&making.input->arena, &making.input->text_arena, make, &making);
    if (had_memory && making.is_filled) {
        *input = making.input;
        return PTXFE_OK;
    }
    ptxfe_input_free(making.input);
    return had_memory ? PTXFE_IO_ERROR : PTXFE_OUT_OF_MEMORY;
}

void ptxfe_input_free(ptxfe_input *input)
{
    if (!input)
        return;
    int cause = errno;
    storage_close(&input->storage);
    arena_free(&input->arena);
    arena_free(&input->text_arena);
    free(input);
    errno = cause;
}

/* ---- Kinds ---- */

static void classify_text(ptxfe_input *input)
{
    input->refusal = describe_foreign_format(&input->source);
    if (input->refusal)
        return;
    if (is_listing(&input->source)) {
        input->kind = PTXFE_INPUT_LISTING;
        find_listed_modules(&input->arena, &input->source, &input->entries);
        if (!input->entries.count)
            input->refusal = "this cuobjdump listing has no PTX; build the program with a "
                             "'-gencode' whose code is compute_NN";
    } else if (is_json_tree(&input->source)) {
        input->kind = PTXFE_INPUT_JSON;
        input->refusal = "this is a tree in JSON, not PTX; read it with ptxfe_read_json";
    }
}

static bool classify_binary(ptxfe_input *input, const char *path)
{
    input->kind = PTXFE_INPUT_BINARY;
    return find_binary_modules(&input->arena, &input->storage, path, &input->entries,
                               &input->refusal);
}

/* ---- From memory ---- */

struct bytes {
    const char *start;
    size_t length;
};

static bool fill_from_memory(ptxfe_input *input, const void *context)
{
    const struct bytes *bytes = context;
    if (ptxfe_is_binary(bytes->start, bytes->length)) {
        input->storage.memory = arena_resize(&input->arena, NULL, bytes->length);
        input->storage.size = bytes->length;
        memcpy(input->storage.memory, bytes->start, bytes->length);
        return classify_binary(input, NULL);
    }
    if (bytes->length > PTXFE_MAX_INPUT) {
        input->refusal = too_large;
        return true;
    }
    input->source = source_copy(&input->text_arena, "", bytes->start, bytes->length);
    classify_text(input);
    return true;
}

ptxfe_status ptxfe_input_new(const char *text, size_t length, ptxfe_input **input)
{
    return input_make(fill_from_memory, &(struct bytes){text, length}, input);
}

/* ---- From a stream ---- */

/* Returns false if it is too large. */
static bool read_text(ptxfe_input *input, FILE *stream, struct bytes head)
{
    struct stat facts;
    size_t capacity = 64 << 10;
    if (fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode))
        capacity = facts.st_size > PTXFE_MAX_INPUT ? 0 : (size_t)facts.st_size + head.length + 1;
    char *text = NULL;
    size_t length = head.length;
    while (length < capacity) {
        bool is_first = !text;
        text = arena_resize(&input->text_arena, text, capacity + SOURCE_PADDING);
        if (is_first) {
            arena_will_fill(text, capacity);
            memcpy(text, head.start, head.length);
        }
        length += feof(stream) ? 0 : fread(text + length, 1, capacity - length, stream);
        if (length < capacity && length <= PTXFE_MAX_INPUT) {
            memset(text + length, 0, SOURCE_PADDING);
            input->source = source_of("", text, length);
            return true;
        }
        capacity = capacity > PTXFE_MAX_INPUT / 2 ? PTXFE_MAX_INPUT + 1U : 2 * capacity;
    }
    arena_release(text);
    return false;
}

struct open_file {
    FILE *stream;
    const char *path; /* or NULL */
};

static bool fill_from_stream(ptxfe_input *input, const void *context)
{
    const struct open_file *file = context;
    FILE *stream = file->stream;
    char head[PTXFE_MAGIC_SIZE];
    size_t length = fread(head, 1, sizeof head, stream);
    if (ptxfe_is_binary(head, length))
        return storage_open(&input->storage, stream, head, length) &&
               classify_binary(input, file->path);
    if (read_text(input, stream, (struct bytes){head, length}))
        classify_text(input);
    else
        input->refusal = too_large;
    return !ferror(stream);
}

ptxfe_status ptxfe_input_read(FILE *stream, ptxfe_input **input)
{
    return input_make(fill_from_stream, &(struct open_file){stream, NULL}, input);
}

ptxfe_status ptxfe_input_open(const char *path, ptxfe_input **input)
{
    *input = NULL;
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return errno == ENOMEM ? PTXFE_OUT_OF_MEMORY : PTXFE_IO_ERROR;
    ptxfe_status status = input_make(fill_from_stream, &(struct open_file){stream, path}, input);
    int cause = errno;
    fclose(stream);
    errno = cause;
    return status;
}

/* ---- What it holds ---- */

const char *ptxfe_input_text(const ptxfe_input *input, size_t *length)
{
    *length = input->source.length;
    return input->source.text;
}

ptxfe_input_kind ptxfe_input_kind_of(const ptxfe_input *input)
{
    return input->kind;
}

const char *ptxfe_input_error(const ptxfe_input *input)
{
    return input->refusal;
}

size_t ptxfe_input_count(const ptxfe_input *input)
{
    return input->entries.count;
}

const ptxfe_input_entry *ptxfe_input_entry_at(const ptxfe_input *input, size_t index)
{
    return index < input->entries.count ? &input->entries.items[index].facts : NULL;
}

bool ptxfe_input_has_next(const ptxfe_input *input)
{
    return input->next == 0 || input->next < input->entries.count;
}
