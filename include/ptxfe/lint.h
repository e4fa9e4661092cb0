/* ptxfe: finding the bugs that NVIDIA's assembler lets through. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_LINT_H
#define PTXFE_LINT_H

#include <ptxfe/check.h>

/* Does all that ptxfe_check does, and gives the same statuses. If that finds no error, it then adds
 * warnings about likely bugs to the module's diagnostics, where they stay until the next check.
 * ptxfe_choose_warnings, called beforehand, says which it looks for. */
PTXFE_API ptxfe_status ptxfe_lint(ptxfe_module *module, const ptxfe_check_options *options);

/* Whether only ptxfe_lint gives the warning that has this code, such as "f64". */
PTXFE_API bool ptxfe_is_lint_code(const char *code);

#endif
