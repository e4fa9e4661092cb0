/* What needs a later .version or another .target. */
#ifndef SEMA_GATES_H
#define SEMA_GATES_H

#include "isa/features.h"
#include "sema/checker.h"

/* Reports what the module's version or target lacks for a feature, if anything. */
bool sema_require(struct checker *checker, const ptxfe_node *node, enum feature wanted);

static inline bool sema_meets(const struct checker *checker, unsigned version, uint64_t targets)
{
    return checker->dialect.version >= version &&
           (targets & isa_target_bit(checker->dialect.target));
}

/* Records that the module needs this version and one of these targets, and says whether it has
 * them or has a header too faulty to tell. */
static inline bool sema_passes_gate(struct checker *checker, unsigned version, uint64_t targets)
{
    if (version > checker->verdict->needed_version)
        checker->verdict->needed_version = version;
    checker->verdict->fitting_targets &= targets;
    return sema_meets(checker, version, targets) || checker->dialect.header_is_broken;
}

/* Reports what an unmet `needs` asks of `what`. */
void sema_report_needs(struct checker *checker, const ptxfe_node *node, const char *what,
                       const struct isa_rule *rule);

/* Whether the module meets a test of the version or target; any other test passes. */
bool sema_module_passes(const struct checker *checker, const struct isa_test *test);

/* Whether this version and target have the special register that `name` is bound to. */
bool sema_check_special(struct checker *checker, const ptxfe_node *name);

#endif
