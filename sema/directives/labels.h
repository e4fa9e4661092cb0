/* .branchtargets. */
#ifndef SEMA_DIRECTIVES_LABELS_H
#define SEMA_DIRECTIVES_LABELS_H

#include "sema/checker.h"

void sema_check_branch_targets(struct checker *checker, const ptxfe_node *statement);

#endif
