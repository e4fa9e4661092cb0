/* The description's definitions and conditions, in English. */
#ifndef VIEWS_EXPLAIN_WORDING_H
#define VIEWS_EXPLAIN_WORDING_H

#include "views/explain/subset.h"

/* ".rn, .rz or .rm", for the choices among these that are modifiers. */
const char *describe_choices(struct arena *arena, const struct subset *subset, size_t slot,
                             uint64_t choices);

/* What a slot is called in the syntax: its name, or its value if it can have only one. */
const char *slot_label(const struct subset *subset, size_t slot);

/* "with .v2 and without .sat". It leaves out what always holds, and so may be empty. */
const char *describe_condition(struct arena *arena, const struct subset *subset,
                               const struct isa_condition *condition);

/* "PTX 7.8 and sm_90 or later"; empty if that is all versions and targets. */
const char *describe_needs(struct arena *arena, unsigned version, uint64_t targets);

/* "result: 4 registers of .f32 in braces" */
const char *describe_operand(struct arena *arena, const struct subset *subset,
                             const struct isa_place *place,
                             const struct isa_definition *definition);

#endif
