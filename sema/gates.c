#include "sema/gates.h"

#include "sema/report.h"

/* `version` is 0, and `targets` is NULL, where the module has what it takes. */
static void report_lack(struct checker *checker, const ptxfe_node *node, const char *what,
                        unsigned version, const char *targets)
{
    const char *target = isa_string(checker->dialect.target->name);
    unsigned own = checker->dialect.version;
    if (version && targets)
        sema_error(checker, CODE_NEEDS_TARGET, node,
                   "%s needs .version %u.%u and %s; this module has .version %u.%u and targets %s",
                   what, version / 10, version % 10, targets, own / 10, own % 10, target);
    else if (version)
        sema_error(checker, CODE_NEEDS_VERSION, node,
                   "%s needs .version %u.%u or later; this module has .version %u.%u", what,
                   version / 10, version % 10, own / 10, own % 10);
    else
        sema_error(checker, CODE_NEEDS_TARGET, node, "%s needs %s; this module targets %s", what,
                   targets, target);
}

static bool check_not_removed(struct checker *checker, const ptxfe_node *node,
                              const struct isa_feature *feature)
{
    unsigned version = feature->removed;
    if (!version || checker->dialect.version < version || checker->dialect.header_is_broken)
        return true;
    return sema_error(checker, CODE_REMOVED_FEATURE, node,
                      "%s is not allowed from .version %u.%u on; %s", isa_feature_name(feature),
                      version / 10, version % 10, feature->advice);
}

bool sema_require(struct checker *checker, const ptxfe_node *node, enum feature wanted)
{
    const struct isa_feature *feature = &isa_features[wanted];
    size_t first = 0; /* targets are listed by number */
    while (isa_targets[first].number < feature->sm)
        first++;
    if (sema_passes_gate(checker, feature->version, UINT64_MAX << first))
        return check_not_removed(checker, node, feature);
    bool has_version = checker->dialect.version >= feature->version;
    bool has_target = checker->dialect.target->number >= feature->sm;
    report_lack(checker, node, isa_feature_name(feature), has_version ? 0 : feature->version,
                has_target ? NULL : arena_format(&checker->scratch, "sm_%u or later", feature->sm));
    return false;
}

void sema_report_needs(struct checker *checker, const ptxfe_node *node, const char *what,
                       const struct isa_rule *rule)
{
    report_lack(checker, node, what, checker->dialect.version >= rule->value ? 0 : rule->value,
                sema_meets(checker, 0, rule->targets) ? NULL : isa_string(rule->text));
}

bool sema_module_passes(const struct checker *checker, const struct isa_test *test)
{
    if (test->kind == ISA_TEST_TEXMODE)
        return checker->dialect.independent_textures != test->negated;
    if (checker->dialect.header_is_broken)
        return test->kind != ISA_TEST_VERSION && test->kind != ISA_TEST_TARGET;
    if (test->kind == ISA_TEST_VERSION)
        return (checker->dialect.version >= test->value) != test->negated;
    return test->kind != ISA_TEST_TARGET || sema_meets(checker, 0, test->value) != test->negated;
}

static bool applies(const struct checker *checker, const struct isa_rule *rule)
{
    ISA_FOR_ROWS (struct isa_test, test, isa_tests, rule->condition.tests)
        if (!sema_module_passes(checker, test))
            return false;
    return true;
}

bool sema_check_special(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol_in(name);
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, entity_special(symbol->entity)->rules) {
        if (rule->kind == ISA_RULE_EFFECTS || rule->kind == ISA_RULE_UNIFORM ||
            !applies(checker, rule) ||
            (rule->kind == ISA_RULE_NEEDS && sema_passes_gate(checker, rule->value, rule->targets)))
            continue;
        if (rule->kind == ISA_RULE_NEEDS)
            sema_report_needs(checker, name,
                              arena_format(&checker->scratch, "'%.80s'", symbol->name->text), rule);
        else
            sema_error(checker, CODE_REMOVED_FEATURE, name, "%s", isa_string(rule->text));
        return false;
    }
    return true;
}
