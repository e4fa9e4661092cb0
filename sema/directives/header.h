/* .version, .target and .address_size: their order, and what they set. */
#ifndef SEMA_DIRECTIVES_HEADER_H
#define SEMA_DIRECTIVES_HEADER_H

#include "sema/checker.h"

#include <ptxfe/check.h>

enum header_stage { BEFORE_VERSION, BEFORE_TARGET, AFTER_TARGET, AFTER_HEADER };

struct header {
    enum header_stage stage;
    unsigned forced_version;                                         /* by an option, or 0 */
    const struct isa_target *forced_target;                          /* by an option, or NULL */
    const ptxfe_node *version, *address_size, *texture_mode, *debug; /* where each was said */
    bool has_target;
    bool is_alone;      /* nothing follows it, and then ptxas does not compare the target with the
                           version */
    bool has_had_error; /* a part of it is missing or did not parse, and that has been reported */
};

/* Sets the version and target from the options. False if it does not know one of them. */
bool sema_start_header(struct checker *checker, const ptxfe_check_options *options);

/* Every statement at module scope comes here first, and then NULL for the end. */
void sema_follow_header(struct checker *checker, const ptxfe_node *statement);
void sema_check_target(struct checker *checker, const ptxfe_node *directive);

#endif
