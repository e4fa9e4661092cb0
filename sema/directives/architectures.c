#include "sema/directives/architectures.h"

#include "sema/report.h"

#include <ptxfe/check.h>

static bool is_wanted(const struct checker *checker, const struct isa_target *architecture)
{
    return checker->module->architectures & isa_target_bit(architecture);
}

/* sm_101 is the old name of sm_110. */
static unsigned chip_of(const struct isa_target *target)
{
    return target->number == 101 ? 110 : target->number;
}

/* Why code for the target cannot be compiled for the architecture; or NULL. */
static const char *find_obstacle(const struct isa_target *target,
                                 const struct isa_target *architecture)
{
    unsigned own = chip_of(target);
    unsigned other = chip_of(architecture);
    if (target->suffix == 'a')
        return own == other && architecture->suffix == 'a' ? NULL : "that architecture alone";
    if (target->suffix == 'f')
        return own <= other && own / 10 == other / 10 ? NULL
                                                      : "that chip and later ones of its family";
    return target->number <= architecture->number ? NULL : "that chip and later ones";
}

void sema_check_target_compiles(struct checker *checker, const ptxfe_node *name)
{
    const struct isa_target *target = checker->dialect.target;
    for (const struct isa_target *each = isa_targets; each < isa_targets + isa_target_count; each++)
        if (is_wanted(checker, each) && find_obstacle(target, each))
            sema_error(checker, CODE_ARCHITECTURE, name,
                       "this module cannot be compiled for %s: code for %s suits %s",
                       isa_string(each->name), isa_string(target->name),
                       find_obstacle(target, each));
}

void sema_check_address_size_compiles(struct checker *checker, const ptxfe_node *value)
{
    for (const struct isa_target *each = isa_targets; each < isa_targets + isa_target_count; each++)
        if (is_wanted(checker, each) && each->number >= 90 && checker->dialect.address_size == 32)
            sema_error(checker, CODE_ARCHITECTURE, value,
                       "this module cannot be compiled for %s, which has no 32-bit addresses",
                       isa_string(each->name));
}

const struct isa_target *sema_tightest_architecture(const struct checker *checker)
{
    const struct isa_target *tightest = NULL;
    for (const struct isa_target *each = isa_targets; each < isa_targets + isa_target_count; each++)
        if (is_wanted(checker, each) &&
            (!tightest || each->shared_kilobytes < tightest->shared_kilobytes))
            tightest = each;
    return tightest ? tightest : checker->dialect.target;
}

const struct isa_target *sema_latest_architecture(const struct checker *checker)
{
    uint64_t wanted = checker->module->architectures;
    return wanted ? &isa_targets[63 - __builtin_clzll(wanted)] : checker->dialect.target;
}

ptxfe_status ptxfe_set_architectures(ptxfe_module *module, const char *const *names, size_t count)
{
    uint64_t architectures = 0;
    for (size_t i = 0; i < count; i++) {
        const struct isa_target *architecture = names[i] ? isa_find_target(names[i]) : NULL;
        if (!architecture)
            return PTXFE_BAD_ARGUMENT;
        architectures |= isa_target_bit(architecture);
    }
    if (!module)
        return PTXFE_BAD_ARGUMENT;
    if (module->checks && architectures != module->architectures)
        module->checks->is_valid = false;
    module->architectures = architectures;
    return PTXFE_OK;
}
