/* ptxfe: a module at a glance. Include <ptxfe/ptxfe.h>.
 *
 * Errors in the module do not stop these calls.
 */
#ifndef PTXFE_VIEWS_H
#define PTXFE_VIEWS_H

#include <ptxfe/check.h>

/* Writes the version and target, the lowest ones that the code needs, and for each function its
 * parameters, registers, memory, callees and opcode counts: as text, or as one line of JSON.
 * `needs` is what ptxfe_check_requirements gave.
 *
 * At the first C++ name it loads the system's C++ library, if there is one, for its demangler. */
PTXFE_API ptxfe_status ptxfe_write_summary(const ptxfe_module *module,
                                           const ptxfe_requirements *needs, bool json,
                                           ptxfe_writer *writer, void *context);

/* Writes one Graphviz graph, with the basic blocks of each function in a frame. */
PTXFE_API ptxfe_status ptxfe_write_cfg(const ptxfe_module *module, ptxfe_writer *writer,
                                       void *context);

#endif
