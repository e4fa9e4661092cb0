/* What needs a later .version or another .target. */
#include "sema/instructions/instruction.h"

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

bool sema_require(struct checker *checker, const ptxfe_node *node, const char *what,
                  unsigned version, unsigned sm)
{
    uint64_t targets = 0;
    for (size_t i = 0; i < isa_target_count; i++)
        targets |= (uint64_t)(isa_targets[i].number >= sm) << i;
    if (sema_passes_gate(checker, version, targets))
        return true;
    bool has_version = checker->dialect.version >= version;
    bool has_target = checker->dialect.target->number >= sm;
    report_lack(checker, node, what, has_version ? 0 : version,
                has_target ? NULL : arena_format(&checker->scratch, "sm_%u or later", sm));
    return false;
}

bool sema_require_word(struct checker *checker, const ptxfe_node *node, enum word word,
                       unsigned version, unsigned sm)
{
    return sema_require(checker, node, word_spelling(word), version, sm);
}

bool sema_require_before(struct checker *checker, const ptxfe_node *node, const char *what,
                         unsigned version, const char *advice)
{
    if (checker->dialect.version < version || checker->dialect.header_is_broken)
        return true;
    return sema_error(checker, CODE_REMOVED_FEATURE, node,
                      "%s is not allowed from .version %u.%u on; %s", what, version / 10,
                      version % 10, advice);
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
