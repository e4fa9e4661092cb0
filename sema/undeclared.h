/* Explains a name that means nothing where it is used. */
#ifndef SEMA_UNDECLARED_H
#define SEMA_UNDECLARED_H

#include "sema/checker.h"

/* Returns the prefix of the name if all its like are undeclared too, or NULL. */
const struct atom *sema_report_undeclared(struct checker *checker, const ptxfe_node *name,
                                          bool is_label);

#endif
