/* Works out the JSON Schema that follows from ast/schema.c, and holds json/ptxfe.schema.json to it.
 * With --print it prints that schema instead, for `make refresh-schema`. */
#include "json/format.h"

#include <ptxfe/json.h>

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLLOW "[A-Za-z0-9_$]"

/* What each kind of leaf may spell. */
static const char *const patterns[KIND_COUNT] = {
    [PTXFE_NODE_COMMENT] = "^(//[^\\n]*|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/)$",
    [PTXFE_NODE_LINE_MARKER] = "^#[ \\t]*(line)?[ \\t]*[0-9]+[ \\t]+\"[^\"\\n]*\"[ \\t\\r0-9]*$",
    [PTXFE_NODE_MNEMONIC] = "^[A-Za-z0-9_$%][A-Za-z0-9_$.:\\[\\]]*$",
    [PTXFE_NODE_NAME] = "^([A-Za-z]" FOLLOW "*|[_$%]" FOLLOW "+)$",
    [PTXFE_NODE_IDENTIFIER] = "^[.@]?%?[A-Za-z0-9_$:]+$",
    [PTXFE_NODE_SINK] = "^_$",
    [PTXFE_NODE_INTEGER] = "^(0[0-7]*|[1-9][0-9]*|0[xX][0-9a-fA-F]+|0[bB][01]+)U?$",
    [PTXFE_NODE_FLOAT] = "^(([0-9]+\\.[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+|"
                         "0[fF][0-9a-fA-F]{8}|0[dD][0-9a-fA-F]{16})$",
    [PTXFE_NODE_STRING] = "^[^\"]*$",
    [PTXFE_NODE_WARP_SIZE] = "^WARP_SZ$",
};

#define ABSENT_KINDS (KIND_BIT(NONE) | KIND_BIT(ERROR) | KIND_BIT(MNEMONIC) | KIND_BIT(PARAMETERS))
#define FOR_KINDS(kind, kinds)                                                                     \
    for (ptxfe_kind kind = 0; (int)(kind) < KIND_COUNT; (kind)++)                                  \
        if ((kinds) >> (kind)&1)

static json_t *reference(const char *name, const char *suffix)
{
    return json_pack("{s:s++}", "$ref", "#/$defs/", name, suffix);
}

static json_t *of_type(const char *type)
{
    return json_pack("{s:s}", "type", type);
}

static json_t *array_of(json_t *item)
{
    return json_pack("{s:s, s:o}", "type", "array", "items", item);
}

static json_t *names_of(uint64_t kinds)
{
    json_t *names = json_array();
    FOR_KINDS(kind, kinds & ~ABSENT_KINDS)
    json_array_append_new(names, json_string(ast_schema[kind].name));
    return names;
}

static json_t *has_kind(uint64_t kinds)
{
    return json_pack("{s:{s:{s:o}}}", "properties", "kind", "enum", names_of(kinds));
}

/* An object of one of these kinds. Halving them keeps a validator from trying each in turn. */
static json_t *dispatch(uint64_t kinds)
{
    uint64_t upper = kinds;
    for (int count = __builtin_popcountll(kinds) / 2; count > 0; count--)
        upper &= upper - 1;
    if (upper == kinds)
        return reference(ast_schema[__builtin_ctzll(kinds)].name, "");
    return json_pack("{s:o, s:o, s:o}", "if", has_kind(kinds & ~upper), "then",
                     dispatch(kinds & ~upper), "else", dispatch(upper));
}

static json_t *object_of(uint64_t kinds)
{
    if (kinds == AST_STATEMENT_KINDS)
        return reference("statement", "");
    if (__builtin_popcountll(kinds) <= 2)
        return dispatch(kinds);
    json_t *schema = has_kind(kinds);
    json_object_set_new(schema, "$ref", json_string("#/$defs/part"));
    return schema;
}

static json_t *text_of(uint64_t kinds)
{
    json_t *choices = json_array();
    FOR_KINDS(kind, kinds)
    json_array_append_new(choices, reference(ast_schema[kind].name, "_text"));
    return json_pack("{s:o}", "anyOf", choices);
}

static json_t *item_of(const struct field_schema *field)
{
    if (!bare_string_kinds(field))
        return object_of(field->kinds);
    return json_pack("{s:o, s:o, s:o}", "if", of_type("string"), "then",
                     text_of(bare_string_kinds(field)), "else", object_of(field->kinds));
}

static json_t *value_of(ptxfe_kind kind, const struct field_schema *field)
{
    if (field->field == PTXFE_FIELD_SOURCE) /* it has no quotes around it, so it may hold some */
        return of_type("string");
    if (is_bare_array(field))
        return array_of(item_of(ast_schema[__builtin_ctzll(field->kinds)].fields));
    if (field->arity != ARITY_LIST)
        return item_of(field);
    json_t *array = array_of(item_of(field));
    if (needs_items(kind, field))
        json_object_set_new(array, "minItems", json_integer(1));
    return array;
}

static void add(json_t *schema, const char *key, json_t *value, bool is_required)
{
    json_object_set_new(json_object_get(schema, "properties"), key, value);
    if (is_required)
        json_array_append_new(json_object_get(schema, "required"), json_string(key));
}

static json_t *new_object(void)
{
    return json_pack("{s:s, s:{}, s:[], s:b}", "type", "object", "properties", "required",
                     "additionalProperties", false);
}

static json_t *words_of(ptxfe_kind kind)
{
    json_t *words = json_array();
    for (enum word word = WORD_NONE + 1; word < WORD_COUNT; word++)
        if (takes_word(kind, word))
            json_array_append_new(words, json_string(word_name(word)));
    return json_pack("{s:o}", "enum", words);
}

static void add_mnemonic(json_t *instruction)
{
    json_t *modifier = new_object();
    add(modifier, "slot", of_type("string"), false);
    add(modifier, "value", reference("mnemonic_text", ""), true);
    add(instruction, "opcode", reference("mnemonic_text", ""), true);
    add(instruction, "form", of_type("string"), false);
    add(instruction, "modifiers",
        array_of(json_pack("{s:[o, o]}", "anyOf", modifier, reference("mnemonic_text", ""))),
        false);
}

static void add_keys_outside_schema(json_t *schema, ptxfe_kind kind)
{
    if (kind == PTXFE_NODE_MODULE)
        add(schema, "format_version", json_pack("{s:i}", "const", PTXFE_JSON_VERSION), true);
    if (kind == PTXFE_NODE_QUALIFIER)
        add(schema, "slot", of_type("string"), false);
    if (kind >= PTXFE_NODE_NAME)
        add(schema, "operand", of_type("string"), false);
    if (AST_COMMENT_KINDS >> kind & 1)
        add(schema, "place", reference("count", ""), false);
    if (AST_STATEMENT_KINDS >> kind & 1)
        add(schema, "lines", array_of(reference("count", "")), false);
    if (BRACED_KINDS >> kind & 1)
        add(schema, "closing_line", reference("count", ""), false);
    for (size_t i = 0; i < COUNT_OF(layout_keys); i++)
        if (layout_keys[i].kinds >> kind & 1)
            add(schema, layout_keys[i].key, of_type("boolean"), false);
    add(schema, "span", reference("span", ""), false);
}

static json_t *schema_of(ptxfe_kind kind)
{
    const struct kind_schema *own = &ast_schema[kind];
    json_t *schema = new_object();
    add(schema, "kind", json_pack("{s:s}", "const", own->name), true);
    if (*own->word_key)
        add(schema, own->word_key, words_of(kind), kind != PTXFE_NODE_ADDRESS);
    if (AST_LEAF_KINDS >> kind & 1)
        add(schema, "text", reference(own->name, "_text"), true);
    for (const struct field_schema *field = own->fields; field->field; field++) {
        if (field->field == PTXFE_FIELD_MNEMONIC)
            add_mnemonic(schema);
        else
            add(schema, ast_field_names[field->field], value_of(kind, field),
                field->arity == ARITY_ONE || needs_items(kind, field));
    }
    add_keys_outside_schema(schema, kind);
    return schema;
}

static json_t *all_definitions(void)
{
    const uint64_t parts = 2 * KIND_BIT(CONDITIONAL) - KIND_BIT(MNEMONIC);
    json_t *all = json_object();
    FOR_KINDS(kind, ~ABSENT_KINDS)
    json_object_set_new(all, ast_schema[kind].name, schema_of(kind));
    FOR_KINDS(kind, AST_LEAF_KINDS)
    {
        char name[32];
        snprintf(name, sizeof name, "%.16s_text", ast_schema[kind].name);
        json_object_set_new(all, name,
                            json_pack("{s:s, s:s}", "type", "string", "pattern", patterns[kind]));
    }
    json_object_set_new(all, "statement", dispatch(AST_STATEMENT_KINDS & ~ABSENT_KINDS));
    json_object_set_new(all, "part", dispatch(parts & ~ABSENT_KINDS));
    json_object_set_new(all, "count", json_pack("{s:s, s:i}", "type", "integer", "minimum", 0));
    json_object_set_new(all, "span",
                        json_pack("{s:s, s:o, s:i, s:i}", "type", "array", "items",
                                  reference("count", ""), "minItems", 2, "maxItems", 2));
    return all;
}

static bool equals_the_file(const json_t *schema)
{
    char path[4096];
    const char *folder = getenv("srcdir");
    snprintf(path, sizeof path, "%s/json/ptxfe.schema.json", folder ? folder : ".");
    json_t *stored = json_load_file(path, 0, NULL);
    bool is_equal = json_equal(schema, stored);
    json_decref(stored);
    if (!is_equal)
        fprintf(stderr, "%s does not follow ast/schema.c; run 'make refresh-schema'\n", path);
    return is_equal;
}

/* A definition a line. */
static bool print_schema(json_t *schema)
{
    json_t *definitions = json_incref(json_object_get(schema, "$defs"));
    const char *separator = "";
    const char *name = NULL;
    json_t *definition = NULL;
    json_object_del(schema, "$defs");
    fputs("{", stdout);
    json_dumpf(schema, stdout, JSON_EMBED);
    fputs(", \"$defs\": {", stdout);
    json_object_foreach (definitions, name, definition) {
        printf("%s\n  \"%s\": ", separator, name);
        json_dumpf(definition, stdout, 0);
        separator = ",";
    }
    json_decref(definitions);
    return puts("\n}}") >= 0 && fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
    json_t *schema =
        json_pack("{s:s, s:s, s:s, s:o}", "$schema", "https://json-schema.org/draft/2020-12/schema",
                  "title", "A PTX module as ptxfe writes and reads it", "$ref", "#/$defs/module",
                  "$defs", all_definitions());
    bool is_fine = argc > 1 && strcmp(argv[1], "--print") == 0 ? print_schema(schema)
                                                               : equals_the_file(schema);
    json_decref(schema);
    return is_fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
