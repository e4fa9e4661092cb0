/* Calls, and the .calltargets and .callprototype that describe the indirect ones. */
#ifndef SEMA_INSTRUCTIONS_CALLS_H
#define SEMA_INSTRUCTIONS_CALLS_H

#include "sema/checker.h"

void sema_check_call_targets(struct checker *checker, const ptxfe_node *statement);
void sema_check_call_prototype(struct checker *checker, const ptxfe_node *statement);

#endif
