/* Kernels and device functions: their prototypes, definitions and linkage. */
#ifndef SEMA_DIRECTIVES_FUNCTIONS_H
#define SEMA_DIRECTIVES_FUNCTIONS_H

#include "sema/checker.h"

/* The header that a function or a .callprototype has at the current statement. */
const ptxfe_node *sema_header_of(const struct checker *checker, const struct entity *callee);

/* Its place, its linkage, and whether it agrees with earlier declarations; for a prototype, all. */
void sema_check_function(struct checker *checker, const ptxfe_node *function);

/* Its parameters, attributes and directives. */
void sema_check_header(struct checker *checker, const ptxfe_node *function);

/* Reports the functions that were promised and never defined. */
void sema_check_definitions_exist(struct checker *checker);

#endif
