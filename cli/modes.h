/* What each mode does with a module. */
#ifndef CLI_MODES_H
#define CLI_MODES_H

#include "cli/job.h"

/* If there are `functions`, the module has them all, and is first cut down to them. */
ptxfe_status process_module(struct job *job, ptxfe_module *module, struct names functions);

#endif
