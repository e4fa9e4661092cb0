#include "isa/generator/generator.h"

#include <ctype.h>
#include <string.h>

static const char kinds[] =
    "address texture sampler texture|sampler surface label labels callee prototype list";
static const char flags[] = ISA_OPTIONS(SPACED_WORD);

/* Reads a specification word by word into the fields of a struct isa_definition. */
struct reader {
    const struct form *form;
    const struct clause *at;
    strings words;
    size_t next;
    strings fields;
};

static const char *take(struct reader *reader)
{
    if (reader->next == reader->words.count)
        fail(reader->at, "the operand's specification ends too early");
    return reader->words.items[reader->next++];
}

static bool accept(struct reader *reader, const char *word)
{
    bool found =
        reader->next < reader->words.count && equal(reader->words.items[reader->next], word);
    reader->next += found;
    return found;
}

static void set_field(struct reader *reader, const char *name, const char *value)
{
    PUSH(&reader->fields, FORMAT(".%s = %s", name, value));
}

/* TYPE, SLOT, double(SLOT) or fill(SLOT) */
static const char *parse_type(const struct form *form, const struct clause *at, const char *text)
{
    if (type_index(text))
        return FORMAT("{ISA_SOURCE_FIXED, %zu}", type_index(text));
    const char *source = starts_with(text, "double(") ? "DOUBLED_"
                         : starts_with(text, "fill(") ? "FILLED_"
                                                      : "";
    const char *name = *source ? strchr(text, '(') + 1 : text;
    name = trimmed(name, strcspn(name, ")"));
    int slot = find_slot(form, name);
    if (slot < 0)
        fail(at, "'%s' is no type, nor a slot of the form on line %d", name, form->at->line);
    return FORMAT("{ISA_SOURCE_%sSLOT, %d}", source, slot);
}

/* A slot that the form lacks counts as 1. */
static const char *parse_factor(const struct form *form, const struct clause *at, const char *text,
                                bool divides)
{
    if (isdigit((unsigned char)text[0]))
        return FORMAT("{%lld, 0, %d}", parse_number(at, text), divides);
    strings parts = split(text, ".");
    if (parts.count == 0 || (parts.count > 1 && !is_one_of(parts.items[1], "m n k bits")))
        fail(at, "'%s' is no number, slot, or slot with .m, .n, .k or .bits", text);
    require_known_name(form, at, parts.items[0]);
    int slot = find_slot(form, parts.items[0]);
    if (slot < 0)
        return "{1, 0, 0}";
    return FORMAT("{%d, '%c', %d}", slot, parts.count > 1 ? parts.items[1][0] : '#', divides);
}

const char *add_product(const struct form *form, const struct clause *at, const char *text)
{
    strings rows = {0};
    for (text = FORMAT("*%s", text); *text;) {
        size_t length = strcspn(text + 1, "*/");
        PUSH(&rows, parse_factor(form, at, trimmed(text + 1, length), *text == '/'));
        text += 1 + length;
    }
    return add_rows(FACTORS, rows);
}

/* `text` starts at the opening bracket. */
static void parse_length(struct reader *reader, const char *text)
{
    if (!strchr(text, ']'))
        fail(reader->at, "write the length in brackets, with no spaces");
    set_field(reader, "factors",
              add_product(reader->form, reader->at, trimmed(text + 1, strcspn(text + 1, "]"))));
}

static void parse_value(struct reader *reader, const char *text)
{
    size_t length = strcspn(text, "[");
    strings types = expand_sets(reader->at, split(trimmed(text, length), "|"));
    if (types.count == 0 || types.count > ISA_MAX_TYPES)
        fail(reader->at, "an operand has 1 to %d types", ISA_MAX_TYPES);
    /* ptxas takes an .f16x2 register for an integer only where the mnemonic gives the type. */
    if (type_index(types.items[0]) &&
        (position_in(types, "u32") >= 0 || position_in(types, "s32") >= 0) &&
        position_in(types, "f16x2") < 0)
        set_field(reader, "unfit_registers", FORMAT("1U << %zu", type_index("f16x2")));
    for (size_t i = 0; i < types.count; i++)
        types.items[i] = parse_type(reader->form, reader->at, types.items[i]);
    set_field(reader, "types", FORMAT("{%s}", join(types, ", ")));
    if (text[length])
        parse_length(reader, text + length);
}

static void parse_spaces(struct reader *reader, const char *text)
{
    strings names = split(text, "|");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        names.items[i] = space_of(name);
        if (names.items[i])
            continue;
        require_known_name(reader->form, reader->at, name);
        int slot = find_slot(reader->form, name);
        names.items[i] = slot < 0 ? "ISA_SPACE_GENERIC" : "0";
        set_field(reader, "space_slot", FORMAT("%d", slot + 1));
    }
    set_field(reader, "spaces", join(names, " | "));
}

/* "4", "0..15" or "24..256/8" */
static const char *parse_interval(const struct clause *at, const char *text)
{
    strings parts = split(text, "./");
    if (parts.count == 0 || parts.count > 3)
        fail(at, "'%s' is not a range such as 0..15 or 24..256/8", text);
    return FORMAT("{%lld, %lld, %lld}", parse_number(at, parts.items[0]),
                  parse_number(at, parts.items[parts.count > 1]),
                  parts.count > 2 ? parse_number(at, parts.items[2]) : 1);
}

strings parse_intervals(const struct clause *at, const char *text)
{
    strings rows = split(text, "|");
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = parse_interval(at, rows.items[i]);
    return rows;
}

static void parse_lanes(struct reader *reader)
{
    char letter = take(reader)[0];
    long long count = parse_number(reader->at, take(reader));
    strings bounds = split(take(reader), ".");
    if (bounds.count != 2)
        fail(reader->at, "expected 'select_lanes LETTER COUNT LOW..HIGH'");
    set_field(reader, "lanes",
              FORMAT("{'%c', %lld, %lld, %lld}", letter, count,
                     parse_number(reader->at, bounds.items[0]),
                     parse_number(reader->at, bounds.items[1])));
}

static void parse_options(struct reader *reader)
{
    const char *options = "0";
    while (reader->next < reader->words.count) {
        const char *word = take(reader);
        if (is_one_of(word, flags))
            options = FORMAT("%s | %s", options, c_name("ISA_OPTION", word));
        else if (equal(word, "in"))
            set_field(reader, "intervals",
                      add_rows(INTERVALS, parse_intervals(reader->at, take(reader))));
        else if (equal(word, "select"))
            set_field(reader, "selectors",
                      add_word_list(expand_sets(reader->at, split(take(reader), "|"))));
        else if (equal(word, "select_lanes"))
            parse_lanes(reader);
        else
            fail(reader->at, "'%s' is not an option of an operand", word);
    }
    set_field(reader, "options", options);
}

static const char *parse_definition(const struct form *form, const struct clause *clause,
                                    const struct condition *condition)
{
    struct reader reader = {form, clause, split(find_colon(clause->text) + 1, " "), 0, {0}};
    set_field(&reader, "condition", add_condition(condition));
    if (accept(&reader, "update"))
        set_field(&reader, "role", "ISA_READ | ISA_WRITE");
    else
        set_field(&reader, "role", accept(&reader, "write") ? "ISA_WRITE" : "ISA_READ");
    const char *word = take(&reader);
    if (is_one_of(word, kinds))
        set_field(&reader, "kind", c_name("ISA_OPERAND", word));
    else
        parse_value(&reader, word);
    if (equal(word, "address"))
        parse_spaces(&reader, take(&reader));
    parse_options(&reader);
    return FORMAT("{%s}", join(reader.fields, ", "));
}

static strings words_before_colon(const struct clause *clause)
{
    const char *colon = find_colon(clause->text);
    return split(colon ? trimmed(clause->text, (size_t)(colon - clause->text)) : "", " ");
}

strings named_operands(const struct clause *clause, const char *keyword)
{
    return has_keyword(clause, keyword) ? strings_from(words_before_colon(clause), 1)
                                        : (strings){0};
}

strings defined_operands(const struct clause *clause)
{
    bool is_definition = !is_one_of(clause->words.items[0], "access means holds");
    return is_definition ? words_before_colon(clause) : (strings){0};
}

bool points_to_memory(const struct form *form, const char *name)
{
    for (size_t i = 0; i < form->clauses.count; i++) {
        const struct clause *clause = form->clauses.items[i];
        strings names = defined_operands(clause);
        if (position_in(names, name) >= 0 && names.count < clause->words.count &&
            is_one_of(clause->words.items[names.count], "address texture surface"))
            return true;
    }
    return false;
}

/* means a b: TYPE. The last one comes first, since it wins. */
static const char *add_meanings(const struct form *form, const char *name)
{
    strings rows = {0};
    for (size_t i = form->clauses.count; i-- > 0;) {
        const struct clause *clause = form->clauses.items[i];
        strings names = named_operands(clause, "means");
        for (size_t j = 0; j < names.count; j++)
            require_known_name(form, clause, names.items[j]);
        if (position_in(names, name) < 0)
            continue;
        struct condition condition = parse_condition(form, clause);
        if (condition.is_dynamic || clause->words.count != names.count + 2)
            fail(clause, "expected 'means OPERAND...: TYPE', depending on slots at most");
        if (condition.never)
            continue;
        const char *type = parse_type(form, clause, clause->words.items[names.count + 1]);
        PUSH(&rows, FORMAT("{%s, %s}", add_condition(&condition), type));
    }
    return add_rows(MEANINGS, rows);
}

/* Reads backwards, and stops at one that always holds: it hides all the earlier ones. */
static strings definition_rows(const struct form *form, const char *name, bool *is_conditional)
{
    strings rows = {0};
    *is_conditional = true;
    bool is_defined = false;
    for (size_t i = form->clauses.count; i-- > 0;) {
        const struct clause *clause = form->clauses.items[i];
        if (position_in(defined_operands(clause), name) < 0)
            continue;
        is_defined = true;
        struct condition condition = parse_condition(form, clause);
        if (condition.is_dynamic || condition.tests_presence)
            fail(clause, "an operand's definition may depend only on slots and the opcode");
        if (condition.never)
            continue;
        PUSH(&rows, parse_definition(form, clause, &condition));
        *is_conditional = condition.tests.count > 0;
        if (!*is_conditional)
            break;
    }
    if (!is_defined)
        fail(form->at, "the operand '%s' is not defined", name);
    return rows;
}

/* For readers: an operand that comes with a modifier is in braces, and one that never comes is
 * gone. */
const char *tidy_operand_syntax(const struct form *form)
{
    const char *done = "";
    const char *rest = form->operand_syntax;
    for (size_t i = 0; i < form->places.count; i++) {
        const struct place *place = &form->places.items[i];
        size_t start = (size_t)(strstr(rest, place->name) - rest);
        size_t end = start + strlen(place->name);
        bool has_own_brackets = start > 0 && rest[start - 1] == '[' && rest[end] == ']';
        start -= has_own_brackets;
        end += has_own_brackets;
        bool is_conditional = false;
        size_t count = definition_rows(form, place->name, &is_conditional).count;
        /* Several conditions may well cover all cases between them. */
        bool may_be_absent = is_conditional && count <= 1 && !place->optional_group;
        if (may_be_absent && start >= 2 && starts_with(rest + start - 2, ", "))
            done = FORMAT(count ? "%s%.*s{%.*s}" : "%s%.*s", done, (int)start - 2, rest,
                          (int)(end - start + 2), rest + start - 2);
        else
            done = FORMAT("%s%.*s", done, (int)end, rest);
        rest += end;
    }
    return FORMAT("%s%s", done, rest);
}

const char *add_places(const struct form *form)
{
    strings rows = {0};
    for (size_t i = 0; i < form->places.count; i++) {
        const struct place *place = &form->places.items[i];
        bool is_conditional = false;
        const char *definitions =
            add_rows(DEFINITIONS, definition_rows(form, place->name, &is_conditional));
        const char *meanings = add_meanings(form, place->name);
        PUSH(&rows, FORMAT("{%zu, %s, %s, %s, %u}", add_text(place->name), definitions, meanings,
                           c_name("ISA_JOINT", place->joint), place->optional_group));
    }
    return add_rows(PLACES, rows);
}
