/* Bytes that the parser takes, but that ptxas refuses or misreads. */
#ifndef SEMA_DIRECTIVES_BYTES_H
#define SEMA_DIRECTIVES_BYTES_H

#include "sema/checker.h"

bool sema_has_lone_return(const struct source *source);
void sema_check_bytes(struct checker *checker);
bool sema_check_string(struct checker *checker, const ptxfe_node *string);

#endif
