/* --target and --ptx-version, for the modes that show a module. */
#ifndef CLI_HEADER_H
#define CLI_HEADER_H

#include "cli/job.h"

/* Makes the module's .target and .version say what the options say, and adds them if it has none. A
 * mode that writes the module refuses a header that then contradicts itself. */
ptxfe_status override_header(struct job *job, ptxfe_module *module);

#endif
