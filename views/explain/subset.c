#include "views/explain/subset.h"

size_t word_of_choice(const struct subset *subset, size_t slot, size_t choice)
{
    return choice ? isa_word_lists[isa_form_slot(subset->form, slot)->values.first + choice - 1]
                  : 0;
}

struct isa_variant first_variant(const struct subset *subset, uint8_t choices[ISA_MAX_SLOTS])
{
    for (size_t slot = 0; slot < subset->form->slots.count; slot++)
        choices[slot] = (uint8_t)__builtin_ctzll(subset->choices[slot]);
    return (struct isa_variant){.opcode = subset->opcode, .form = subset->form, .choices = choices};
}

/* ---- Conditions ---- */

static enum truth is_among(uint64_t possible, uint64_t wanted)
{
    if (!(possible & wanted))
        return NEVER;
    return possible & ~wanted ? SOMETIMES : ALWAYS;
}

static enum truth are_equal(const struct subset *subset, size_t left, size_t right)
{
    if (!is_single(subset->choices[left]) || !is_single(subset->choices[right]))
        return SOMETIMES;
    size_t word = word_of_choice(subset, left, (size_t)__builtin_ctzll(subset->choices[left]));
    return word == word_of_choice(subset, right, (size_t)__builtin_ctzll(subset->choices[right]))
               ? ALWAYS
               : NEVER;
}

static bool may_be_defined(const struct subset *subset, size_t place)
{
    ISA_FOR_ROWS (struct isa_definition, definition, isa_definitions,
                  isa_places[subset->form->places.first + place].definitions)
        if (condition_holds(subset, &definition->condition) != NEVER)
            return true;
    return false;
}

static enum truth plain_test_holds(const struct subset *subset, const struct isa_test *test)
{
    switch (test->kind) {
    case ISA_TEST_SLOT:
        return is_among(subset->choices[test->subject], test->value);
    case ISA_TEST_SAME_SLOTS:
        return are_equal(subset, test->subject, test->value);
    case ISA_TEST_TARGET:
        return is_among(subset->platforms.targets, test->value);
    case ISA_TEST_VERSION:
        if (subset->platforms.newest < test->value)
            return NEVER;
        return subset->platforms.oldest < test->value ? SOMETIMES : ALWAYS;
    case ISA_TEST_TEXMODE:
        return SOMETIMES;
    default:
        return may_be_defined(subset, test->subject) ? SOMETIMES : NEVER;
    }
}

enum truth test_holds(const struct subset *subset, const struct isa_test *test)
{
    enum truth truth = plain_test_holds(subset, test);
    return test->negated ? ALWAYS - truth : truth;
}

enum truth condition_holds(const struct subset *subset, const struct isa_condition *condition)
{
    enum truth all = ALWAYS;
    ISA_FOR_ROWS (struct isa_test, test, isa_tests, condition->tests) {
        enum truth truth = test_holds(subset, test);
        if (truth == NEVER)
            return NEVER;
        all = truth < all ? truth : all;
    }
    return all;
}

bool is_refused(const struct subset *subset, struct isa_rows rules)
{
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, rules) {
        bool refuses = rule->kind == ISA_RULE_EXCLUDE || rule->kind == ISA_RULE_REFUSE ||
                       (rule->kind == ISA_RULE_NEEDS && !can_meet(subset->platforms, rule));
        if (refuses && condition_holds(subset, &rule->condition) == ALWAYS)
            return true;
    }
    return false;
}

/* ---- Searching, one slot after another ---- */

struct search {
    struct subset subset;
    struct isa_rows unwanted; /* definitions, none of which may be in force */
    mnemonic_visitor *accept; /* NULL takes the first */
    void *context;
};

static bool is_hopeless(const struct search *search)
{
    ISA_FOR_ROWS (struct isa_definition, definition, isa_definitions, search->unwanted)
        if (condition_holds(&search->subset, &definition->condition) == ALWAYS)
            return true;
    return is_refused(&search->subset, search->subset.form->rules);
}

/* No modifier, or else a type of 32 bits, makes the most familiar example. But a slot that is just
 * .u32 or .u64 gives the size of an address. */
static size_t plainest_choice(const struct subset *subset, size_t slot, uint64_t choices)
{
    bool is_address_size = isa_form_slot(subset->form, slot)->values.count == 2 &&
                           isa_words[word_of_choice(subset, slot, 2)].type == isa_find_type("u64");
    for (uint64_t rest = choices; rest; rest &= rest - 1) {
        size_t choice = (size_t)__builtin_ctzll(rest);
        unsigned bits = isa_types[isa_words[word_of_choice(subset, slot, choice)].type].bits;
        if (!choice || bits == (is_address_size ? 64 : 32))
            return choice;
    }
    return (size_t)__builtin_ctzll(choices);
}

/* From the last slot, since the types come last and most rules turn on them. */
static bool search_slots(struct search *search, size_t count)
{
    if (is_hopeless(search))
        return false;
    while (count > 0 && is_single(search->subset.choices[count - 1]))
        count--;
    if (count == 0)
        return !search->accept || search->accept(&search->subset, search->context);
    uint64_t *choices = &search->subset.choices[count - 1];
    uint64_t all = *choices;
    for (uint64_t rest = all; rest; rest &= ~*choices) {
        *choices = (uint64_t)1 << plainest_choice(&search->subset, count - 1, rest);
        if (search_slots(search, count - 1))
            return true;
    }
    *choices = all;
    return false;
}

bool find_mnemonic(const struct subset *subset, mnemonic_visitor *accept, void *context)
{
    struct search search = {.subset = *subset, .accept = accept, .context = context};
    return search_slots(&search, subset->form->slots.count);
}

void narrow_subset(struct subset *subset)
{
    for (size_t slot = 0; slot < subset->form->slots.count; slot++)
        for (uint64_t rest = subset->choices[slot]; rest; rest &= rest - 1) {
            struct subset part = *subset;
            part.choices[slot] = rest & -rest;
            if (!find_mnemonic(&part, NULL, NULL))
                subset->choices[slot] &= ~part.choices[slot];
        }
}

enum truth place_is_defined(const struct subset *subset, const struct isa_place *place)
{
    if (!may_be_defined(subset, (size_t)(place - isa_places) - subset->form->places.first))
        return NEVER;
    struct search search = {.subset = *subset, .unwanted = place->definitions};
    return search_slots(&search, subset->form->slots.count) ? SOMETIMES : ALWAYS;
}

bool subset_of_form(struct subset *subset, const struct mnemonic *mnemonic, bool is_whole)
{
    const struct isa_form *form = subset->form;
    struct assignment assignment;
    if (!isa_assign_slots(mnemonic, form, is_whole, &assignment))
        return false;
    for (size_t slot = 0; slot < form->slots.count; slot++) {
        uint64_t values = ((uint64_t)1 << isa_form_slot(form, slot)->values.count) - 1;
        subset->choices[slot] = is_whole || assignment.choices[slot]
                                    ? (uint64_t)1 << assignment.choices[slot]
                                    : values << 1 | !(form->required_slots >> slot & 1);
    }
    return true;
}
