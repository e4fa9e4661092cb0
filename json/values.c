/* Reads the strings of a document: kinds, words, leaves and mnemonics. */
#include "isa/phrase.h"
#include "json/reader.h"

#include "ast/build.h"
#include "ast/form.h"
#include "lexer/scanner.h"
#include "support/suggest.h"

const char *type_of_value(const json_t *value)
{
    static const char names[][10] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return value ? names[json_typeof(value)] : "nothing";
}

const char *names_of_kinds(struct arena *arena, uint64_t kinds)
{
    if (kinds == AST_STATEMENT_KINDS)
        return "a statement";
    struct isa_choices names = {0};
    for (unsigned kind = 0; kinds; kind++, kinds >>= 1)
        if (kinds & 1)
            isa_add_choice(&names, arena_format(arena, "'%s'", ast_schema[kind].name));
    return isa_join_choices(arena, &names, "");
}

void expect_array(struct reader *reader, const json_t *value, const struct step *path)
{
    if (!json_is_array(value))
        reader_refuse(reader, path, "expected an array, found %s", type_of_value(value));
}

uint32_t read_count(struct reader *reader, const json_t *value, const struct step *path)
{
    json_int_t count = json_integer_value(value);
    if (!json_is_integer(value) || count < 0)
        reader_refuse(reader, path, "expected a whole number, 0 or more");
    return count < PTXFE_MAX_INPUT ? (uint32_t)count : PTXFE_MAX_INPUT;
}

static const char *read_string(struct reader *reader, const json_t *value, size_t *length,
                               const struct step *path)
{
    if (!json_is_string(value))
        reader_refuse(reader, path, "expected a string, found %s", type_of_value(value));
    return json_to_bytes(reader->arena, value, length);
}

static const char *advice_of(struct arena *arena, const struct suggestion *suggestion)
{
    return suggestion->best ? arena_format(arena, "; did you mean '%s'?", suggestion->best) : "";
}

ptxfe_kind read_kind(struct reader *reader, const json_t *object, uint64_t kinds,
                     const struct step *path)
{
    size_t length = 0;
    struct step step = {path, "kind", NO_INDEX};
    const char *name = read_string(reader, json_object_get(object, step.key), &length, &step);
    for (ptxfe_kind kind = PTXFE_NODE_MODULE; (int)kind < KIND_COUNT; kind++) {
        if (name[0] != ast_schema[kind].name[0] || strcmp(name, ast_schema[kind].name) != 0)
            continue;
        if (kind == PTXFE_NODE_ERROR)
            reader_refuse(reader, path, "this is text that did not parse; mend it or remove it");
        if (!(kinds >> kind & 1))
            reader_refuse(reader, path, "expected %s, found '%s'",
                          names_of_kinds(reader->arena, kinds), name);
        return kind;
    }
    struct suggestion suggestion = suggestion_for(name);
    for (unsigned kind = 0; kind < KIND_COUNT; kind++)
        if (kinds >> kind & 1)
            suggestion_offer(&suggestion, ast_schema[kind].name);
    reader_refuse(reader, &step, "unknown kind '%.80s'%s", name,
                  advice_of(reader->arena, &suggestion));
}

enum word read_word(struct reader *reader, const json_t *value, ptxfe_kind kind,
                    const struct step *path)
{
    size_t length = 0;
    struct step step = {path, ast_schema[kind].word_key, NO_INDEX};
    const char *name = read_string(reader, value, &length, &step);
    for (enum word word = WORD_NONE + 1; word < WORD_COUNT; word++)
        if (name[0] == *word_name(word) && !strcmp(name, word_name(word)) && takes_word(kind, word))
            return word;
    struct suggestion suggestion = suggestion_for(name);
    for (enum word word = WORD_NONE + 1; word < WORD_COUNT; word++)
        if (takes_word(kind, word))
            suggestion_offer(&suggestion, word_name(word));
    reader_refuse(reader, &step, "'%.80s' is not the %s of any '%s'%s", name, step.key,
                  ast_schema[kind].name, advice_of(reader->arena, &suggestion));
}

/* The one token that a text is, or else TOKEN_STRAY. */
static enum token token_of(struct reader *reader, struct atom *text)
{
    if (text->token)
        return text->token;
    struct source source = source_copy(reader->arena, "", text->text, text->length);
    source.line_end = '\n'; /* as in the printed module */
    struct scanner scanner = {.arena = reader->arena, .atoms = &reader->draft->atoms};
    struct lexeme lexeme = {0};
    scanner_open(&scanner, &source);
    enum token token = scanner_next(&lexeme, scanner.flex);
    bool is_whole = text->length && lexeme.start == 0 && lexeme.end == text->length;
    text->token = (uint8_t)(is_whole ? token : TOKEN_STRAY);
    return text->token;
}

static ptxfe_kind kind_of_token(enum token token)
{
    static const uint8_t kinds[TOKEN_COUNT] = {[TOKEN_NAME] = PTXFE_NODE_NAME,
                                               [TOKEN_SINK] = PTXFE_NODE_SINK,
                                               [TOKEN_INTEGER] = PTXFE_NODE_INTEGER,
                                               [TOKEN_FLOAT] = PTXFE_NODE_FLOAT,
                                               [TOKEN_WARP_SZ] = PTXFE_NODE_WARP_SIZE,
                                               [TOKEN_COMMENT] = PTXFE_NODE_COMMENT,
                                               [TOKEN_LINE_MARKER] = PTXFE_NODE_LINE_MARKER};
    return (ptxfe_kind)kinds[token];
}

/* What the scanner makes of an identifier or a modifier depends on what is before it. */
static bool is_one_word(const char *text)
{
    const char *letters = "abcdefghijklmnopqrstuvwxyz0123456789_.:ABCDEFGHIJKLMNOPQRSTUVWXYZ$%@[]";
    return *text && !text[strspn(text, letters)];
}

static const char *advice_on_leaf(const char *text, uint64_t kinds)
{
    if (kinds & KIND_BIT(COMMENT))
        return "; write one // line, or one /* */";
    if (*text == '-' || *text == '!')
        return "; an operator is a node of the kind 'unary'";
    if (kinds & KIND_BIT(NAME) && strchr(text, '.'))
        return "; a name with a component, such as %tid.x, is a node of the kind 'select'";
    return "";
}

ptxfe_node read_leaf(struct reader *reader, const json_t *value, uint64_t kinds,
                     const struct step *path)
{
    size_t length = 0;
    if (json_is_number(value))
        reader_refuse(reader, path, "write a number as a string, such as \"8\" or \"0x1f\"");
    const char *text = read_string(reader, value, &length, path);
    ptxfe_span span = {0, (uint32_t)length};
    if (kinds == KIND_BIT(STRING))
        return ast_text_leaf(reader->arena, PTXFE_NODE_STRING, span, text, length);

    struct atom *atom = atom_intern(&reader->draft->atoms, text, length);
    ptxfe_kind kind = kind_of_token(token_of(reader, atom));
    if (!(kinds >> kind & 1) && kinds & KIND_BIT(IDENTIFIER) && is_one_word(text))
        kind = PTXFE_NODE_IDENTIFIER;
    if (!(kinds >> kind & 1))
        reader_refuse(reader, path, "expected text of the kind %s, found '%.80s'%s",
                      names_of_kinds(reader->arena, kinds), text, advice_on_leaf(text, kinds));
    return AST_ATOM_KINDS >> kind & 1 ? ast_atom_leaf(kind, 0, atom)
                                      : ast_text_leaf(reader->arena, kind, span, text, length);
}

static void append_word(struct reader *reader, const json_t *value, const struct step *path)
{
    size_t length = 0;
    const char *text = read_string(reader, value, &length, path);
    if (!is_one_word(text) || *text == '.')
        reader_refuse(reader, path, "expected one word with no dot before it, found '%.80s'", text);
    for (size_t i = 0; i < length; i++)
        VECTOR_PUSH(reader->arena, &reader->mnemonic, text[i]);
}

static void append_modifier(struct reader *reader, const json_t *modifier, const struct step *path)
{
    VECTOR_PUSH(reader->arena, &reader->mnemonic, '.');
    if (!json_is_object(modifier)) {
        append_word(reader, modifier, path);
        return;
    }
    append_word(reader, json_object_get(modifier, "value"),
                &(struct step){path, "value", NO_INDEX});
    if (json_object_size(modifier) > 1U + (json_object_get(modifier, "slot") != NULL))
        reader_refuse(reader, path, "a modifier has only the keys 'slot' and 'value'");
}

ptxfe_node read_mnemonic(struct reader *reader, const json_t *instruction, const struct step *path)
{
    struct step step = {path, "opcode", NO_INDEX};
    reader->mnemonic.count = 0;
    append_word(reader, json_object_get(instruction, step.key), &step);
    step.key = "modifiers";
    const json_t *modifiers = json_object_get(instruction, step.key);
    if (modifiers)
        expect_array(reader, modifiers, &step);
    for (step.index = 0; step.index < json_array_size(modifiers); step.index++)
        append_modifier(reader, json_array_get(modifiers, step.index), &step);
    struct atom *atom =
        atom_intern(&reader->draft->atoms, reader->mnemonic.items, reader->mnemonic.count);
    return ast_atom_leaf(PTXFE_NODE_MNEMONIC, 0, atom);
}

static struct step step_to_mismatch(const struct step *path, const json_t *instruction,
                                    const struct isa_mismatch *mismatch, size_t operand_count)
{
    size_t operand = (size_t)mismatch->operand;
    if (mismatch->operand != ISA_AT_MNEMONIC)
        return (struct step){path, "operands", operand < operand_count ? operand : NO_INDEX};
    int modifier = mismatch->first_word - 1;
    for (const char *at = json_string_value(json_object_get(instruction, "opcode")); *at; at++)
        modifier -= *at == '.';
    if (modifier < 0)
        return (struct step){path, mismatch->last_word == mismatch->first_word ? "opcode" : NULL,
                             NO_INDEX};
    return (struct step){path, "modifiers", (size_t)modifier};
}

void resolve_instruction(struct reader *reader, ptxfe_node *instruction, const json_t *object,
                         const struct step *path)
{
    ptxfe_node *mnemonic = ast_mnemonic(instruction);
    struct atom *atom = mnemonic->atom;
    struct isa_shape shapes[AST_MAX_SHAPES];
    size_t count = ast_shapes_of(ast_operands(instruction), shapes);
    const struct isa_variant *variant =
        isa_match_operands(isa_resolve_spelling(reader->arena, atom), shapes, count);
    if (!variant && !reader->draft->allows_unknown) {
        struct isa_mismatch mismatch = isa_describe_mismatch(reader->arena, atom, shapes, count);
        struct step step = step_to_mismatch(path, object, &mismatch, count);
        reader->note = mismatch.note;
        reader_refuse(reader, &step, "%s", mismatch.message);
    }
    ast_set_variant(mnemonic, ast_operands(instruction),
                    variant ? variant : isa_unknown_variant(reader->arena, atom));
}
