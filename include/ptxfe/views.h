/* ptxfe: a module at a glance. Include <ptxfe/ptxfe.h>.
 *
 * Errors in the module do not stop these calls. */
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

/* Calls `found`, perhaps more than once, for each function or alias that a pattern means. That is
 * the one of this very name; or else those whose demangled name it is, with or without the
 * namespaces, template arguments and parameters; or else those that it matches as a glob. Spaces do
 * not count. The name that `found` gets is the one in the PTX, and lasts as long as the module. */
typedef void ptxfe_match_visitor(void *context, size_t pattern, const char *name);
PTXFE_API ptxfe_status ptxfe_match_functions(const ptxfe_module *module,
                                             const char *const *patterns, size_t count,
                                             ptxfe_match_visitor *found, void *context);

/* An edit: above each .loc that starts another source line, it puts that line as a comment. It
 * reads the files that the module's .file directives name, and passes over those that it cannot. A
 * relative path is tried as it is, and then from `directory`, unless that is NULL. */
PTXFE_API ptxfe_status ptxfe_add_source_comments(ptxfe_module *module, const char *directory);

/* What changed between two builds, each of any number of modules. Functions and variables are
 * matched by name. Layout, comments, debug data and the names that are local to a function do not
 * count. */
typedef struct ptxfe_diff ptxfe_diff;
typedef enum ptxfe_diff_side { PTXFE_DIFF_OLD, PTXFE_DIFF_NEW } ptxfe_diff_side;

/* On PTXFE_OK, *diff is the caller's to free. NULL is fine to free. */
PTXFE_API ptxfe_status ptxfe_diff_new(ptxfe_diff **diff);
PTXFE_API void ptxfe_diff_free(ptxfe_diff *diff);

/* Takes what it needs from the module, which may then be changed or freed. */
PTXFE_API ptxfe_status ptxfe_diff_add(ptxfe_diff *diff, ptxfe_diff_side side,
                                      const ptxfe_module *module);

/* Moves the modules of `other` behind those of `diff`, and leaves `other` empty. So threads can
 * each add modules to a diff of their own. */
PTXFE_API ptxfe_status ptxfe_diff_take(ptxfe_diff *diff, ptxfe_diff *other);

/* Lists what only one side has, then writes a unified diff of the rest; `color` adds ANSI escapes.
 * It writes nothing if the sides are the same. */
PTXFE_API ptxfe_status ptxfe_diff_write(ptxfe_diff *diff, bool color, ptxfe_writer *writer,
                                        void *context, bool *differs);

#endif
