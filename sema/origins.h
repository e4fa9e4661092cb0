/* Tells each diagnostic which line of the original source its PTX came from. */
#ifndef SEMA_ORIGINS_H
#define SEMA_ORIGINS_H

#include "ast/module.h"

/* Adds to each one of this severity the place that a .loc or a line marker gives it. The notes go
 * to the end of the list, which must then be sorted. */
void sema_note_origins(ptxfe_module *module, struct arena *scratch, struct diagnostics *all,
                       ptxfe_severity severity);

#endif
