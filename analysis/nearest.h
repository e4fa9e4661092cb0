/* The error for a function that the module does not have. */
#ifndef ANALYSIS_NEAREST_H
#define ANALYSIS_NEAREST_H

#include "ast/module.h"

/* Puts it first among the module's diagnostics, with a list of the nearest names. */
void report_unknown_function(ptxfe_module *module, struct arena *scratch, const char *name);

#endif
