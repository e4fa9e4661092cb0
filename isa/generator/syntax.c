#include "isa/generator/generator.h"

#include <string.h>

enum { MAX_SLOT_VALUES = 63, MAX_OPTIONAL_GROUPS = 6 };

int find_slot(const struct form *form, const char *name)
{
    int literal = -1;
    for (size_t i = 0; i < form->slots.count; i++) {
        const struct slot *slot = &form->slots.items[i];
        if (equal(slot->name, name))
            return (int)i;
        if (slot->is_literal && equal(slot->values.items[0], name))
            literal = (int)i;
    }
    return literal;
}

int find_place(const struct form *form, const char *name)
{
    for (size_t i = 0; i < form->places.count; i++)
        if (equal(form->places.items[i].name, name))
            return (int)i;
    return -1;
}

void require_known_name(const struct form *form, const struct clause *at, const char *name)
{
    if (!at->is_in_group && position_in(*form->known_names, name) < 0)
        fail(at, "no form of '%s' has a slot, value or operand '%s'", form->opcode, name);
}

static struct slot parse_slot(const struct form *form, const char *text)
{
    const char *equals = strchr(text, '=');
    if (equals)
        return (struct slot){.name = trimmed(text, (size_t)(equals - text)),
                             .values = expand_sets(form->at, split(equals + 1, "|"))};
    for (size_t i = form->clauses.count; i-- > 0;) {
        const struct clause *clause = form->clauses.items[i];
        if (defines_slot(clause) && equal(clause->words.items[0], text))
            return (struct slot){.name = text,
                                 .values = expand_sets(clause, strings_from(clause->words, 2))};
    }
    if (is_class(text) || strpbrk(text, "|$"))
        fail(form->at, "give the slot '%s' its values, as in 'NAME = a b' or '.NAME=a|b'", text);
    return (struct slot){.name = "", .values = split(text, " "), .is_literal = true};
}

/* After its class if that name is free, as in type, type2, type3; or else after itself. */
static const char *name_for_literal(const struct form *form, const char *value)
{
    const char *class = class_of(form->at, value);
    if (!class)
        return value;
    const char *name = class;
    for (int number = 2; !equal(name, value) && find_slot(form, name) >= 0; number++)
        name = FORMAT("%s%d", class, number);
    return name;
}

static void parse_modifiers(struct form *form)
{
    for (const char *text = form->modifier_syntax; *text;) {
        bool optional = *text == '{';
        text += optional;
        size_t length = *text == '.' ? strcspn(text + 1, ".{}") : 0;
        if (length == 0 || optional != (text[1 + length] == '}'))
            fail(form->at, "expected '.slot' or '{.slot}' at '%s'", text);
        struct slot slot = parse_slot(form, trimmed(text + 1, length));
        slot.optional = optional;
        if (slot.values.count == 0 || slot.values.count > MAX_SLOT_VALUES)
            fail(form->at, "the slot '%s' must have 1 to %d values", slot.name, MAX_SLOT_VALUES);
        PUSH(&form->slots, slot);
        text += 1 + length + optional;
    }
    for (size_t i = 0; i < form->slots.count; i++) {
        struct slot *slot = &form->slots.items[i];
        if (slot->is_literal)
            slot->name = name_for_literal(form, slot->values.items[0]);
    }
}

/* For readers: a slot shows its name, or its value if it has only one. */
static const char *tidy_modifier_syntax(const struct form *form)
{
    const char *text = "";
    for (size_t i = 0; i < form->slots.count; i++) {
        const struct slot *slot = &form->slots.items[i];
        const char *label = slot->values.count == 1 ? slot->values.items[0] : slot->name;
        text = FORMAT(slot->optional ? "%s{.%s}" : "%s.%s", text, label);
    }
    return text;
}

static void attach_slots(struct form *form, const struct clause *clause)
{
    for (size_t i = 1; i < clause->words.count; i++) {
        int slot = find_slot(form, clause->words.items[i]);
        if (slot >= 0)
            form->slots.items[slot].attached = i;
    }
}

static void parse_operands(struct form *form)
{
    const char *joint = "alone";
    bool in_bracket = false;
    unsigned group = 0;
    for (const char *text = form->operand_syntax; *text; text++) {
        size_t length = strcspn(text, " ,{}[]()|/");
        if (length > 0) {
            PUSH(&form->places, (struct place){trimmed(text, length), joint, group});
            joint = in_bracket ? "in_bracket" : "alone";
            text += length - 1;
        } else if (*text == '{') {
            if (group)
                fail(form->at, "optional operands do not nest; write another form");
            group = ++form->optional_groups;
        } else if (*text == '}') {
            group = 0;
        } else if (*text == '[' || *text == ']') {
            in_bracket = *text == '[';
            joint = in_bracket ? "opens_bracket" : "alone";
        } else if (*text == '|' || *text == '(') {
            joint = *text == '|' ? "after_bar" : "in_parens";
        } else if (*text == '/') {
            joint = "after_slash";
        }
    }
    if (group || in_bracket)
        fail(form->at, "a brace or bracket is not closed");
}

static size_t count_operands(const struct form *form)
{
    size_t count = 0;
    for (size_t i = 0; i < form->places.count; i++)
        count += is_one_of(form->places.items[i].joint, "alone opens_bracket in_parens");
    return count;
}

/* form NAME MODIFIERS OPERANDS */
void parse_form(struct form *form)
{
    strings words = form->at->words;
    if (words.count < 2)
        fail(form->at, "the form needs a name");
    form->name = words.items[1];
    const char *third = words.count > 2 ? words.items[2] : "";
    bool has_modifiers = starts_with(third, ".") || starts_with(third, "{.");
    form->modifier_syntax = has_modifiers ? third : "";
    form->operand_syntax = join(strings_from(words, has_modifiers ? 3 : 2), " ");
    if (strchr(form->operand_syntax, '.'))
        fail(form->at, "write the modifiers with no space between them");
    parse_modifiers(form);
    form->modifier_syntax = tidy_modifier_syntax(form);
    parse_operands(form);
    for (size_t i = 0; i < form->clauses.count; i++)
        if (has_keyword(form->clauses.items[i], "attached"))
            attach_slots(form, form->clauses.items[i]);
    if (count_operands(form) > ISA_MAX_OPERANDS)
        fail(form->at, "commas may separate at most %d operands", ISA_MAX_OPERANDS);
    if (form->slots.count > ISA_MAX_SLOTS || form->places.count > ISA_MAX_PLACES ||
        form->optional_groups > MAX_OPTIONAL_GROUPS)
        fail(form->at,
             "a form has at most %d slots, %d named operands and %d optional runs of them",
             ISA_MAX_SLOTS, ISA_MAX_PLACES, MAX_OPTIONAL_GROUPS);
}
