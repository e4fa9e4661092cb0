/* Reads files, and hands their text to the grammar. */
#include "grammar/parse.h"

#include <ptxfe/module.h>
#include <ptxfe/parse.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct ptxfe_input {
    struct arena arena; /* holds the text, until the module takes it over */
    struct source source;
    bool is_parsed;
};

struct reading {
    ptxfe_input *input;
    FILE *stream;
    const char *text;
    size_t length;
};

static void read_stream(void *context)
{
    const struct reading *reading = context;
    struct source *source = &reading->input->source;
    struct stat facts;
    size_t capacity = 64 << 10;
    if (fstat(fileno(reading->stream), &facts) == 0 && S_ISREG(facts.st_mode))
        capacity = (size_t)facts.st_size + 1;
    size_t length = 0;
    for (;; capacity *= 2) {
        if (capacity > PTXFE_MAX_INPUT)
            capacity = PTXFE_MAX_INPUT + 1U;
        source->text = arena_resize(&reading->input->arena, source->text, capacity + SOURCE_PADDING);
        length += fread(source->text + length, 1, capacity - length, reading->stream);
        if (length < capacity || length > PTXFE_MAX_INPUT)
            break;
    }
    memset(source->text + length, 0, SOURCE_PADDING);
    source->length = (uint32_t)length;
}

static void copy_text(void *context)
{
    const struct reading *reading = context;
    reading->input->source = source_copy(&reading->input->arena, "", reading->text, reading->length);
}

static ptxfe_status new_input(struct reading reading, ptxfe_input **input)
{
    *input = NULL;
    reading.input = calloc(1, sizeof *reading.input);
    if (!reading.input)
        return PTXFE_OUT_OF_MEMORY;
    ptxfe_status status = PTXFE_OUT_OF_MEMORY;
    if (arena_try(&reading.input->arena, NULL, reading.stream ? read_stream : copy_text, &reading))
        status = reading.stream && ferror(reading.stream) ? PTXFE_IO_ERROR : PTXFE_OK;
    int cause = errno;
    if (status == PTXFE_OK)
        *input = reading.input;
    else
        ptxfe_input_free(reading.input);
    errno = cause;
    return status;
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

bool ptxfe_input_has_next(const ptxfe_input *input)
{
    return !input->is_parsed;
}

void ptxfe_input_free(ptxfe_input *input)
{
    if (input)
        arena_free(&input->arena);
    free(input);
}

static void parse_module(void *context)
{
    ptxfe_module *module = context;
    if (module->source.length > PTXFE_MAX_INPUT) {
        report_error(&module->diagnostics, NO_SPAN, "the input is too large: the limit is %d bytes",
                     PTXFE_MAX_INPUT);
        return;
    }
    module->root.start = 0;
    module->statements.end = module->source.length;
    grammar_parse(module, &module->source, &module->statements);
}

ptxfe_status ptxfe_input_next(ptxfe_input *input, const ptxfe_parse_options *options,
                              ptxfe_module **module)
{
    *module = NULL;
    if (input->is_parsed)
        return PTXFE_BAD_ARGUMENT;
    input->is_parsed = true;
    ptxfe_module *parsed = module_new(options && options->name ? options->name : "<input>");
    if (!parsed)
        return PTXFE_OUT_OF_MEMORY;
    parsed->allows_unknown = options && options->allow_unknown;
    parsed->source.text = input->source.text;
    parsed->source.length = input->source.length;
    arena_adopt(&parsed->arena, &input->arena);
    if (!arena_try(&parsed->arena, NULL, parse_module, parsed)) {
        ptxfe_module_free(parsed);
        return PTXFE_OUT_OF_MEMORY;
    }
    parsed->parse_diagnostic_count = parsed->diagnostics.list.count;
    *module = parsed;
    return parsed->diagnostics.error_count ? PTXFE_INVALID : PTXFE_OK;
}

static ptxfe_status parse_whole(struct reading reading, const ptxfe_parse_options *options,
                                ptxfe_module **module)
{
    ptxfe_input *input = NULL;
    *module = NULL;
    ptxfe_status status = new_input(reading, &input);
    if (status == PTXFE_OK)
        status = ptxfe_input_next(input, options, module);
    ptxfe_input_free(input);
    return status;
}

ptxfe_status ptxfe_parse(const char *text, size_t length, const ptxfe_parse_options *options,
                         ptxfe_module **module)
{
    if (length > PTXFE_MAX_INPUT)
        length = PTXFE_MAX_INPUT + 1U;
    return parse_whole((struct reading){.text = text, .length = length}, options, module);
}

ptxfe_status ptxfe_parse_file(const char *path, const ptxfe_parse_options *options,
                              ptxfe_module **module)
{
    *module = NULL;
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return errno == ENOMEM ? PTXFE_OUT_OF_MEMORY : PTXFE_IO_ERROR;
    ptxfe_parse_options named = options ? *options : (ptxfe_parse_options){0};
    if (!named.name)
        named.name = path;
    ptxfe_status status = parse_whole((struct reading){.stream = stream}, &named, module);
    int cause = errno;
    fclose(stream);
    errno = cause;
    return status;
}
