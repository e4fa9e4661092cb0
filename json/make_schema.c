/* Prints the JSON Schema that follows from ast/kinds.h, a definition a line. It runs during the
 * build, and a cross-build has no Jansson for that machine, so it writes the text itself. */
#include "json/format.h"

#include <ptxfe/json.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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
#define REFERENCE(name) "{'$ref': '#/$defs/" name "'}"
#define STRING "{'type': 'string'}"

/* Writes JSON in which ' stands for ", and each % for the next argument, a plain word. */
static void emit(const char *json, ...)
{
    va_list words;
    va_start(words, json);
    for (; *json; json++) {
        if (*json == '%')
            fputs(va_arg(words, const char *), stdout);
        else
            putchar(*json == '\'' ? '"' : *json);
    }
    va_end(words);
}

/* `format` has a % for the name of each kind. */
static void emit_each(uint64_t kinds, const char *format)
{
    for (kinds &= ~ABSENT_KINDS; kinds; kinds &= kinds - 1) {
        emit(format, ast_schema[__builtin_ctzll(kinds)].name);
        emit(kinds & (kinds - 1) ? ", " : "");
    }
}

static void emit_kind_test(uint64_t kinds)
{
    emit("'properties': {'kind': {'enum': [");
    emit_each(kinds, "'%'");
    emit("]}}");
}

/* An object of one of these kinds. Halving them keeps a validator from trying each in turn. */
static void emit_dispatch(uint64_t kinds)
{
    uint64_t upper = kinds;
    for (int count = __builtin_popcountll(kinds) / 2; count > 0; count--)
        upper &= upper - 1;
    if (upper == kinds) {
        emit_each(kinds, REFERENCE("%"));
        return;
    }
    emit("{'if': {");
    emit_kind_test(kinds & ~upper);
    emit("}, 'then': ");
    emit_dispatch(kinds & ~upper);
    emit(", 'else': ");
    emit_dispatch(upper);
    emit("}");
}

static void emit_object(uint64_t kinds)
{
    if (kinds == AST_STATEMENT_KINDS) {
        emit(REFERENCE("statement"));
    } else if (__builtin_popcountll(kinds) <= 2) {
        emit_dispatch(kinds);
    } else {
        emit("{");
        emit_kind_test(kinds);
        emit(", '$ref': '#/$defs/part'}");
    }
}

static void emit_item(const struct field_schema *field)
{
    if (!bare_string_kinds(field)) {
        emit_object(field->kinds);
        return;
    }
    emit("{'if': " STRING ", 'then': {'anyOf': [");
    emit_each(bare_string_kinds(field), REFERENCE("%_text"));
    emit("]}, 'else': ");
    emit_object(field->kinds);
    emit("}");
}

static void emit_mnemonic(void)
{
    emit(", 'opcode': " REFERENCE("mnemonic_text") ", 'form': " STRING);
    emit(", 'modifiers': {'type': 'array', 'items': {'anyOf': [{'type': 'object', 'properties': ");
    emit("{'slot': " STRING ", 'value': " REFERENCE("mnemonic_text") "}, 'required': ['value'], ");
    emit("'additionalProperties': false}, " REFERENCE("mnemonic_text") "]}}");
}

static void emit_field(ptxfe_kind kind, const struct field_schema *field)
{
    if (field->field == PTXFE_FIELD_MNEMONIC) {
        emit_mnemonic();
        return;
    }
    emit(", '%': ", ast_field_names[field->field]);
    if (field->field == PTXFE_FIELD_SOURCE) { /* it has no quotes around it, so it may hold some */
        emit(STRING);
    } else if (is_bare_array(field) || field->arity == ARITY_LIST) {
        emit("{'type': 'array', 'items': ");
        emit_item(is_bare_array(field) ? ast_schema[__builtin_ctzll(field->kinds)].fields : field);
        emit(needs_items(kind, field) ? ", 'minItems': 1}" : "}");
    } else {
        emit_item(field);
    }
}

static void emit_words(ptxfe_kind kind)
{
    const char *separator = "";
    emit(", '%': {'enum': [", ast_schema[kind].word_key);
    for (enum word word = WORD_NONE + 1; word < WORD_COUNT; word++) {
        if (!takes_word(kind, word))
            continue;
        emit("%'%'", separator, word_name(word));
        separator = ", ";
    }
    emit("]}");
}

static void emit_keys_outside_schema(ptxfe_kind kind)
{
    if (kind == PTXFE_NODE_MODULE)
        printf(", \"format_version\": {\"const\": %d}", PTXFE_JSON_VERSION);
    if (kind == PTXFE_NODE_QUALIFIER)
        emit(", 'slot': " STRING);
    if (AST_OPERAND_ROLE_KINDS >> kind & 1)
        emit(", 'operand': " STRING);
    if (AST_COMMENT_KINDS >> kind & 1)
        emit(", 'place': " REFERENCE("count"));
    if (AST_STATEMENT_KINDS >> kind & 1)
        emit(", 'lines': {'type': 'array', 'items': " REFERENCE("count") "}");
    if (BRACED_KINDS >> kind & 1)
        emit(", 'closing_line': " REFERENCE("count"));
    for (size_t i = 0; i < COUNT_OF(layout_keys); i++)
        if (layout_keys[i].kinds >> kind & 1)
            emit(", '%': {'type': 'boolean'}", layout_keys[i].key);
    emit(", 'span': " REFERENCE("span"));
}

static void emit_required_keys(ptxfe_kind kind)
{
    const struct kind_schema *own = &ast_schema[kind];
    emit("'required': ['kind'");
    if (*own->word_key && kind != PTXFE_NODE_ADDRESS)
        emit(", '%'", own->word_key);
    if (AST_LEAF_KINDS >> kind & 1)
        emit(", 'text'");
    for (const struct field_schema *field = own->fields; field->field; field++)
        if (field->arity == ARITY_ONE || needs_items(kind, field))
            emit(", '%'",
                 field->field == PTXFE_FIELD_MNEMONIC ? "opcode" : ast_field_names[field->field]);
    emit(kind == PTXFE_NODE_MODULE ? ", 'format_version']" : "]");
}

static void define_kind(ptxfe_kind kind)
{
    const struct kind_schema *own = &ast_schema[kind];
    emit("  '%': {'type': 'object', 'properties': {'kind': {'const': '%'}", own->name, own->name);
    if (*own->word_key)
        emit_words(kind);
    if (AST_LEAF_KINDS >> kind & 1)
        emit(", 'text': " REFERENCE("%_text"), own->name);
    for (const struct field_schema *field = own->fields; field->field; field++)
        emit_field(kind, field);
    emit_keys_outside_schema(kind);
    emit("}, ");
    emit_required_keys(kind);
    emit(", 'additionalProperties': false},\n");
}

static void define_text(ptxfe_kind kind)
{
    emit("  '%_text': {'type': 'string', 'pattern': '", ast_schema[kind].name);
    for (const char *at = patterns[kind]; *at; at++)
        printf(*at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    emit("'},\n");
}

int main(void)
{
    const uint64_t parts = AST_PART_KINDS | AST_OPERAND_ROLE_KINDS;
    emit("{'$schema': 'https://json-schema.org/draft/2020-12/schema', ");
    emit("'title': 'A PTX module as ptxfe writes and reads it', ");
    emit("'$ref': '#/$defs/module', '$defs': {\n");
    for (ptxfe_kind kind = PTXFE_NODE_MODULE; (int)kind < KIND_COUNT; kind++) {
        if (!(ABSENT_KINDS >> kind & 1))
            define_kind(kind);
        if (AST_LEAF_KINDS >> kind & 1)
            define_text(kind);
    }
    emit("  'statement': ");
    emit_dispatch(AST_STATEMENT_KINDS & ~ABSENT_KINDS);
    emit(",\n  'part': ");
    emit_dispatch(parts & ~ABSENT_KINDS);
    emit(",\n  'count': {'type': 'integer', 'minimum': 0},\n");
    emit("  'span': {'type': 'array', 'items': " REFERENCE("count") ", ");
    emit("'minItems': 2, 'maxItems': 2}\n}}\n");
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
