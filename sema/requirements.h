/* The lowest version and target that some code needs, by what the latest check found. */
#ifndef SEMA_REQUIREMENTS_H
#define SEMA_REQUIREMENTS_H

#include "ast/module.h"

#include <ptxfe/check.h>

struct needs {
    unsigned version; /* 10 * major + minor */
    uint64_t targets; /* those that have all that it uses: see isa_target_bit */
};

#define NO_NEEDS ((struct needs){ISA_VERSION(1, 0), UINT64_MAX})

static inline struct needs needs_of_both(struct needs a, struct needs b)
{
    return (struct needs){a.version > b.version ? a.version : b.version, a.targets & b.targets};
}

struct needs sema_needs_of(const struct unit *unit);
ptxfe_requirements sema_requirements_for(struct needs needs);
ptxfe_requirements sema_module_requirements(const ptxfe_module *module);

#endif
