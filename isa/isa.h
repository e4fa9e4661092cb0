/* Resolving an instruction to a form of the description in isa/description. */
#ifndef ISA_ISA_H
#define ISA_ISA_H

#include "support/atom.h"
#include "support/diagnostics.h"

#include <stdbool.h>
#include <stdint.h>

enum { ISA_MAX_OPERANDS = 16 };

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

enum isa_role { ISA_READ = 1, ISA_WRITE = 2 };

/* An operand as one variant has it, with types and lengths worked out. */
struct isa_operand {
    const char *name; /* "d"; a pair or group has the name of its first part */
    uint8_t role;     /* bits of enum isa_role */
    bool is_list;     /* a call's results or arguments */
    uint8_t part_count;
    const struct isa_operand *parts; /* of a pair or a group */
};

/* A form with its slots filled and its optional operands chosen: what an instruction points to. */
struct isa_variant {
    const struct isa_spelling *spelling;
    const char *opcode_name; /* "ld" */
    const char *form_name;   /* NULL in an unknown instruction */
    const struct isa_modifier *modifiers; /* in written order */
    const struct isa_operand *operands;   /* NULL in an unknown instruction */
    uint8_t modifier_count, operand_count;
};

/* Whether an opcode is these bytes, or starts with them and a dot: "cp" and "add", but not "ad". */
bool isa_starts_opcode(const char *word, size_t length);

/* Works out a mnemonic and keeps the answer in mnemonic->spelling. Where the source had a gap
 * before a modifier, the text has one space, at the first such gap: "mad .lo.s32". Never NULL. */
const struct isa_spelling *isa_resolve_spelling(struct arena *arena, struct atom *mnemonic);

/* The first variant that these operands fit, or NULL. */
const struct isa_variant *isa_match_operands(const struct isa_spelling *spelling,
                                             const struct isa_shape *shapes, size_t count);

/* Why an instruction matches no form, and how to mend it. */
struct isa_mismatch {
    const char *message;
    const char *note; /* or NULL */
    int operand;      /* the one at fault; ISA_AT_MNEMONIC; or the operand count if some are missing */
    int first_word, last_word; /* at fault in the mnemonic, counting its dot-separated words from 0 */
};
enum { ISA_AT_MNEMONIC = -1 };

struct isa_mismatch isa_describe_mismatch(struct arena *arena, const struct atom *mnemonic,
                                          const struct isa_shape *shapes, size_t count);

/* The variant of an instruction that is kept although it matches no form. */
const struct isa_variant *isa_unknown_variant(struct arena *arena, struct atom *mnemonic);

#endif
