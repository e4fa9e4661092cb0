/* Takes the text of one module through the steps: parsing it if the mode needs that, --function,
 * and the mode itself. */
#ifndef CLI_MODULE_H
#define CLI_MODULE_H

#include "cli/job.h"

ptxfe_status process_text(struct job *job);

/* Whether the mode shows the tokens of the file itself. */
bool dumps_source_tokens(const struct options *options);

#endif
