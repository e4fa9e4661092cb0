/* Runs a pass over the outline of a module, and over its whole tree if that will not do. */
#ifndef STREAM_OUTLINE_H
#define STREAM_OUTLINE_H

#include "ast/module.h"

#include <ptxfe/parse.h>

struct stream_pass {
    /* It is run on the outline first. If that is abandoned it is run on the whole tree, which may
     * have syntax errors, and must go on from where it had got to. */
    ptxfe_status (*run)(ptxfe_module *module, void *context);
    void *context;
    bool binds_names, shows_data;
};

/* For the next module of the input. *faulty is as <ptxfe/stream.h> says. */
ptxfe_status stream_run(ptxfe_input *input, const ptxfe_parse_options *options,
                        struct stream_pass pass, ptxfe_module **faulty);

static inline bool stream_is_abandoned(const ptxfe_module *module)
{
    return module->loader && module->loader->is_abandoned;
}

#endif
