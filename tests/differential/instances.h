/* Random instructions drawn from the tables in isa/. They use the names that frame.ptx declares. */
#ifndef TESTS_DIFFERENTIAL_INSTANCES_H
#define TESTS_DIFFERENTIAL_INSTANCES_H

#include "isa/isa.h"

struct dice {
    struct arena *arena;
    uint64_t state;
    unsigned registers_used; /* so that the registers of one instruction differ */
};

struct instance {
    struct isa_variant variant;
    const char *modifiers[ISA_MAX_SLOTS]; /* in written order, without their dots */
    const char *operands[ISA_MAX_PLACES];
    size_t modifier_count;
};

/* Less than `bound`, and the same on every machine. */
unsigned roll(struct dice *dice, size_t bound);

/* Fills the slots of a form and gives it operands that fit. If `excluded`, the modifiers are a
 * combination that the form refuses. False if no such instance turned up. */
bool draw_instance(struct dice *dice, ptxfe_opcode opcode, const struct isa_form *form,
                   bool excluded, struct instance *instance);

/* A register of a type, given as a row of isa_types. */
const char *draw_register(struct dice *dice, size_t type);

/* "add.u32 %r1, %r2, 4;" */
const char *instance_text(struct arena *arena, const struct instance *instance);

#endif
