/* Whether ptxas can decode .debug_info. */
#ifndef SEMA_DIRECTIVES_DWARF_H
#define SEMA_DIRECTIVES_DWARF_H

#include "sema/checker.h"

/* Runs only on a module with no other error. */
void sema_check_debug_info(struct checker *checker);

#endif
