/* Works out what a form's operands and rules come to under one choice of modifiers. */
#include "isa/mnemonic.h"

#include <stdlib.h>
#include <string.h>

#define SHAPE(kind) (1U << ISA_SHAPE_##kind)

size_t isa_slot_word(const struct isa_variant *variant, size_t slot)
{
    size_t choice = variant->choices[slot];
    return choice ? isa_word_lists[isa_form_slot(variant->form, slot)->values.first + choice - 1]
                  : 0;
}

static bool may_pass(const struct isa_variant *variant, const struct isa_test *test)
{
    switch (test->kind) {
    case ISA_TEST_SLOT:
        return (test->value >> variant->choices[test->subject] & 1) != test->negated;
    case ISA_TEST_SAME_SLOTS:
        return (isa_slot_word(variant, test->subject) == isa_slot_word(variant, test->value)) !=
               test->negated;
    case ISA_TEST_PRESENT:
        return (variant->places >> test->subject & 1) != test->negated;
    case ISA_TEST_TRAIT:
    case ISA_TEST_RANGE:
        return (variant->places >> test->subject & 1) || test->negated;
    default:
        return true;
    }
}

inline bool isa_may_hold(const struct isa_variant *variant, const struct isa_condition *condition)
{
    ISA_FOR_ROWS (struct isa_test, test, isa_tests, condition->tests)
        if (!may_pass(variant, test))
            return false;
    return true;
}

const struct isa_rule *isa_find_exclusion(const struct isa_form *form, const uint8_t *choices)
{
    const struct isa_variant variant = {.form = form, .choices = choices};
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, form->rules)
        if (rule->kind == ISA_RULE_EXCLUDE && isa_may_hold(&variant, &rule->condition))
            return rule;
    return NULL;
}

uint8_t isa_type_from(const struct isa_variant *variant, struct isa_type_source from)
{
    if (from.source == ISA_SOURCE_FIXED)
        return from.index;
    uint8_t type = isa_words[isa_slot_word(variant, from.index)].type;
    if (from.source == ISA_SOURCE_FILLED_SLOT)
        return isa_types[type].filled;
    return from.source == ISA_SOURCE_DOUBLED_SLOT ? isa_types[type].doubled : type;
}

static unsigned long measure(const struct isa_variant *variant, const struct isa_factor *factor)
{
    if (!factor->measure)
        return factor->number;
    size_t word = isa_slot_word(variant, factor->number);
    if (factor->measure == 'b')
        return word ? isa_types[isa_words[word].type].bits : 1;
    const char *text = isa_word_text(word);
    if (factor->measure != '#')
        text = strchr(text, factor->measure);
    const char *digits = text ? strpbrk(text, "0123456789") : NULL;
    return digits ? strtoul(digits, NULL, 10) : 1;
}

unsigned isa_product(const struct isa_variant *variant, struct isa_rows factors)
{
    unsigned long product = 1;
    unsigned long divisor = 1;
    ISA_FOR_ROWS (struct isa_factor, factor, isa_factors, factors)
        *(factor->divides ? &divisor : &product) *= measure(variant, factor);
    return factors.count && divisor ? (unsigned)((product + divisor - 1) / divisor) : 0;
}

static void set_types(const struct isa_variant *variant, struct isa_operand *operand)
{
    const struct isa_type_source *sources = operand->definition->types;
    for (size_t i = 0; i < ISA_MAX_TYPES && sources[i].source != ISA_SOURCE_NONE; i++) {
        operand->types[i] = isa_type_from(variant, sources[i]);
        const struct isa_type *type = &isa_types[operand->types[i]];
        operand->registers |=
            operand->options & ISA_OPTION_UNTYPED ? 1U << operand->types[i] % 32 : type->registers;
        if (operand->options & ISA_OPTION_WIDER)
            operand->registers |= type->wider_registers;
    }
    operand->registers &= ~operand->definition->unfit_registers;
}

/* What only a declaration can rule out is possible, so that the checker can explain it. */
static void set_value_shapes(struct isa_operand *operand)
{
    unsigned likely = operand->length || operand->options & ISA_OPTION_PACKED ? SHAPE(VECTOR) : 0;
    unsigned possible = 0;
    bool takes_bare = !(operand->options & ISA_OPTION_BRACES);
    if (takes_bare && operand->length > 1 && !(operand->options & ISA_OPTION_SPLAT)) {
        possible = SHAPE(NAME);
    } else if (takes_bare) {
        possible = SHAPE(NAME) | SHAPE(CONSTANT) | SHAPE(PAREN) | SHAPE(ELEMENT);
        if (!(operand->options & ISA_OPTION_CONSTANT))
            likely |= SHAPE(NAME) | SHAPE(ELEMENT);
        if (!(operand->options & ISA_OPTION_REGISTER) && operand->role == ISA_READ)
            likely |= SHAPE(CONSTANT) | SHAPE(PAREN);
    }
    operand->likely_shapes = (uint16_t)likely;
    operand->possible_shapes = (uint16_t)(likely | possible);
    operand->plain_registers = likely & SHAPE(NAME) ? operand->registers : 0;
    operand->takes_any_integer = likely & SHAPE(CONSTANT) &&
                                 !(operand->options & ISA_OPTION_NO_INTEGER) &&
                                 isa_takes_integers(&isa_types[operand->types[0]]) &&
                                 operand->definition->intervals.count == 0;
}

static void set_shapes(struct isa_operand *operand, unsigned shapes)
{
    operand->likely_shapes = operand->possible_shapes = (uint16_t)shapes;
    operand->plain_registers = 0;
    operand->takes_any_integer = false;
}

static void make_operand(struct isa_operand *operand, const struct isa_variant *variant,
                         size_t place, const struct isa_definition *definition)
{
    const struct isa_place *row = &isa_places[variant->form->places.first + place];
    *operand = (struct isa_operand){
        .name = isa_string(row->name),
        .definition = definition,
        .options = definition->options,
        .length =
            definition->factors.count ? (uint16_t)isa_product(variant, definition->factors) : 0,
        .kind = definition->kind,
        .role = definition->role,
        .spaces = definition->spaces,
        .place = (uint8_t)place,
        .is_list = row->joint == ISA_JOINT_IN_PARENS || definition->kind == ISA_OPERAND_LIST,
    };
    set_types(variant, operand);
    if (definition->space_slot) {
        uint8_t space = isa_words[isa_slot_word(variant, definition->space_slot - 1U)].space;
        operand->spaces |= space ? space : (uint8_t)ISA_SPACE_GENERIC;
    }
    if (operand->is_list)
        set_shapes(operand, SHAPE(LIST) | SHAPE(PAREN));
    else if (operand->kind == ISA_OPERAND_ADDRESS)
        set_shapes(operand, SHAPE(ADDRESS) | SHAPE(ELEMENT));
    else if (operand->kind == ISA_OPERAND_VALUE)
        set_value_shapes(operand);
    else
        set_shapes(operand, SHAPE(NAME));
}

static const struct isa_definition *definition_in_force(const struct isa_variant *variant,
                                                        const struct isa_place *place)
{
    ISA_FOR_ROWS (struct isa_definition, definition, isa_definitions, place->definitions)
        if (isa_may_hold(variant, &definition->condition))
            return definition;
    return NULL;
}

/* Makes one operand, in place of the first, of the parts that a bar or a bracket joins. */
static void join_parts(struct arena *arena, struct isa_operand *whole, size_t count,
                       bool in_bracket)
{
    if (count == 1) {
        if (in_bracket && whole->kind != ISA_OPERAND_ADDRESS)
            set_shapes(whole, SHAPE(ADDRESS));
        return;
    }
    whole->parts = memcpy(arena_alloc(arena, count * sizeof *whole), whole, count * sizeof *whole);
    whole->kind = in_bracket ? ISA_OPERAND_GROUP : ISA_OPERAND_PAIR;
    whole->registers = 0;
    whole->length = 0;
    whole->part_count = (uint8_t)count;
    set_shapes(whole, in_bracket ? SHAPE(GROUP) : SHAPE(PAIR));
}

static bool continues_operand(const struct isa_place *place)
{
    return place->joint == ISA_JOINT_AFTER_BAR || place->joint == ISA_JOINT_IN_BRACKET ||
           place->joint == ISA_JOINT_AFTER_SLASH;
}

static void build_operands(struct arena *arena, struct isa_variant *variant,
                           const struct isa_definition *const *definitions)
{
    const struct isa_place *places = isa_places + variant->form->places.first;
    size_t place_count = variant->form->places.count;
    struct isa_operand *operands =
        arena_alloc(arena, (size_t)__builtin_popcount(variant->places) * sizeof *operands);
    for (size_t next = 0; next < place_count;) {
        bool in_bracket = places[next].joint == ISA_JOINT_OPENS_BRACKET;
        struct isa_operand *parts = operands + variant->operand_count;
        size_t count = 0;
        do {
            if (definitions[next])
                make_operand(&parts[count++], variant, next, definitions[next]);
        } while (++next < place_count && continues_operand(&places[next]));
        if (count == 2 && places[next - 1].joint == ISA_JOINT_AFTER_SLASH)
            parts[0].alternative =
                memcpy(ARENA_NEW(arena, struct isa_operand), &parts[--count], sizeof *parts);
        if (count == 0)
            continue;
        join_parts(arena, parts, count, in_bracket);
        variant->operand_count++;
    }
    variant->operands = operands;
}

/* A plain operand is one ordinary register, an integer, or [register+integer]. */
static bool may_hold_of_plain(const struct isa_rule *rule)
{
    const unsigned plain = ISA_TRAIT_REGISTER | ISA_TRAIT_CONSTANT | ISA_TRAIT_OFFSET |
                           ISA_TRAIT_16_BIT | ISA_TRAIT_32_BIT | ISA_TRAIT_64_BIT |
                           ISA_TRAIT_SIGNED | ISA_TRAIT_UNSIGNED | ISA_TRAIT_PREDICATE;
    ISA_FOR_ROWS (struct isa_test, test, isa_tests, rule->condition.tests)
        if (test->kind == ISA_TEST_TRAIT && !test->negated && !(test->value & plain))
            return false;
    return true;
}

static void gather_rules(struct arena *arena, struct isa_variant *variant)
{
    const struct isa_rule **kept = NULL;
    variant->targets = UINT64_MAX;
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, variant->form->rules) {
        if (rule->kind == ISA_RULE_EXCLUDE || !isa_may_hold(variant, &rule->condition))
            continue;
        if (rule->is_dynamic) {
            if (!kept)
                kept = arena_alloc(arena, variant->form->rules.count * sizeof(void *));
            kept[variant->rule_count++] = rule;
            variant->has_rules_for_plain |= may_hold_of_plain(rule);
        } else if (rule->kind == ISA_RULE_EFFECTS) {
            variant->effects |= rule->value;
        } else if (rule->kind == ISA_RULE_UNIFORM) {
            variant->uniform = (uint8_t)rule->value;
        } else {
            variant->targets &= rule->targets;
            if (rule->value > variant->version)
                variant->version = rule->value;
        }
    }
    variant->rules = kept;
}

bool isa_build_variant(struct arena *arena, struct isa_variant *variant, unsigned groups)
{
    const struct isa_definition *definitions[ISA_MAX_PLACES];
    unsigned groups_seen = 0;
    for (size_t i = 0; i < variant->form->places.count; i++) {
        const struct isa_place *place = &isa_places[variant->form->places.first + i];
        unsigned group = 1U << place->optional_group >> 1;
        bool has_nothing_to_replace =
            place->joint == ISA_JOINT_AFTER_SLASH && !(variant->places << 1 >> i & 1);
        bool is_chosen = (groups & group) == group && !has_nothing_to_replace;
        definitions[i] = is_chosen ? definition_in_force(variant, place) : NULL;
        if (definitions[i]) {
            variant->places |= 1U << i;
            groups_seen |= group;
        }
    }
    if (groups_seen != groups)
        return false;
    build_operands(arena, variant, definitions);
    gather_rules(arena, variant);
    return true;
}
