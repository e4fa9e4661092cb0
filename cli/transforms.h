/* --link, --inline and --renumber. Each call reports its own errors. */
#ifndef CLI_TRANSFORMS_H
#define CLI_TRANSFORMS_H

#include "cli/job.h"

/* Makes one module of all the modules of all the files. The job is that of the first file. */
ptxfe_status link_files(struct job *job, ptxfe_module **linked);

ptxfe_status inline_and_renumber(struct job *job, ptxfe_module *module);

#endif
