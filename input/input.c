/* Reads bytes, and tells what kind of file they are. */
#include "input/input.h"

#include "input/foreign.h"
#include "input/listing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct reading {
    ptxfe_input *input;
    FILE *stream; /* or else: */
    const char *text;
    size_t length;
};

/* Stands for a text that is too long to be worth reading. */
static void mark_too_large(ptxfe_input *input)
{
    input->source = source_copy(&input->arena, "", "", 0);
    input->refusal = "the input is too large: the limit is 2,000,000,000 bytes";
}

static void read_stream(ptxfe_input *input, FILE *stream)
{
    struct stat facts;
    size_t capacity = 64 << 10;
    if (fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode))
        capacity = facts.st_size > PTXFE_MAX_INPUT ? 0 : (size_t)facts.st_size + 1;
    char *text = NULL;
    size_t length = 0;
    while (length < capacity) {
        text = arena_resize(&input->arena, text, capacity + SOURCE_PADDING);
        if (!length)
            arena_will_fill(text, capacity);
        length += fread(text + length, 1, capacity - length, stream);
        if (length < capacity) {
            memset(text + length, 0, SOURCE_PADDING);
            input->source = source_of("", text, length);
            return;
        }
        capacity = capacity > PTXFE_MAX_INPUT / 2 ? PTXFE_MAX_INPUT + 1U : 2 * capacity;
    }
    arena_release(text);
    mark_too_large(input);
}

static void classify(ptxfe_input *input)
{
    input->has_next = true;
    if (!input->refusal)
        input->refusal = describe_foreign_format(&input->source);
    if (!input->refusal && is_listing(&input->source)) {
        input->kind = PTXFE_INPUT_LISTING;
        input->cursor = source_cursor_at_start(&input->source);
        input->next_listed = next_listed_module(&input->source, &input->listing);
        if (input->next_listed.start == PTXFE_NO_OFFSET)
            input->refusal = "this cuobjdump listing has no PTX; build the program with a "
                             "'-gencode' whose code is compute_NN";
    }
    if (input->refusal) {
        input->kind = PTXFE_INPUT_FOREIGN;
    } else if (is_json_tree(&input->source)) {
        input->kind = PTXFE_INPUT_JSON;
        input->refusal = "this is a tree in JSON, not PTX; read it with ptxfe_read_json";
    }
}

static void fill(void *context)
{
    const struct reading *reading = context;
    ptxfe_input *input = reading->input;
    if (reading->stream)
        read_stream(input, reading->stream);
    else if (reading->length > PTXFE_MAX_INPUT)
        mark_too_large(input);
    else
        input->source = source_copy(&input->arena, "", reading->text, reading->length);
    classify(input);
}

static ptxfe_status new_input(struct reading reading, ptxfe_input **input)
{
    *input = NULL;
    reading.input = calloc(1, sizeof *reading.input);
    ptxfe_status status = PTXFE_OUT_OF_MEMORY;
    if (reading.input && arena_try(&reading.input->arena, NULL, fill, &reading))
        status = reading.stream && ferror(reading.stream) ? PTXFE_IO_ERROR : PTXFE_OK;
    int cause = errno;
    if (status == PTXFE_OK)
        *input = reading.input;
    else
        ptxfe_input_free(reading.input);
    errno = cause;
    return status;
}

ptxfe_status ptxfe_input_new(const char *text, size_t length, ptxfe_input **input)
{
    return new_input((struct reading){.text = text, .length = length}, input);
}

ptxfe_status ptxfe_input_read(FILE *stream, ptxfe_input **input)
{
    return new_input((struct reading){.stream = stream}, input);
}

const char *ptxfe_input_text(const ptxfe_input *input, size_t *length)
{
    *length = input->source.length;
    return input->source.text;
}

ptxfe_input_kind ptxfe_input_kind_of(const ptxfe_input *input)
{
    return input->kind;
}

bool ptxfe_input_has_next(const ptxfe_input *input)
{
    return input->has_next;
}

void ptxfe_input_free(ptxfe_input *input)
{
    if (input)
        arena_free(&input->arena);
    free(input);
}
