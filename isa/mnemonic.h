/* Inside isa/: a mnemonic cut into words, and those words put into the slots of a form. */
#ifndef ISA_MNEMONIC_H
#define ISA_MNEMONIC_H

#include "isa/isa.h"

enum { ISA_MAX_MODIFIERS = 32 };

struct mnemonic {
    const char *text;
    size_t length;
    ptxfe_opcode opcode;
    size_t opcode_length;
    size_t count;     /* of modifiers */
    size_t first_gap; /* the modifier that a space precedes, or SIZE_MAX */
    bool is_too_long; /* there are more modifiers than these */
    uint16_t words[ISA_MAX_MODIFIERS];
};

struct assignment {
    uint8_t slots[ISA_MAX_MODIFIERS]; /* of each modifier */
    uint8_t choices[ISA_MAX_SLOTS];   /* of each slot */
    uint32_t filled;                  /* bit N: slot N has a choice */
};

/* Finding the best advice is slow, and a module may repeat one unknown mnemonic many times. */
struct isa_complaint {
    struct arena *arena; /* of the spelling */
    struct isa_mismatch mismatch;
};

struct mnemonic isa_split_mnemonic(const char *text, size_t length);

static inline const struct isa_slot *isa_form_slot(const struct isa_form *form, size_t slot)
{
    return &isa_slots[form->slots.first + slot];
}

/* The choice that this word is in this slot, or 0. */
uint8_t isa_choice_of(const struct isa_slot *slot, size_t word);

/* The earlier modifier that this one repeats, or the modifier itself. */
size_t isa_first_use(const struct mnemonic *mnemonic, size_t modifier);

/* The first slot that a modifier may take, given the order of its class and the earlier ones. */
size_t isa_lowest_slot(const struct mnemonic *mnemonic, const struct assignment *assignment,
                       size_t modifier);

/* Finds a slot for every modifier and, if `completely`, a modifier for every required slot. */
bool isa_assign_slots(const struct mnemonic *mnemonic, const struct isa_form *form, bool completely,
                      struct assignment *assignment);

/* The first modifier that should follow the opcode at once but does not; else the count. */
size_t isa_first_detached(const struct mnemonic *mnemonic, const struct isa_form *form,
                          const struct assignment *assignment);

/* The rule by which a form refuses this choice of modifiers, or NULL. */
const struct isa_rule *isa_find_exclusion(const struct isa_form *form, const uint8_t *choices);

/* Completes `variant`, whose form and choices are set, with the optional operands in `groups`.
 * False if a group is empty under these modifiers, so that the variant would repeat another. */
bool isa_build_variant(struct arena *arena, struct isa_variant *variant, unsigned groups);

/* A row of isa_types. */
uint8_t isa_type_from(const struct isa_variant *variant, struct isa_type_source from);

/* Rounded up, since a fraction of a register takes a whole one. 0 if there are no factors. */
unsigned isa_product(const struct isa_variant *variant, struct isa_rows factors);

bool isa_shape_fits(const struct isa_operand *operand, const struct isa_shape *shape);

/* Why the modifiers of a mnemonic fit no form. */
struct isa_mismatch isa_describe_mnemonic(struct arena *arena, const struct atom *mnemonic);

#endif
