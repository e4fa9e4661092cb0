/* What one instruction reads, writes and does. */
#ifndef ANALYSIS_USES_H
#define ANALYSIS_USES_H

#include "bind/entity.h"

#include <ptxfe/analysis.h>

struct uses {
    struct arena *arena; /* NULL to find only the effects */
    VECTOR(ptxfe_register_use) list;
    unsigned effects;
};

/* Replaces the list and the effects. `function` may be NULL, for one with no results. */
void find_uses(struct uses *uses, const ptxfe_node *function, const ptxfe_node *instruction);

/* How an instruction uses the carry flag, as ast_visit_roles gives a role; 0 if it does not. */
unsigned carry_role(const ptxfe_node *instruction);

/* The effects of an instruction's form, without those of the names in it. */
static inline unsigned form_effects(const struct isa_variant *variant)
{
    return variant->form ? variant->effects : PTXFE_EFFECT_ALL;
}

/* Those of a name that is no register of the function. `entity` is NULL if it is undeclared. */
unsigned name_effects(const struct entity *entity, unsigned role);

/* Adds a read of each of a function's .reg results. */
void add_result_uses(struct uses *uses, const ptxfe_node *function);

#endif
