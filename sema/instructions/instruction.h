/* Checks one instruction. */
#ifndef SEMA_INSTRUCTIONS_INSTRUCTION_H
#define SEMA_INSTRUCTIONS_INSTRUCTION_H

#include "sema/checker.h"

void sema_check_instruction(struct checker *checker, const ptxfe_node *instruction);

#endif
