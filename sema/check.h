/* The check, for passes that go on to read each body. */
#ifndef SEMA_CHECK_H
#define SEMA_CHECK_H

#include "ast/walk.h"

#include <ptxfe/check.h>

/* A module's first ptxfe_check, which also calls `visit` for each definition as soon as it has been
 * judged. In an outline that is the only time at which its body is there. `visit` may jump out by
 * the module's arena, and by no other. */
ptxfe_status sema_check_and_visit(ptxfe_module *module, const ptxfe_check_options *options,
                                  node_visitor *visit, void *context);

#endif
