#include "views/explain/wording.h"

#include "isa/phrase.h"

#include <inttypes.h>
#include <string.h>

#define FORMAT(...) arena_format(arena, __VA_ARGS__)

/* ---- Modifiers ---- */

const char *describe_choices(struct arena *arena, const struct subset *subset, size_t slot,
                             uint64_t choices)
{
    struct isa_choices words = {0};
    for (choices &= ~(uint64_t)1; choices; choices &= choices - 1)
        isa_add_choice(
            &words, isa_word_text(word_of_choice(subset, slot, (size_t)__builtin_ctzll(choices))));
    return isa_join_choices(arena, &words, ".");
}

const char *slot_label(const struct subset *subset, size_t slot)
{
    uint64_t values = subset->choices[slot] & ~(uint64_t)1;
    return values && is_single(values)
               ? isa_word_text(word_of_choice(subset, slot, (size_t)__builtin_ctzll(values)))
               : isa_string(isa_form_slot(subset->form, slot)->name);
}

/* ---- Versions and targets ---- */

/* The targets that have all that this one has. */
static uint64_t targets_from(const struct isa_target *first)
{
    uint64_t targets = isa_target_bit(first);
    for (const struct isa_target *row = first; row < isa_targets + isa_target_count; row++)
        if (!first->suffix ||
            (first->suffix == 'f' && row->suffix && row->present_number / 10 == first->number / 10))
            targets |= isa_target_bit(row);
    return targets;
}

static const char *describe_targets(struct arena *arena, uint64_t targets)
{
    struct isa_choices names = {0};
    uint64_t named = 0;
    for (const struct isa_target *row = isa_targets; row < isa_targets + isa_target_count; row++) {
        bool has_new_name = row->suffix && row->number != row->present_number;
        if (!(targets & ~named & isa_target_bit(row)) || has_new_name)
            continue;
        uint64_t all = targets_from(row);
        bool starts_run = all != isa_target_bit(row) && !(all & ~targets);
        const char *name = isa_string(row->name);
        if (starts_run)
            name = row->suffix ? FORMAT("the family of %s", name) : FORMAT("%s or later", name);
        named |= starts_run ? all : 0;
        isa_add_choice(&names, name);
    }
    return isa_join_choices(arena, &names, "");
}

const char *describe_needs(struct arena *arena, unsigned version, uint64_t targets)
{
    const char *where = targets & 1 ? "" : describe_targets(arena, targets);
    if (version <= ISA_VERSION(1, 0))
        return where;
    return FORMAT("PTX %u.%u%s%s", version / 10, version % 10, *where ? " and " : "", where);
}

/* ---- Conditions ---- */

static const char *describe_intervals(struct arena *arena, struct isa_rows intervals)
{
    struct isa_choices parts = {0};
    ISA_FOR_ROWS (struct isa_interval, interval, isa_intervals, intervals) {
        const char *text = FORMAT("%" PRId64, interval->low);
        if (interval->high != interval->low)
            text = FORMAT("%s %s %" PRId64, text, interval->high - interval->low == 1 ? "or" : "to",
                          interval->high);
        if (interval->step != 1)
            text = FORMAT("%s in steps of %" PRId64, text, interval->step);
        isa_add_choice(&parts, text);
    }
    return isa_join_choices(arena, &parts, "");
}

static const char *describe_traits(struct arena *arena, uint64_t traits)
{
#define TRAIT_WORD(name, word) word,
    static const char words[][12] = {ISA_TRAITS(TRAIT_WORD)};
    struct isa_choices names = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (traits >> i & 1)
            isa_add_choice(&names, words[i]);
    return isa_join_choices(arena, &names, "");
}

static const char *describe_slot_test(struct arena *arena, const struct subset *subset,
                                      const struct isa_test *test)
{
    uint64_t possible = subset->choices[test->subject];
    uint64_t passing = possible & (test->negated ? ~test->value : test->value);
    uint64_t failing = possible & ~passing;
    bool is_negative = passing & 1 || (!(failing & 1) && __builtin_popcountll(failing) <
                                                             __builtin_popcountll(passing));
    uint64_t named = is_negative ? failing : passing;
    return FORMAT("%s %s", is_negative ? "without" : "with",
                  (named | 1) == possible ? FORMAT(".%s", slot_label(subset, test->subject))
                                          : describe_choices(arena, subset, test->subject, named));
}

static const char *describe_operand_test(struct arena *arena, const struct subset *subset,
                                         const struct isa_test *test)
{
    const char *name = isa_string(isa_places[subset->form->places.first + test->subject].name);
    const char *verb = test->negated ? "is not" : "is";
    struct isa_rows intervals = {(uint32_t)test->value, (uint32_t)(test->value >> 32)};
    if (test->kind == ISA_TEST_PRESENT)
        return FORMAT("%s the operand %s", test->negated ? "without" : "with", name);
    if (test->kind == ISA_TEST_RANGE)
        return FORMAT("if %s %s %s", name, verb, describe_intervals(arena, intervals));
    return FORMAT("if %s %s a %s operand", name, verb, describe_traits(arena, test->value));
}

static const char *describe_test(struct arena *arena, const struct subset *subset,
                                 const struct isa_test *test)
{
    switch (test->kind) {
    case ISA_TEST_SLOT:
        return describe_slot_test(arena, subset, test);
    case ISA_TEST_SAME_SLOTS:
        return FORMAT("if .%s and .%s %s", slot_label(subset, test->subject),
                      slot_label(subset, test->value), test->negated ? "differ" : "are the same");
    case ISA_TEST_VERSION:
        return FORMAT("%s %s", test->negated ? "before" : "from",
                      describe_needs(arena, (unsigned)test->value, UINT64_MAX));
    case ISA_TEST_TARGET:
        return FORMAT("%s %s", test->negated ? "except on" : "on",
                      describe_targets(arena, test->value));
    case ISA_TEST_TEXMODE:
        return test->negated ? "without texmode_independent" : "with texmode_independent";
    default:
        return describe_operand_test(arena, subset, test);
    }
}

const char *describe_condition(struct arena *arena, const struct subset *subset,
                               const struct isa_condition *condition)
{
    const char *text = "";
    ISA_FOR_ROWS (struct isa_test, test, isa_tests, condition->tests)
        if (test_holds(subset, test) != ALWAYS)
            text = FORMAT("%s%s%s", text, *text ? " and " : "", describe_test(arena, subset, test));
    return text;
}

/* ---- Operands ---- */

static const char *describe_type(struct arena *arena, const struct subset *subset,
                                 struct isa_type_source from)
{
    uint8_t choices[ISA_MAX_SLOTS];
    struct isa_variant variant = first_variant(subset, choices);
    if (from.source == ISA_SOURCE_FIXED || is_single(subset->choices[from.index]))
        return FORMAT(".%s", isa_string(isa_types[isa_type_from(&variant, from)].name));
    const char *slot = slot_label(subset, from.index);
    if (from.source == ISA_SOURCE_DOUBLED_SLOT)
        return FORMAT("twice as wide as .%s", slot);
    return FORMAT(from.source == ISA_SOURCE_FILLED_SLOT ? "packed .%s" : ".%s", slot);
}

/* What follows a type from a slot is only tolerated, so it goes unsaid. */
static const char *describe_types(struct arena *arena, const struct subset *subset,
                                  const struct isa_place *place,
                                  const struct isa_definition *definition)
{
    ISA_FOR_ROWS (struct isa_meaning, meaning, isa_meanings, place->meanings)
        if (condition_holds(subset, &meaning->condition) == ALWAYS)
            return describe_type(arena, subset, meaning->type);
    struct isa_choices names = {0};
    size_t count = definition->types[0].source == ISA_SOURCE_FIXED ? ISA_MAX_TYPES : 1;
    for (size_t i = 0; i < count && definition->types[i].source; i++)
        isa_add_choice(&names, describe_type(arena, subset, definition->types[i]));
    return isa_join_choices(arena, &names, "");
}

/* `type` is that of an element. */
static const char *describe_vector(struct arena *arena, const struct subset *subset,
                                   const struct isa_definition *definition, const char *type)
{
    const char *slots = "";
    ISA_FOR_ROWS (struct isa_factor, factor, isa_factors, definition->factors) {
        if (!factor->measure || is_single(subset->choices[factor->number]))
            continue;
        const char *label = FORMAT(".%s", slot_label(subset, factor->number));
        if (definition->factors.count == 1 && subset->choices[factor->number] & 1)
            return FORMAT("%s, or with %s a vector of them", type, label);
        if (!strstr(slots, label))
            slots = FORMAT("%s%s%s", slots, *slots ? " and " : "", label);
    }
    if (*slots)
        return FORMAT("a vector of %s, with a length that follows from %s", type, slots);
    uint8_t choices[ISA_MAX_SLOTS];
    struct isa_variant variant = first_variant(subset, choices);
    unsigned length = isa_product(&variant, definition->factors);
    bool is_vector = length > 1 || definition->options & ISA_OPTION_BRACES;
    return is_vector ? FORMAT("a vector of %u %s", length, type) : type;
}

static const char *describe_selectors(struct arena *arena, const struct isa_definition *definition)
{
    struct isa_choices names = {0};
    ISA_FOR_ROWS (uint16_t, word, isa_word_lists, definition->selectors)
        isa_add_choice(&names, isa_word_text(*word));
    struct isa_lanes lanes = definition->lanes;
    if (lanes.letter)
        isa_add_choice(&names, FORMAT("%c and %u digits from %u to %u", lanes.letter, lanes.count,
                                      lanes.low, lanes.high));
    return names.count ? FORMAT("; %s may follow it", isa_join_choices(arena, &names, ".")) : "";
}

static const char *describe_value(struct arena *arena, const struct subset *subset,
                                  const struct isa_place *place,
                                  const struct isa_definition *definition)
{
    static const struct {
        uint32_t option;
        char text[40];
    } remarks[] = {{ISA_OPTION_WIDER, "a register may be wider"},
                   {ISA_OPTION_PACKED, "or 2 or 4 parts in braces"},
                   {ISA_OPTION_SPECIAL, "or a special register"},
                   {ISA_OPTION_SYMBOL, "or a name, for its address"},
                   {ISA_OPTION_INDEXED, "the first is a .u32 index"},
                   {ISA_OPTION_NEGATE, "it may be negated"},
                   {ISA_OPTION_REGISTER, "no constant"},
                   {ISA_OPTION_SINK, "_ discards a value"}};
    const char *text = describe_vector(arena, subset, definition,
                                       describe_types(arena, subset, place, definition));
    bool is_constant = definition->options & ISA_OPTION_CONSTANT;
    if (definition->intervals.count)
        text = FORMAT("%s%s: %s", is_constant ? "" : text,
                      is_constant ? "a constant" : "; if constant",
                      describe_intervals(arena, definition->intervals));
    else if (is_constant)
        text = "an integer constant";
    for (size_t i = 0; i < COUNT_OF(remarks); i++)
        if (definition->options & remarks[i].option)
            text = FORMAT("%s; %s", text, remarks[i].text);
    return FORMAT("%s%s", text, describe_selectors(arena, definition));
}

static const char *describe_address(struct arena *arena, const struct subset *subset,
                                    const struct isa_definition *definition)
{
    size_t slot = definition->space_slot - 1U;
    uint64_t choices = definition->space_slot ? subset->choices[slot] : 0;
    if (choices == 1 || definition->spaces & ISA_SPACE_GENERIC)
        return "a generic address";
    if (choices)
        return FORMAT("an address in .%s%s", slot_label(subset, slot),
                      choices & 1 ? ", or a generic one without that" : "");
    if (definition->spaces == ISA_SPACE_TMEM)
        return "an address in tensor memory";
    return definition->spaces == ISA_SPACE_SHARED ? "an address in .shared"
                                                  : "an address in .global";
}

const char *describe_operand(struct arena *arena, const struct subset *subset,
                             const struct isa_place *place, const struct isa_definition *definition)
{
    if (definition->kind == ISA_OPERAND_ADDRESS)
        return describe_address(arena, subset, definition);
    const char *text =
        definition->kind == ISA_OPERAND_VALUE
            ? describe_value(arena, subset, place, definition)
            : isa_shape_wanted(arena, &(struct isa_operand){.kind = definition->kind});
    if (definition->role == ISA_READ)
        return text;
    return FORMAT("%s: %s", definition->role & ISA_READ ? "source and result" : "result", text);
}
