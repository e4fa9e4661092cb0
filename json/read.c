/* A document back to a module. json/reader.h gives the plan. */
#include "json/reader.h"

#include "unparse/ptx.h"

#include <ptxfe/json.h>
#include <ptxfe/module.h>

#include <stdlib.h>

struct reading {
    struct reader reader;
    const char *text;
    size_t length;
    const ptxfe_parse_options *options;
    ptxfe_module *refusal;
};

void reader_refuse(struct reader *reader, const struct step *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(reader->arena, format, arguments);
    va_end(arguments);
    reader->fault = path_message(reader->arena, path, message);
    longjmp(*reader->arena->escape, 1);
}

void reader_refuse_depth(struct reader *reader, const struct step *path)
{
    reader_refuse(reader, path,
                  "nesting is too deep: the limit is %d levels of blocks, brackets or operators",
                  AST_MAX_DEPTH);
}

static void finish(void *context)
{
    struct reader *reader = context;
    compare_with_draft(reader);
    path_label_diagnostics(reader->parsed, 0);
    reader->parsed->label_diagnostics = path_label_diagnostics;
}

static void read_module(void *context)
{
    struct reading *reading = context;
    struct reader *reader = &reading->reader;
    if (reading->length > PTXFE_MAX_INPUT)
        reader_refuse(reader, NULL, "the input is too large: the limit is %d bytes",
                      PTXFE_MAX_INPUT);
    load_document(reader, reading->text, reading->length);
    read_draft(reader);
    char *ptx = ptx_file_text(&reader->draft->root, 0);
    if (ptx)
        ptxfe_parse(ptx, strlen(ptx), reading->options, &reader->parsed);
    free(ptx);
    if (!reader->parsed)
        arena_out_of_memory(reader->arena);
}

static void describe_fault(void *context)
{
    const struct reading *reading = context;
    ptxfe_module *module = reading->refusal;
    ptxfe_span span = NO_SPAN;
    if (reading->reader.fault_place) {
        span.start = span.end = (uint32_t)(reading->reader.fault_place - reading->text);
        module->source =
            source_copy(&module->arena, module->source.name, reading->text, reading->length);
    }
    report_error(&module->diagnostics, span, "%s", reading->reader.fault);
    if (reading->reader.note)
        report_note(&module->diagnostics, span, "%s", reading->reader.note);
    module->is_foreign = true;
    module->parse_diagnostic_count = module->diagnostics.list.count;
}

/* Gives an empty module that says why the document is refused. */
static ptxfe_status refuse(struct reading *reading, ptxfe_module **module)
{
    reading->refusal = module_new(reading->reader.draft->source.name);
    if (!reading->refusal || !arena_try(&reading->refusal->arena, NULL, describe_fault, reading)) {
        ptxfe_module_free(reading->refusal);
        return PTXFE_OUT_OF_MEMORY;
    }
    *module = reading->refusal;
    return PTXFE_INVALID;
}

ptxfe_status ptxfe_read_json(const char *text, size_t length, const ptxfe_parse_options *options,
                             ptxfe_module **module)
{
    *module = NULL;
    struct reading reading = {.text = length ? text : "", .length = length, .options = options};
    struct reader *reader = &reading.reader;
    reader->draft = module_new(options && options->name ? options->name : "<input>");
    if (!reader->draft)
        return PTXFE_OUT_OF_MEMORY;
    reader->draft->allows_unknown = options && options->allow_unknown;
    reader->arena = &reader->draft->arena;

    ptxfe_status status = PTXFE_OK;
    if (arena_try(reader->arena, NULL, read_module, &reading) &&
        arena_try(reader->arena, &reader->parsed->arena, finish, reader)) {
        *module = reader->parsed;
    } else {
        ptxfe_module_free(reader->parsed);
        status = reader->fault ? refuse(&reading, module) : PTXFE_OUT_OF_MEMORY;
    }
    json_decref(reader->batch);
    json_decref(reader->document);
    ptxfe_module_free(reader->draft);
    return status;
}
