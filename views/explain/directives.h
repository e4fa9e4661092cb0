#ifndef VIEWS_EXPLAIN_DIRECTIVES_H
#define VIEWS_EXPLAIN_DIRECTIVES_H

#include "support/output.h"
#include "views/explain/subset.h"

/* The name may lack its dot. PTXFE_BAD_ARGUMENT if it is no directive's, and PTXFE_INVALID if the
 * platforms lack it. */
ptxfe_status explain_directive(struct output *out, const char *name, struct platforms platforms);

#endif
