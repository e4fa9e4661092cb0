/* ptxfe: reading instructions. Include <ptxfe/ptxfe.h>.
 *
 * Given NULL or a node that is no instruction, these give NULL, 0 or false.
 *
 * A few facts turn on a declaration, such as whether cp.async's last operand is a predicate.
 * ptxfe_operand_type, ptxfe_immediate_of and ptxfe_accesses_of bind names on demand, as the calls
 * of <ptxfe/symbol.h> do. The others only read, and see declarations once names have been bound. */
#ifndef PTXFE_INSTRUCTION_H
#define PTXFE_INSTRUCTION_H

#include <ptxfe/isa.h>
#include <ptxfe/types.h>

PTXFE_API ptxfe_opcode ptxfe_opcode_of(const ptxfe_node *instruction);

/* NULL for an unknown instruction that was kept. */
PTXFE_API const ptxfe_form *ptxfe_form_of(const ptxfe_node *instruction);

/* The opcode with its modifiers: "ld.global.u32". */
PTXFE_API const char *ptxfe_mnemonic(const ptxfe_node *instruction);

/* The guard's predicate, `p` or `!p`. */
PTXFE_API ptxfe_node *ptxfe_guard(const ptxfe_node *instruction);

/* The value in a slot: "global" for "space". NULL if none is written. */
PTXFE_API const char *ptxfe_modifier(const ptxfe_node *instruction, const char *slot);

/* Whether a modifier such as "volatile" is written, in any slot. */
PTXFE_API bool ptxfe_has_modifier(const ptxfe_node *instruction, const char *value);

/* The modifiers in written order. `slot`, unless NULL, receives the name of the slot. */
PTXFE_API size_t ptxfe_modifier_count(const ptxfe_node *instruction);
PTXFE_API const char *ptxfe_modifier_at(const ptxfe_node *instruction, size_t index,
                                        const char **slot);

/* The operands as commas separate them: `d|p` and `[t, {x, y}]` are one each. */
PTXFE_API size_t ptxfe_operand_count(const ptxfe_node *instruction);
PTXFE_API ptxfe_node *ptxfe_operand_at(const ptxfe_node *instruction, size_t index);

/* The operand that the form calls "d", "a" and so on. It may be one part of a pair or group. */
PTXFE_API ptxfe_node *ptxfe_operand(const ptxfe_node *instruction, const char *name);

typedef struct ptxfe_operand_info {
    const char *name;
    bool is_read, is_written; /* of the operand itself: an address is read, even by a store */
    const char *type;         /* the name of ptxfe_operand_type; NULL if it has none */
    unsigned length;          /* of a vector; else 1 */
} ptxfe_operand_info;

/* What the form says of one of the instruction's operands, or of a part of a pair or group. */
PTXFE_API bool ptxfe_operand_info_of(const ptxfe_node *instruction, const ptxfe_node *operand,
                                     ptxfe_operand_info *info);

/* The type that the instruction reads or writes an operand as; for a vector, each element. The
 * register may have another, or be wider. Addresses, labels and a call's operands have none. */
PTXFE_API ptxfe_type ptxfe_operand_type(const ptxfe_node *instruction, const ptxfe_node *operand);

/* The bits of a constant operand, or element of one, as that type reads them, with zeros above.
 * False if it is no constant, or one that the type does not take. */
PTXFE_API bool ptxfe_immediate_of(const ptxfe_node *instruction, const ptxfe_node *constant,
                                  uint64_t *bits);

/* What the operand of an access holds. */
typedef enum ptxfe_addressing {
    PTXFE_BY_ADDRESS,
    PTXFE_BY_HANDLE,     /* a texture or surface */
    PTXFE_BY_TENSOR_MAP, /* the address of a map, which says where the tensor is */
    PTXFE_BY_DESCRIPTOR, /* 64 bits that say where a matrix is in shared memory */
    PTXFE_BY_ENDPOINT    /* a fabric endpoint */
} ptxfe_addressing;

/* What the `bytes` of an access say. */
typedef enum ptxfe_extent {
    PTXFE_EXTENT_UNKNOWN, /* nothing: a register, a map or a descriptor has the size */
    PTXFE_EXTENT_EXACT,   /* it touches that many from the address on */
    PTXFE_EXTENT_AT_MOST, /* it touches some of those, or none */
    PTXFE_EXTENT_STRIDED  /* it touches that many, but not side by side */
} ptxfe_extent;

typedef struct ptxfe_memory_access {
    ptxfe_node *operand;
    ptxfe_addressing addressing;
    ptxfe_space space; /* never plain PTXFE_SPACE_PARAM */
    bool reads, writes;

    ptxfe_extent extent;
    uint64_t bytes;
    ptxfe_node *size; /* the operand that gives the size, or NULL */
    unsigned align;   /* in bytes, that the address must have; 1 if any will do */
    unsigned threads; /* that give one address and share the bytes: 1, or 32 or 128 for a matrix */
    unsigned lanes;   /* only this many of a warp's first threads give an address; usually 32 */

    /* An address is base + index * scale + offset. Any other operand has only a base. */
    ptxfe_node *base;  /* the name of a register or variable; NULL for a constant */
    ptxfe_node *index; /* the register in `a[i+4]`, or NULL */
    unsigned scale;
    int64_t offset;
} ptxfe_memory_access;

enum { PTXFE_MAX_ACCESSES = 8 };

/* Every access of an instruction to memory, in the order of its operands, so a copy's destination
 * comes first. A prefetch has none; nor has a call or an unknown instruction, whose effects say
 * that it may touch anything. PTXFE_BAD_ARGUMENT if the node is no instruction. */
PTXFE_API ptxfe_status ptxfe_accesses_of(const ptxfe_node *instruction,
                                         ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES],
                                         size_t *count);

typedef struct ptxfe_access {
    ptxfe_node *address; /* for a copy, its destination */
    const char *space;   /* as from ptxfe_space_name, but "param" for both kinds */
    unsigned bytes;      /* for each thread; 0 where a register or a descriptor gives the size */
    bool reads, writes;
} ptxfe_access;

/* The first of those accesses, in brief. False if there is none. */
PTXFE_API bool ptxfe_access_of(const ptxfe_node *instruction, ptxfe_access *access);

#endif
