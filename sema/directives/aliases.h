/* .alias, which makes a prototype stand for a function of this module. */
#ifndef SEMA_DIRECTIVES_ALIASES_H
#define SEMA_DIRECTIVES_ALIASES_H

#include "sema/checker.h"

void sema_check_alias(struct checker *checker, const ptxfe_node *alias);

#endif
