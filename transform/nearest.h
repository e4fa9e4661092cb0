/* The error for a function that the module does not have. */
#ifndef TRANSFORM_NEAREST_H
#define TRANSFORM_NEAREST_H

#include "ast/module.h"

/* Puts it among the module's diagnostics, after the `earlier` such errors and before all else. */
void report_unknown_function(ptxfe_module *module, struct arena *scratch, const char *name,
                             size_t earlier);

#endif
