/* ptxfe: checking a module as NVIDIA's assembler would. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_CHECK_H
#define PTXFE_CHECK_H

#include <ptxfe/base.h>

/* Checks the module as if its header said so. A member that is NULL leaves the header in force. */
typedef struct ptxfe_check_options {
    const char *target;      /* such as "sm_90a" */
    const char *ptx_version; /* such as "8.7" */
} ptxfe_check_options;

/* Binds every name to its symbol, and checks names, types, placement, versions and targets. With
 * the same options as before, it judges only what edits have changed, and what depends on that.
 *
 * The findings replace those of any earlier check among the module's diagnostics, which are left in
 * source order. `options` may be NULL.
 *
 * Returns PTXFE_INVALID if the module has any error, those of its parse included, and
 * PTXFE_BAD_ARGUMENT if an option names an unknown target or version. After PTXFE_OUT_OF_MEMORY the
 * module is as if it had never been checked. */
PTXFE_API ptxfe_status ptxfe_check(ptxfe_module *module, const ptxfe_check_options *options);

/* Names the GPUs that the module is to be compiled for, as `ptxas -arch` does: "sm_90a". From then
 * on a check also asks whether each of them takes the module, and parameters are laid out for the
 * lowest. With none, the module's .target stands for them. PTXFE_BAD_ARGUMENT for an
 * unknown one. */
PTXFE_API ptxfe_status ptxfe_set_architectures(ptxfe_module *module, const char *const *names,
                                               size_t count);

/* The least that a module's header could say. */
typedef struct ptxfe_requirements {
    const char *target; /* the lowest that has all that the code uses; NULL if no one target does */
    unsigned version_major, version_minor; /* the lowest that has all that, and the target */
} ptxfe_requirements;

/* Does all that ptxfe_check does. With PTXFE_OK or PTXFE_INVALID it also fills `requirements`. */
PTXFE_API ptxfe_status ptxfe_check_requirements(ptxfe_module *module,
                                                const ptxfe_check_options *options,
                                                ptxfe_requirements *requirements);

#endif
