/* Operands that are values: registers, constants, and what may be built on them. */
#ifndef SEMA_INSTRUCTIONS_OPERANDS_H
#define SEMA_INSTRUCTIONS_OPERANDS_H

#include "sema/checker.h"

/* An operand, or one part of a pair or group, and what its variant wants of it. */
struct operand_use {
    struct checker *checker;
    const struct isa_variant *variant;
    const struct isa_operand *operand;
    bool is_guarded;
};

/* Each check returns false after reporting one error. */

/* Reports "operand 'a' of 'add.s32' " and then the message, with a note at the declaration of the
 * name in `node` if it has one. Returns false. */
bool sema_operand_error(const struct operand_use *use, enum code code, const ptxfe_node *node,
                        const char *format, ...) PRINTF_LIKE(4);

/* Warns of a name that makes no sense here, but that ptxas takes. Returns true. */
bool sema_operand_warning(const struct operand_use *use, const ptxfe_node *node,
                          const char *wanted);

bool sema_check_value(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_constant(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_integer(const struct operand_use *use, const ptxfe_node *node, const char *what);

/* That `node`, a name with or without a selector, is a single register; it may be a special one. */
bool sema_check_single(const struct operand_use *use, const ptxfe_node *node);
bool sema_wrong_type(const struct operand_use *use, const ptxfe_node *node);

#endif
