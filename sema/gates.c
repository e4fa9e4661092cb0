/* What needs a later .version or another .target. */
#include "sema/instruction.h"

/* `version` is 0, and `targets` is NULL, where the module has what it takes. */
static void report_lack(struct checker *checker, ptxfe_span span, const char *what,
                        unsigned version, const char *targets)
{
    const char *target = isa_string(checker->target->name);
    unsigned own = checker->version;
    if (version && targets)
        report_error(
            checker->diagnostics, span,
            "%s needs .version %u.%u and %s; this module has .version %u.%u and targets %s", what,
            version / 10, version % 10, targets, own / 10, own % 10, target);
    else if (version)
        report_error(checker->diagnostics, span,
                     "%s needs .version %u.%u or later; this module has .version %u.%u", what,
                     version / 10, version % 10, own / 10, own % 10);
    else
        report_error(checker->diagnostics, span, "%s needs %s; this module targets %s", what,
                     targets, target);
}

bool sema_require(struct checker *checker, ptxfe_span span, const char *what, unsigned version,
                  unsigned sm)
{
    uint64_t targets = 0;
    for (size_t i = 0; i < isa_target_count; i++)
        targets |= (uint64_t)(isa_targets[i].number >= sm) << i;
    if (sema_passes_gate(checker, version, targets))
        return true;
    bool has_version = checker->version >= version;
    bool has_target = checker->target->number >= sm;
    report_lack(checker, span, what, has_version ? 0 : version,
                has_target ? NULL : arena_format(&checker->scratch, "sm_%u or later", sm));
    return false;
}

void sema_report_needs(struct checker *checker, ptxfe_span span, const char *what,
                       const struct isa_rule *rule)
{
    report_lack(checker, span, what, checker->version >= rule->value ? 0 : rule->value,
                sema_meets(checker, 0, rule->targets) ? NULL : isa_string(rule->text));
}

bool sema_module_passes(const struct checker *checker, const struct isa_test *test)
{
    if (test->kind == ISA_TEST_TEXMODE)
        return checker->independent_textures != test->negated;
    if (checker->header_is_broken)
        return test->kind != ISA_TEST_VERSION && test->kind != ISA_TEST_TARGET;
    if (test->kind == ISA_TEST_VERSION)
        return (checker->version >= test->value) != test->negated;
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
    const struct ptxfe_symbol *symbol = sema_base_symbol(name);
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, symbol->entity->special->rules) {
        if (rule->kind == ISA_RULE_EFFECTS || !applies(checker, rule) ||
            (rule->kind == ISA_RULE_NEEDS && sema_passes_gate(checker, rule->value, rule->targets)))
            continue;
        if (rule->kind == ISA_RULE_NEEDS)
            sema_report_needs(checker, ast_span(name),
                              arena_format(&checker->scratch, "'%.80s'", symbol->name->text), rule);
        else
            report_error(checker->diagnostics, ast_span(name), "%s", isa_string(rule->text));
        return false;
    }
    return true;
}
