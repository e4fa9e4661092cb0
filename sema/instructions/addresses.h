/* Operands that point somewhere: addresses, names taken for their address, and texture handles. */
#ifndef SEMA_INSTRUCTIONS_ADDRESSES_H
#define SEMA_INSTRUCTIONS_ADDRESSES_H

#include "sema/instructions/operands.h"

bool sema_check_address(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_address_value(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_handle(const struct operand_use *use, const ptxfe_node *node);

#endif
