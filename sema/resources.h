/* The limits on memory and registers. */
#ifndef SEMA_RESOURCES_H
#define SEMA_RESOURCES_H

#include "sema/checker.h"

/* Sums up the module's .const variables, which the functions' own are then added to. */
void sema_check_constant_bank(struct checker *checker);

/* Counts a variable of the current body. */
void sema_count_storage(struct checker *checker, const struct entity *variable);
void sema_check_resources(struct checker *checker, const ptxfe_node *function);

#endif
