/* Changes to the text that mend an error. Candidates are proposed freely; one becomes a fix only if
 * its statement checks in a trial, which parses the changed text. The module itself is
 * only read. */
#ifndef FIXES_FIXES_H
#define FIXES_FIXES_H

#include "ast/module.h"

#include <ptxfe/diagnostics.h>

struct candidate {
    ptxfe_fix fix;
    unsigned rank;      /* lower is nearer to what was written */
    const char *cause;  /* says what is wrong better than the error's message does; or NULL */
    bool is_in_message; /* the message already tells of this change */
};

/* A diagnostic that may have a fix. */
struct problem {
    size_t index;
    const struct diagnostic *diagnostic;
    ptxfe_span statement; /* of a function, the header */
    VECTOR(struct candidate) candidates;
    size_t tried;  /* how many of those have had their trial */
    size_t passed; /* those that did are moved to the front */
};

struct fixes {
    struct arena *arena;
    const ptxfe_module *module;
    VECTOR(struct problem) problems;
};

/* Looks no further than `max_errors` errors, unless that is 0. */
struct fixes fixes_find(struct arena *arena, const ptxfe_module *module, size_t max_errors);

/* NULL past a diagnostic's last fix. */
const ptxfe_fix *fixes_at(const struct fixes *fixes, size_t diagnostic, size_t number);

/* A diagnostic's message, with its fixes in place of the advice that it came with. */
const char *fixes_message(const struct fixes *fixes, size_t diagnostic);

#endif
