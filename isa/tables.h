/* The constant tables that the generator writes from isa/description.
 *
 * Rows refer to each other by index and to text by offset. With no pointers there is nothing to
 * relocate, so a program pays only for the pages that it reads. */
#ifndef ISA_TABLES_H
#define ISA_TABLES_H

#include "isa/keywords.h"
#include "isa/layout.h"

#include <ptxfe/analysis.h>
#include <ptxfe/instruction.h>

#include <stdbool.h>
#include <stdint.h>

/* An offset into isa_strings; 0 is the empty text. */
typedef uint32_t isa_text;

/* Consecutive rows of a table. */
struct isa_rows {
    uint32_t first, count;
};

#define ISA_FOR_ROWS(type, row, table, rows)                                                       \
    for (const type *row = (table) + (rows).first; row < (table) + (rows).first + (rows).count;    \
         row++)

/* Versions compare as numbers: 8.7 is 87. */
#define ISA_VERSION(major, minor) ((major)*10U + (minor))

enum isa_role { ISA_READ = 1, ISA_WRITE = 2 };

#define ISA_EFFECT_BIT(name, ...) ISA_EFFECT_##name = PTXFE_EFFECT_##name,
enum isa_effect { ISA_EFFECTS(ISA_EFFECT_BIT) };

enum isa_space {
    ISA_SPACE_GENERIC = 1 << 0,
    ISA_SPACE_GLOBAL = 1 << 1,
    ISA_SPACE_CONST = 1 << 2,
    ISA_SPACE_LOCAL = 1 << 3,
    ISA_SPACE_SHARED = 1 << 4,
    ISA_SPACE_PARAM = 1 << 5,
    ISA_SPACE_TMEM = 1 << 6
};

/* A modifier, a selector, an opcode, or the first words of an opcode. Row 0 is no word. */
struct isa_word {
    isa_text text;
    uint16_t opcode;
    uint8_t length;
    uint8_t type;        /* its row in isa_types, or 0 */
    uint8_t space;       /* an enum isa_space, or 0 */
    uint8_t exact_space; /* a ptxfe_space, which tells .shared::cluster from .shared */
    uint8_t order;       /* which ordered class it is in, or 0 */
    bool repeatable, starts_opcode;
};

enum isa_type_kind {
    ISA_TYPE_ANY,
    ISA_TYPE_PREDICATE,
    ISA_TYPE_BITS,
    ISA_TYPE_UNSIGNED,
    ISA_TYPE_SIGNED,
    ISA_TYPE_FLOAT,
    ISA_TYPE_PACKED /* several values in one, or a format that has no constants */
};

/* Row 0 is no type in particular. The types that a register can have are among the first 32. */
struct isa_type {
    isa_text name;
    uint32_t registers;       /* bit N: a register of type N may hold it */
    uint32_t wider_registers; /* those that the option `wider` adds */
    uint16_t bits;
    uint8_t kind;
    uint8_t doubled;                /* the type of this kind with twice the bits, or 0 */
    uint8_t filled;                 /* the type of 32 bits whose lanes have this one, or 0 */
    uint8_t lane_kind, lane_format; /* a ptxfe_type_kind and a ptxfe_float_format */
    uint8_t lanes;
};

/* In a set of targets, bit N stands for row N. */
struct isa_target {
    isa_text name;
    uint16_t number;         /* 90 in sm_90a */
    uint16_t present_number; /* the same, unless it has been renamed */
    uint16_t version;
    uint16_t shared_kilobytes; /* the most static shared memory that a kernel may have */
    char suffix;               /* 'a', 'f' or 0 */
};

struct isa_special {
    isa_text name, summary; /* "%envreg" for %envreg0 to %envreg31 */
    struct isa_rows rules;
    uint32_t types; /* bit N: it may be read as type N, as older code does */
    uint8_t type;
    uint8_t length; /* of a vector, or 0 */
    uint8_t range;  /* how many numbered registers there are, or 0 */
};

/* Indexed by ptxfe_opcode. */
struct isa_opcode {
    isa_text name, summary;
    struct isa_rows forms;
    uint16_t version; /* the first that has any form */
};

struct isa_form {
    uint64_t filter; /* see isa_filter_bit */
    isa_text name;
    isa_text modifier_syntax, operand_syntax; /* "{.sat}.type" and "d, a, b" */
    struct isa_rows slots, places, rules, accesses;
    uint32_t required_slots; /* bit N: slot N must be written */
    uint8_t optional_groups; /* how many runs of operands are in braces */
    bool has_attached_slots;
    uint16_t wait;        /* the opcode that waits for it, if it holds registers until then */
    uint32_t held_places; /* bit N: it holds those of place N */
};

/* A slot's choice is 0 when it is not written, else 1 + the position of its value. */
struct isa_slot {
    uint64_t filter; /* see isa_filter_bit */
    isa_text name;
    struct isa_rows values; /* in isa_word_lists */
    uint8_t attached;       /* its rank, from 1, among the slots that must follow the opcode */
};

enum isa_joint {
    ISA_JOINT_ALONE,
    ISA_JOINT_AFTER_BAR,     /* p in d|p */
    ISA_JOINT_AFTER_SLASH,   /* b in a/b */
    ISA_JOINT_OPENS_BRACKET, /* a in [a] and [a, b] */
    ISA_JOINT_IN_BRACKET,    /* b in [a, b] */
    ISA_JOINT_IN_PARENS
};

/* A name in the operand syntax of a form. Its joint says how it joins the one before. */
struct isa_place {
    isa_text name;
    struct isa_rows definitions, meanings; /* of each, the first one in force wins */
    uint8_t joint;
    uint8_t optional_group; /* from 1; 0 if it is not optional */
};

#define ISA_TRAIT_RANK(name, word) ISA_TRAIT_RANK_##name,
#define ISA_TRAIT_BIT(name, word) ISA_TRAIT_##name = 1 << ISA_TRAIT_RANK_##name,
enum { ISA_TRAITS(ISA_TRAIT_RANK) };
enum isa_trait { ISA_TRAITS(ISA_TRAIT_BIT) };

/* The first three kinds are settled by the variant, the others by the checker. */
enum isa_test_kind {
    ISA_TEST_SLOT,       /* bit N of `value`: slot `subject` may have choice N */
    ISA_TEST_SAME_SLOTS, /* slots `subject` and `value` hold one word */
    ISA_TEST_PRESENT,    /* place `subject` is written */
    ISA_TEST_VERSION,    /* the version is `value` or later */
    ISA_TEST_TARGET,     /* the target is in the set `value` */
    ISA_TEST_TEXMODE,    /* textures and samplers are independent */
    ISA_TEST_TRAIT,      /* place `subject` has one of the traits in `value` */
    ISA_TEST_RANGE /* it is a constant in the intervals at `value`, whose high half counts them */
};

struct isa_test {
    uint64_t value;
    uint8_t kind, subject;
    bool negated;
};

struct isa_condition {
    struct isa_rows tests; /* all must hold */
};

/* The threads that all get one result from an instruction or a special register. */
enum isa_uniform { ISA_UNIFORM_NONE, ISA_UNIFORM_WARP, ISA_UNIFORM_BLOCK };

enum isa_rule_kind {
    ISA_RULE_NEEDS,
    ISA_RULE_EFFECTS,
    ISA_RULE_UNIFORM, /* its value is an enum isa_uniform */
    ISA_RULE_EXCLUDE, /* a `refuse` that tests only slots: the form does not match */
    ISA_RULE_REFUSE,
    ISA_RULE_CHECK
};

struct isa_rule {
    uint64_t targets; /* of `needs` */
    struct isa_condition condition;
    isa_text text;  /* the targets in words, the message, or the name of the check */
    uint16_t value; /* the version needed, the effects, or the position in ISA_CHECKS */
    uint8_t kind;
    bool is_dynamic; /* it takes a module or real operands to tell whether it applies */
};

enum isa_operand_kind {
    ISA_OPERAND_VALUE,
    ISA_OPERAND_ADDRESS,
    ISA_OPERAND_TEXTURE,
    ISA_OPERAND_SAMPLER,
    ISA_OPERAND_TEXTURE_SAMPLER, /* either */
    ISA_OPERAND_SURFACE,
    ISA_OPERAND_LABEL,
    ISA_OPERAND_LABELS,
    ISA_OPERAND_CALLEE,
    ISA_OPERAND_PROTOTYPE,
    ISA_OPERAND_LIST,
    ISA_OPERAND_PAIR, /* d|p; this and the next have parts, and no definition of their own */
    ISA_OPERAND_GROUP /* [a, b] */
};

#define ISA_OPTION_RANK(name, word) ISA_OPTION_RANK_##name,
#define ISA_OPTION_BIT(name, word) ISA_OPTION_##name = 1 << ISA_OPTION_RANK_##name,
enum { ISA_OPTIONS(ISA_OPTION_RANK) };
enum isa_option { ISA_OPTIONS(ISA_OPTION_BIT) };

enum isa_source {
    ISA_SOURCE_NONE,
    ISA_SOURCE_FIXED,
    ISA_SOURCE_SLOT,
    ISA_SOURCE_DOUBLED_SLOT,
    ISA_SOURCE_FILLED_SLOT
};

struct isa_type_source {
    uint8_t source;
    uint8_t index; /* of the type or the slot */
};

/* One term of a vector's length. */
struct isa_factor {
    uint16_t number; /* a constant or, with a `measure`, a slot */
    char measure;    /* 0; '#' for the slot's number; 'm', 'n' or 'k'; or 'b' for its bits */
    bool divides;
};

struct isa_interval {
    int64_t low, high, step;
};

/* Selectors such as .b3210: the letter and `count` digits, each from `low` to `high`. */
struct isa_lanes {
    char letter;
    uint8_t count, low, high;
};

struct isa_definition {
    struct isa_condition condition;
    struct isa_rows factors, intervals;
    struct isa_rows selectors; /* in isa_word_lists */
    struct isa_lanes lanes;
    struct isa_type_source types[ISA_MAX_TYPES];
    uint32_t options;
    uint32_t unfit_registers; /* although their type would allow them */
    uint8_t kind, role;
    uint8_t spaces;
    uint8_t space_slot; /* 1 + the slot that names the space, or 0 */
};

/* The type that an operand is read or written as, where its definition lets in others. */
struct isa_meaning {
    struct isa_condition condition;
    struct isa_type_source type;
};

/* What an `access` clause says. Of those for one place and addressing, the first in force wins. */
struct isa_access {
    struct isa_condition condition;
    struct isa_rows bytes, align, lanes; /* products in isa_factors; no rows if not stated */
    uint8_t place;
    uint8_t addressing;              /* a ptxfe_addressing */
    uint8_t role;                    /* bits of enum isa_role; 0 if it touches nothing */
    uint8_t extent;                  /* a ptxfe_extent */
    uint8_t space;                   /* a ptxfe_space; with none, nor a slot, the operand's own */
    uint8_t space_slot;              /* 1 + the slot that names the space, or 0 */
    uint8_t size_place, limit_place; /* 1 + the operand that gives the size, or lowers it; or 0 */
    uint8_t stride_place;            /* likewise the one that, if written, sets the rows apart */
    uint8_t threads;                 /* 0 if not stated */
};

extern const char isa_strings[];
extern const uint16_t isa_buckets[ISA_BUCKET_COUNT], isa_word_lists[];
extern const struct isa_word isa_words[];
extern const struct isa_type isa_types[];
extern const struct isa_target isa_targets[];
extern const struct isa_special isa_specials[];
extern const struct isa_opcode isa_opcodes[];
extern const struct isa_form isa_forms[];
extern const struct isa_slot isa_slots[];
extern const struct isa_place isa_places[];
extern const struct isa_test isa_tests[];
extern const struct isa_rule isa_rules[];
extern const struct isa_factor isa_factors[];
extern const struct isa_interval isa_intervals[];
extern const struct isa_definition isa_definitions[];
extern const struct isa_meaning isa_meanings[];
extern const struct isa_access isa_accesses[];
extern const size_t isa_target_count, isa_special_count;

static inline const char *isa_string(isa_text text)
{
    return isa_strings + text;
}

static inline const char *isa_word_text(size_t word)
{
    return isa_string(isa_words[word].text);
}

#endif
