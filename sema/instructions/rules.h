/* The `needs`, `refuse` and `check` clauses of an instruction's form. */
#ifndef SEMA_INSTRUCTIONS_RULES_H
#define SEMA_INSTRUCTIONS_RULES_H

#include "isa/checks.h"
#include "sema/checker.h"

/* Applies the `needs`, `refuse` and `check` clauses. With unsound operands, only the `needs` that
 * do not look at them. */
void sema_apply_rules(struct checker *checker, const ptxfe_node *instruction,
                      bool operands_are_sound);

/* The rules that the description names with `check NAME`. They run when the operands are sound. */
#define DECLARE_RULE(name)                                                                         \
    void sema_rule_##name(struct checker *checker, const ptxfe_node *instruction);
ISA_CHECKS(DECLARE_RULE)

#endif
