/* Reads a document into the draft, holding no more than one statement as Jansson's values. */
#include "json/reader.h"

#include "ast/build.h"

#include <ptxfe/json.h>

static void add_statement(struct reader *reader, json_t *value, struct statement_list *list,
                          const struct step *path)
{
    if (reader->skips_statements)
        return;
    read_statement(reader, value, list, path);
    *pointer_map_at(reader->arena, &reader->offsets, list->head.previous) =
        (uint32_t)(reader->place - reader->loader.text);
}

static void read_body(struct reader *reader, const struct step *path)
{
    struct loader *loader = &reader->loader;
    reader->body = ast_block(reader->arena, reader->draft, 0);
    reader->blocks = 1;
    for (struct step step = {path, "body", 0}; load_has_item(reader, step.index); step.index++) {
        reader->place = load_next(reader);
        json_replace(&loader->statement, load_value(reader));
        add_statement(reader, loader->statement, reader->body.list, &step);
    }
    reader->blocks = 0;
    reader->body_array = json_object_get(loader->directive, "body");
}

static void read_directive(struct reader *reader, const struct step *path)
{
    struct loader *loader = &reader->loader;
    const char *place = load_next(reader);
    bool is_object = load_is_at(reader, '{');
    json_replace(&loader->directive, is_object ? json_object() : load_value(reader));
    while (is_object && load_members(reader, loader->directive, "body"))
        read_body(reader, path);
    reader->place = place;
    add_statement(reader, loader->directive, &reader->draft->statements, path);
    reader->body_array = NULL;
}

static void check_version(struct reader *reader, const json_t *document)
{
    struct step step = {NULL, "format_version", NO_INDEX};
    const json_t *version = json_object_get(document, step.key);
    if (!version)
        reader_refuse(
            reader, NULL,
            "expected a document from 'ptxfe --json': an object with \"format_version\": %d",
            PTXFE_JSON_VERSION);
    if (json_integer_value(version) < 1)
        reader_refuse(reader, &step, "expected the integer %d", PTXFE_JSON_VERSION);
    if (json_integer_value(version) > PTXFE_JSON_VERSION)
        reader_refuse(reader, &step,
                      "version %" JSON_INTEGER_FORMAT
                      " is newer than this release reads, which is %d; use a newer ptxfe",
                      json_integer_value(version), PTXFE_JSON_VERSION);
}

static void read_all(void *context)
{
    struct reader *reader = context;
    struct loader *loader = &reader->loader;
    struct step step = {NULL, ast_field_names[PTXFE_FIELD_DIRECTIVES], 0};
    load_start(reader);
    json_replace(&loader->document, json_object());
    while (load_members(reader, loader->document, step.key))
        for (; load_has_item(reader, step.index); step.index++)
            read_directive(reader, &step);
    load_end(reader);
    reader->place = NULL;
    check_version(reader, loader->document);
    check_module(reader, loader->document);
}

void read_document(struct reader *reader)
{
    if (arena_try(reader->arena, NULL, read_all, reader))
        return;

    /* Malformed text or a newer version explains more than a wrong statement does, but may come
     * later in the text. */
    if (reader->fault && !reader->fault_place) {
        const char *fault = reader->fault;
        const char *note = reader->note;
        const char *place = reader->place;
        reader->fault = reader->note = NULL;
        reader->skips_statements = true;
        read_all(reader);
        reader->fault = fault;
        reader->note = note;
        reader->place = place;
    }
    arena_escape(reader->arena);
}
