/* The named fields in the initializer of a texture, sampler or surface. */
#ifndef SEMA_DIRECTIVES_PROPERTIES_H
#define SEMA_DIRECTIVES_PROPERTIES_H

#include "sema/checker.h"

void sema_check_properties(struct checker *checker, const struct entity *variable,
                           const ptxfe_node *value);

#endif
