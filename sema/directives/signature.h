/* The parameters and results of functions and of .callprototype. */
#ifndef SEMA_DIRECTIVES_SIGNATURE_H
#define SEMA_DIRECTIVES_SIGNATURE_H

#include "sema/checker.h"

/* A header is a FUNCTION or a CALL_PROTOTYPE. False if one of its parameters has had an error. */
bool sema_check_signature(struct checker *checker, const ptxfe_node *header);

/* The same answer, with nothing reported. */
bool sema_is_signature_sound(struct checker *checker, const ptxfe_node *header);

/* The first way in which `a` differs from `b`, as a phrase; NULL if there is none. */
const char *sema_signature_difference(struct checker *checker, const ptxfe_node *a,
                                      const ptxfe_node *b);

#endif
