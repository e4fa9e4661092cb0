/* The part of a form that a question is about: some of its modifiers, versions and targets. */
#ifndef VIEWS_EXPLAIN_SUBSET_H
#define VIEWS_EXPLAIN_SUBSET_H

#include "isa/mnemonic.h"

struct platforms {
    unsigned oldest, newest; /* versions */
    uint64_t targets;
};

/* Whether some of them have what a `needs` rule asks for. */
static inline bool can_meet(struct platforms platforms, const struct isa_rule *needs)
{
    return platforms.newest >= needs->value && platforms.targets & needs->targets;
}

struct subset {
    struct platforms platforms;
    ptxfe_opcode opcode;
    const struct isa_form *form;     /* NULL for a special register */
    uint64_t choices[ISA_MAX_SLOTS]; /* bit N: the slot may have choice N */
};

/* For the instructions of a subset. SOMETIMES is also the answer where it cannot tell. */
enum truth { NEVER, SOMETIMES, ALWAYS };

enum truth test_holds(const struct subset *subset, const struct isa_test *test);
enum truth condition_holds(const struct subset *subset, const struct isa_condition *condition);

/* Whether one of these rules surely refuses all of the subset. */
bool is_refused(const struct subset *subset, struct isa_rows rules);

/* Sets the choices: these modifiers and, unless `is_whole`, any others. False if they do
 * not fit. */
bool subset_of_form(struct subset *subset, const struct mnemonic *mnemonic, bool is_whole);

/* Drops each choice that no allowed mnemonic makes. */
void narrow_subset(struct subset *subset);

/* Whether the modifiers bring an operand with them. */
enum truth place_is_defined(const struct subset *subset, const struct isa_place *place);

/* Offers the allowed mnemonics, the plainest first, each as a subset with one choice in every slot,
 * until `accept` returns true. Returns whether it did. */
typedef bool mnemonic_visitor(const struct subset *mnemonic, void *context);
bool find_mnemonic(const struct subset *subset, mnemonic_visitor *accept, void *context);

static inline bool is_single(uint64_t choices)
{
    return !(choices & (choices - 1));
}

/* A row of isa_words; 0 for choice 0. */
size_t word_of_choice(const struct subset *subset, size_t slot, size_t choice);

/* A variant with no operands that has each slot's first choice, kept in `choices`. */
struct isa_variant first_variant(const struct subset *subset, uint8_t choices[ISA_MAX_SLOTS]);

#endif
