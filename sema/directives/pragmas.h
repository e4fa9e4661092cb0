/* The strings of .pragma. In a function, one that the manual does not list means nothing. */
#ifndef SEMA_DIRECTIVES_PRAGMAS_H
#define SEMA_DIRECTIVES_PRAGMAS_H

#include "sema/checker.h"

void sema_check_pragma(struct checker *checker, const ptxfe_node *pragma);

#endif
