/* The GPUs that a module is to be compiled for, as by `ptxas -arch`. */
#ifndef SEMA_DIRECTIVES_ARCHITECTURES_H
#define SEMA_DIRECTIVES_ARCHITECTURES_H

#include "sema/checker.h"

/* That each of them takes code for the current target, or for the current address size. */
void sema_check_target_compiles(struct checker *checker, const ptxfe_node *name);
void sema_check_address_size_compiles(struct checker *checker, const ptxfe_node *value);

/* The one that allows the least static shared memory; if there is none, the current target. */
const struct isa_target *sema_tightest_architecture(const struct checker *checker);

/* The one with the highest number; if there is none, the current target. */
const struct isa_target *sema_latest_architecture(const struct checker *checker);

#endif
