/* A document back to a module. json/reader.h gives the plan. */
#include "json/reader.h"

#include "unparse/ptx.h"

#include <ptxfe/json.h>
#include <ptxfe/module.h>

#include <locale.h>
#include <stdlib.h>

struct reading {
    struct reader reader;
    const char *text;
    size_t length;
    const ptxfe_parse_options *options;
    ptxfe_module *refusal;
};

static void finish(void *context)
{
    struct reader *reader = context;
    compare_with_draft(reader);
    path_label_diagnostics(reader->parsed, 0);
    diagnostics_truncate(&reader->parsed->syntax_diagnostics, 0);
    module_finish_parse(reader->parsed);
    reader->parsed->is_from_json = true;
}

static void read_module(void *context)
{
    struct reading *reading = context;
    struct reader *reader = &reading->reader;
    if (reading->length > PTXFE_MAX_INPUT)
        reader_refuse(reader, NULL, "the input is too large: the limit is %d bytes",
                      PTXFE_MAX_INPUT);
    reader->loader = (struct loader){.text = reading->text, .end = reading->text + reading->length};
    read_document(reader);
    char *ptx = ptx_file_text(&reader->draft->root, 0);
    if (ptx && *ptx)
        ptxfe_parse(ptx, strlen(ptx), reading->options, &reader->parsed);
    else if (ptx) /* the parser would take no text for a step that had failed */
        reader->parsed = module_new(reader->draft->source.name);
    free(ptx);
    if (!reader->parsed)
        arena_out_of_memory(reader->arena);
    reader->parsed->allows_unknown = reader->draft->allows_unknown;
}

/* Jansson 2.14 aborts on a number such as 1.5 where the decimal point has more than one byte. */
static bool read_in_c_locale(struct reading *reading)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    locale_t callers = uselocale(plain);
    bool is_read = arena_try(reading->reader.arena, NULL, read_module, reading);
    uselocale(callers);
    freelocale(plain);
    return is_read;
}

static void describe_fault(void *context)
{
    const struct reading *reading = context;
    ptxfe_module *module = reading->refusal;
    ptxfe_span span = NO_SPAN;
    const struct reader *reader = &reading->reader;
    const char *place = reader->fault_place ? reader->fault_place : reader->place;
    if (place) {
        span.start = span.end = (uint32_t)(place - reading->text);
        module->source =
            source_copy(&module->arena, module->source.name, reading->text, reading->length);
    }
    report_error(&module->diagnostics, CODE_INVALID_JSON, span, "%s", reader->fault);
    if (reader->note)
        report_note(&module->diagnostics, span, "%s", reader->note);
    module->is_not_ptx = true;
    module_finish_parse(module);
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
    if (read_in_c_locale(&reading) &&
        arena_try(reader->arena, &reader->parsed->arena, finish, reader)) {
        *module = reader->parsed;
    } else {
        ptxfe_module_free(reader->parsed);
        status = reader->fault ? refuse(&reading, module) : PTXFE_OUT_OF_MEMORY;
    }
    json_decref(reader->loader.key);
    json_decref(reader->loader.statement);
    json_decref(reader->loader.directive);
    json_decref(reader->loader.document);
    ptxfe_module_free(reader->draft);
    return status;
}
