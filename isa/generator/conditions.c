/* A condition is compiled for each form anew, so tests that the form settles cost nothing later. */
#include "isa/generator/generator.h"

#include <inttypes.h>

static const char traits[] = ISA_TRAITS(SPACED_WORD);

struct builder {
    const struct form *form;
    const struct clause *at;
    struct condition condition;
    bool negated; /* of the test at hand */
};

static void add_settled(struct builder *builder, bool holds)
{
    builder->condition.never |= holds == builder->negated;
}

static void add_test(struct builder *builder, const char *kind, int subject, const char *value)
{
    PUSH(&builder->condition.tests,
         FORMAT("{%s, %s, %d, %d}", value, c_name("ISA_TEST", kind), subject, builder->negated));
}

/* Bit 0 of `choices` is absence. */
static void add_choice_test(struct builder *builder, int index, uint64_t choices)
{
    uint64_t possible = 1;
    if (index >= 0) {
        const struct slot *slot = &builder->form->slots.items[index];
        possible = (((uint64_t)1 << slot->values.count) - 1) << 1 | slot->optional;
    }
    choices &= possible;
    if (choices == 0 || choices == possible)
        add_settled(builder, choices != 0);
    else
        add_test(builder, "slot", index, FORMAT("%#" PRIx64, choices));
}

static int known_slot(const struct builder *builder, const char *name)
{
    require_known_name(builder->form, builder->at, name);
    return find_slot(builder->form, name);
}

static void add_presence_test(struct builder *builder, const char *name)
{
    int slot = known_slot(builder, name);
    int place = find_place(builder->form, name);
    if (slot >= 0 || place < 0) {
        add_choice_test(builder, slot, ~(uint64_t)1);
        return;
    }
    builder->condition.tests_presence = true;
    add_test(builder, "present", place, "0");
}

static void add_same_slots_test(struct builder *builder, int left, int right)
{
    if (left >= 0 && right >= 0)
        add_test(builder, "same_slots", left, FORMAT("%d", right));
    else
        add_choice_test(builder, left >= 0 ? left : right, 1);
}

static strings known_values(const struct builder *builder, const char *text)
{
    strings values = split(text, "|");
    for (size_t i = 0; i < values.count; i++) {
        const char *value = values.items[i];
        if (value[0] != '$' && !equal(value, "none") && !class_of(builder->at, value))
            require_known_name(builder->form, builder->at, value);
    }
    return expand_sets(builder->at, values);
}

static void add_value_test(struct builder *builder, int slot, const char *text)
{
    strings values = known_values(builder, text);
    uint64_t choices = position_in(values, "none") >= 0;
    for (size_t i = 0; slot >= 0 && i < values.count; i++) {
        int position = position_in(builder->form->slots.items[slot].values, values.items[i]);
        if (position >= 0)
            choices |= (uint64_t)2 << position;
    }
    add_choice_test(builder, slot, choices);
}

static void add_comparison(struct builder *builder, const char *name, const char *text)
{
    if (equal(name, "opcode")) {
        add_settled(builder, position_in(known_values(builder, text), builder->form->opcode) >= 0);
    } else if (equal(name, "target")) {
        builder->condition.is_dynamic = true;
        add_test(builder, "target", 0,
                 FORMAT("%#" PRIx64, parse_targets(builder->at, split(text, "|")).members));
    } else if (equal(name, "texmode") && is_one_of(text, "independent unified")) {
        builder->condition.is_dynamic = true;
        builder->negated ^= equal(text, "unified");
        add_test(builder, "texmode", 0, "0");
    } else if (text[0] == '@') {
        add_same_slots_test(builder, known_slot(builder, name), known_slot(builder, text + 1));
    } else {
        add_value_test(builder, known_slot(builder, name), text);
    }
}

static void add_operand_test(struct builder *builder, const char *kind, const char *name,
                             const char *value)
{
    require_known_name(builder->form, builder->at, name);
    int place = find_place(builder->form, name);
    if (place < 0) {
        add_settled(builder, false);
        return;
    }
    builder->condition.is_dynamic = true;
    add_test(builder, kind, place, value);
}

static void add_range_test(struct builder *builder, const char *name, const char *text)
{
    strings rows = parse_intervals(builder->at, text);
    add_operand_test(builder, "range", name,
                     FORMAT("%zuULL << 32 | %zu", rows.count, store_rows(INTERVALS, rows)));
}

static void add_trait_test(struct builder *builder, const char *name, const char *text)
{
    strings names = split(text, "|");
    for (size_t i = 0; i < names.count; i++) {
        if (!is_one_of(names.items[i], traits))
            fail(builder->at, "'%s' is not one of the traits:%s", names.items[i], traits);
        names.items[i] = c_name("ISA_TRAIT", names.items[i]);
    }
    add_operand_test(builder, "trait", name, join(names, " | "));
}

static void parse_test(struct builder *builder, const char **words, size_t count)
{
    const char *last = count ? words[count - 1] : "";
    const char *relation = count > 2 ? words[1] : "";
    if (count == 1 || (count == 2 && equal(words[0], "not"))) {
        builder->negated = count == 2;
        add_presence_test(builder, last);
    } else if (equal(relation, "is") && (count == 3 || (count == 4 && equal(words[2], "not")))) {
        builder->negated = count == 4;
        add_trait_test(builder, words[0], last);
    } else if (count > 2 && count < 5 && equal(words[count - 2], "in") &&
               (count == 3 || equal(relation, "not"))) {
        builder->negated = count == 4;
        add_range_test(builder, words[0], last);
    } else if (count == 3 && is_one_of(relation, "= !=")) {
        builder->negated = equal(relation, "!=");
        add_comparison(builder, words[0], last);
    } else if (count == 3 && equal(words[0], "version") && is_one_of(relation, ">= <")) {
        builder->negated = equal(relation, "<");
        builder->condition.is_dynamic = true;
        add_test(builder, "version", 0, FORMAT("%u", parse_version(builder->at, last)));
    } else {
        fail(builder->at, "cannot read the condition '%s'", builder->at->condition);
    }
}

struct condition parse_condition(const struct form *form, const struct clause *clause)
{
    struct builder builder = {.form = form, .at = clause};
    if (!clause->condition)
        return builder.condition;
    strings words = split(clause->condition, " ");
    size_t start = 0;
    for (size_t i = 0; i <= words.count; i++) {
        /* "and" is also a modifier, as in "if op = and". */
        bool is_value = i == start || is_one_of(words.items[i - 1], "= != not");
        if (i < words.count && (is_value || !equal(words.items[i], "and")))
            continue;
        parse_test(&builder, words.items + start, i - start);
        start = i + 1;
    }
    return builder.condition;
}

const char *add_condition(const struct condition *condition)
{
    return FORMAT("{%s}", add_rows(TESTS, condition->tests));
}
