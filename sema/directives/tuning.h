/* The directives between the parameters of a function and its body. */
#ifndef SEMA_DIRECTIVES_TUNING_H
#define SEMA_DIRECTIVES_TUNING_H

#include "sema/checker.h"

void sema_check_tuning(struct checker *checker, const ptxfe_node *header);

/* How two headers differ in .noreturn or an .abi_ directive, as a phrase; or NULL. */
const char *sema_tuning_difference(struct checker *checker, enum word word, const ptxfe_node *a,
                                   const ptxfe_node *b);

#endif
