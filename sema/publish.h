/* Merges the diagnostics of the parse and of all units into the module's list. */
#ifndef SEMA_PUBLISH_H
#define SEMA_PUBLISH_H

#include "sema/checker.h"

void sema_publish(struct checker *checker);
void sema_publish_parse_only(ptxfe_module *module);

/* Whether the statement that a diagnostic of the parse is about is still in the module. */
bool sema_still_applies(const struct diagnostic *diagnostic);

#endif
