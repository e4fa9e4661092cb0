/* Pieces of English for messages about instructions. */
#ifndef ISA_PHRASE_H
#define ISA_PHRASE_H

#include "isa/isa.h"

/* Distinct items, to be written as "a, b or c". Those that do not fit are left out. */
struct isa_choices {
    const char *items[64];
    size_t count;
};

void isa_add_choice(struct isa_choices *choices, const char *item);

/* Each item follows `prefix`. A very long list ends in "...". */
const char *isa_join_choices(struct arena *arena, const struct isa_choices *choices,
                             const char *prefix);

/* What a message calls an instruction: its mnemonic, or only its opcode if that is long. */
const char *isa_short_name(const struct isa_variant *variant);

/* "d|p, [a], b" */
const char *isa_operand_syntax(struct arena *arena, const struct isa_variant *variant);

/* "a vector of 4 elements", "an address in brackets" */
const char *isa_shape_wanted(struct arena *arena, const struct isa_operand *operand);

#endif
