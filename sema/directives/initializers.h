/* The initial values of variables. The first fault in an initializer ends its check. */
#ifndef SEMA_DIRECTIVES_INITIALIZERS_H
#define SEMA_DIRECTIVES_INITIALIZERS_H

#include "sema/checker.h"

void sema_check_initializer(struct checker *checker, const struct entity *variable,
                            const ptxfe_node *value);

#endif
