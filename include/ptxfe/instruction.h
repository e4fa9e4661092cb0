/* ptxfe: reading instructions. Include <ptxfe/ptxfe.h>.
 *
 * Given NULL or a node that is no instruction, these give NULL, 0 or false.
 */
#ifndef PTXFE_INSTRUCTION_H
#define PTXFE_INSTRUCTION_H

#include <ptxfe/isa.h>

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
    const char *type;         /* that the form gives it, such as "u32"; NULL if it has none */
    unsigned length;          /* of a vector; else 1 */
} ptxfe_operand_info;

/* What the form says of one of the instruction's operands, or of a part of a pair or group. */
PTXFE_API bool ptxfe_operand_info_of(const ptxfe_node *instruction, const ptxfe_node *operand,
                                     ptxfe_operand_info *info);

typedef struct ptxfe_access {
    ptxfe_node *address; /* for a copy, its destination */
    const char *space;   /* "generic", "global", "const", "local", "shared", "param" or "tmem" */
    unsigned bytes;      /* for each thread; 0 where an operand or a descriptor gives the size */
    bool reads, writes;
} ptxfe_access;

/* False unless the instruction reads or writes memory through an address operand. */
PTXFE_API bool ptxfe_access_of(const ptxfe_node *instruction, ptxfe_access *access);

#endif
