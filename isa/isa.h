/* Resolving an instruction to a form of the description in isa/description. */
#ifndef ISA_ISA_H
#define ISA_ISA_H

#include "isa/tables.h"
#include "support/atom.h"
#include "support/codes.h"
#include "support/diagnostics.h"

#include <ptxfe/opcodes.h>

#include <stdbool.h>
#include <stdint.h>

/* One modifier of a mnemonic. */
struct isa_modifier {
    const char *slot;  /* "space"; NULL in an unknown instruction */
    const char *value; /* "global" */
};

/* What a mnemonic such as "ld.global.u32" can be. It is worked out once per module. */
struct isa_spelling {
    const char *text; /* the modifiers in written order, with no spaces */
    uint32_t length;
    const struct isa_variant *variants; /* those that the modifiers fit, best first */
    size_t variant_count;
    struct isa_complaint *complaint; /* with no variant: why, once that has been asked */
};

/* What the parser can tell of an operand without knowing any declaration. */
enum isa_shape_kind {
    ISA_SHAPE_NAME,     /* a, a.x, a+4, !a, -a, _ */
    ISA_SHAPE_CONSTANT, /* 4, 1+2 */
    ISA_SHAPE_PAREN,    /* (4): a constant, or a list of one */
    ISA_SHAPE_LIST,     /* (), (a), (4, b) */
    ISA_SHAPE_VECTOR,   /* {a, b} */
    ISA_SHAPE_PAIR,     /* d|p */
    ISA_SHAPE_ADDRESS,  /* [a+4], [a].unified */
    ISA_SHAPE_ELEMENT,  /* a[4] */
    ISA_SHAPE_GROUP     /* [a, b] */
};

struct isa_shape {
    uint8_t kind;
    uint8_t count;        /* the parts of a group, or the elements of a vector; 255 at most */
    const char *selector; /* of a name: "b10" in a.b10 and in -a.b10; else NULL */
};

/* An operand as one variant has it, with types and lengths worked out. */
struct isa_operand {
    const char *name;                      /* "d"; a pair or group has the name of its first part */
    const struct isa_operand *parts;       /* of a pair or a group */
    const struct isa_operand *alternative; /* what a declaration may show it to be; or NULL */
    const struct isa_definition *definition; /* of a pair or group: that of its first part */
    uint32_t registers;                      /* bit N: a register of type N fits */
    uint32_t plain_registers;                /* the same, or 0 if one bare register will not do */
    uint32_t options;                        /* bits of enum isa_option */
    uint16_t length;                         /* of a vector; 0 for a scalar that takes no braces */
    uint16_t likely_shapes, possible_shapes; /* bit N: enum isa_shape_kind N */
    uint8_t types[ISA_MAX_TYPES];            /* alternatives, as rows of isa_types; then zeros */
    uint8_t kind;                            /* an enum isa_operand_kind */
    uint8_t role;                            /* bits of enum isa_role */
    uint8_t spaces;                          /* of an address: bits of enum isa_space */
    uint8_t place;                           /* among the places of the form */
    uint8_t part_count;
    bool takes_any_integer;
    bool is_list; /* a call's results or arguments */
};

/* A form with its slots filled and its optional operands chosen: what an instruction points to. */
struct isa_variant {
    const struct isa_spelling *spelling;
    const char *opcode_name;              /* "ld" */
    const char *form_name;                /* NULL in an unknown instruction */
    const struct isa_modifier *modifiers; /* in written order */
    const struct isa_operand *operands;   /* NULL in an unknown instruction */
    const struct isa_form *form;          /* NULL in an unknown instruction */
    const uint8_t *choices;               /* for each slot of the form; see struct isa_slot */
    const struct isa_rule *const *rules;  /* the dynamic ones that may apply */
    uint64_t targets;                     /* those that all its other rules allow */
    uint32_t places;                      /* bit N: place N of the form is written */
    ptxfe_opcode opcode;
    uint16_t version; /* the lowest that all its other rules allow */
    uint16_t effects; /* bits of enum isa_effect */
    uint16_t rule_count;
    bool has_rules_for_plain; /* one of `rules` may apply where all operands are plain */
    uint8_t uniform;          /* an enum isa_uniform */
    uint8_t modifier_count, operand_count;
};

/* Whether an opcode is these bytes, or starts with them and a dot: "cp" and "add", but not "ad". */
bool isa_starts_opcode(const char *word, size_t length);

/* Works out a mnemonic and keeps the answer in mnemonic->meaning. Where the source had a gap
 * before a modifier, the text has one space, at the first such gap: "mad .lo.s32". Never NULL. */
const struct isa_spelling *isa_resolve_spelling(struct arena *arena, struct atom *mnemonic);

/* The first variant that these operands fit, or NULL. One that takes them for what they seem to be
 * comes before one that needs a name to be a vector or a constant. */
const struct isa_variant *isa_match_operands(const struct isa_spelling *spelling,
                                             const struct isa_shape *shapes, size_t count);

/* Why an instruction matches no form, and how to mend it. */
struct isa_mismatch {
    enum code code;
    const char *message;
    const char *note; /* or NULL */
    int operand; /* the one at fault; ISA_AT_MNEMONIC; or the operand count if some are missing */
    int first_word,
        last_word; /* at fault in the mnemonic, counting its dot-separated words from 0 */
};
enum { ISA_AT_MNEMONIC = -1 };

/* For a mnemonic that has been resolved. */
struct isa_mismatch isa_describe_mismatch(struct arena *arena, const struct atom *mnemonic,
                                          const struct isa_shape *shapes, size_t count);

/* The variant of an instruction that is kept although it matches no form. */
const struct isa_variant *isa_unknown_variant(struct arena *arena, struct atom *mnemonic);

/* The value in a slot, such as "global" for "space"; NULL if the slot is not written. */
const char *isa_slot_value(const struct isa_variant *variant, const char *slot);

/* Whether a modifier is written, in any slot. */
bool isa_has_modifier(const struct isa_variant *variant, const char *value);

/* The position of an operand, or of the pair or group that holds it; -1 if it is not written. */
int isa_operand_position(const struct isa_variant *variant, const char *name);

/* The word in a slot, as a row of isa_words; 0 if the slot is not written. */
size_t isa_slot_word(const struct isa_variant *variant, size_t slot);

/* Whether those tests of a condition hold that take no module and no real operands to answer. */
bool isa_may_hold(const struct isa_variant *variant, const struct isa_condition *condition);

/* Whether an operand has this video selector, such as "b10". */
bool isa_takes_selector(const struct isa_operand *operand, const char *selector);

bool isa_is_in(struct isa_rows intervals, int64_t value);

/* Lookups by name, without the dot. They give 0, PTXFE_OP_UNKNOWN or NULL for anything else. */
size_t isa_find_word(const char *text, size_t length);
ptxfe_opcode isa_find_opcode(const char *name);
size_t isa_find_type(const char *name);
const struct isa_target *isa_find_target(const char *name);   /* "sm_90a" or "compute_90a" */
const struct isa_special *isa_find_special(const char *name); /* "%tid" or "%envreg7" */

static inline bool isa_takes_integers(const struct isa_type *type)
{
    return type->kind != ISA_TYPE_FLOAT && type->kind != ISA_TYPE_PACKED;
}

/* Of at most 64 bits, and in one lane. */
static inline bool isa_is_scalar_integer(const struct isa_type *type)
{
    return (type->kind == ISA_TYPE_BITS || type->kind == ISA_TYPE_UNSIGNED ||
            type->kind == ISA_TYPE_SIGNED) &&
           type->lanes == 1 && type->bits <= 64;
}

/* Whether a vector of this many elements may stand for a scalar operand, as in mov.b64 d,
 * {a, b}. */
static inline bool isa_packs(const struct isa_operand *operand, size_t count)
{
    return operand->options & ISA_OPTION_PACKED && (count == 1 || count == 2 || count == 4) &&
           isa_types[operand->types[0]].bits >= 8 * count;
}

static inline bool isa_pads(const struct isa_operand *operand, size_t count)
{
    return operand->options & ISA_OPTION_PADDED && (count == 2 || count == 4) &&
           count > operand->length;
}

/* A target as a set of one. */
static inline uint64_t isa_target_bit(const struct isa_target *target)
{
    return (uint64_t)1 << (target - isa_targets);
}

/* "add{.sat}.type d, a, b" */
const char *isa_form_syntax(struct arena *arena, ptxfe_opcode opcode, const struct isa_form *form);

/* The opcode nearest to a misspelt one, or NULL. */
const char *isa_suggest_opcode(const char *name);

#endif
