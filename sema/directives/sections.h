/* Debug data: .section, and the @@DWARF lines that it replaced. */
#ifndef SEMA_DIRECTIVES_SECTIONS_H
#define SEMA_DIRECTIVES_SECTIONS_H

#include "sema/checker.h"

void sema_check_debug_data(struct checker *checker);
void sema_check_debug_option(struct checker *checker);

/* A label or a section, with or without an offset. */
bool sema_check_debug_address(struct checker *checker, const ptxfe_node *node);

#endif
