#include "analysis/uses.h"

#include "ast/form.h"
#include "ast/walk.h"
#include "bind/bind.h"

static void add_use(struct uses *uses, const ptxfe_symbol *symbol, unsigned role)
{
    if (uses->arena)
        VECTOR_PUSH(uses->arena, &uses->list,
                    (ptxfe_register_use){symbol, role & ISA_READ, role & ISA_WRITE,
                                         (role & (ISA_WRITE | ROLE_PARTLY)) == ISA_WRITE});
}

static unsigned special_effects(const struct isa_special *special)
{
    unsigned effects = 0;
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, special->rules)
        if (rule->kind == ISA_RULE_EFFECTS)
            effects |= rule->value;
    return effects;
}

unsigned name_effects(const struct entity *entity, unsigned role)
{
    if (!entity || entity->kind == ENTITY_UNTYPED)
        return PTXFE_EFFECT_ALL;
    if (role & ISA_WRITE)
        return PTXFE_EFFECT_CHANGES_STATE;
    return entity->kind == ENTITY_SPECIAL ? special_effects(entity->special) : 0;
}

static void use_name(void *context, ptxfe_node *name, unsigned role)
{
    struct uses *uses = context;
    const struct entity *entity = entity_of(name);
    if (entity && entity_is_local_register(entity))
        add_use(uses, ast_symbol(name), role);
    else
        uses->effects |= name_effects(entity, role);
}

static void read_result(void *uses, ptxfe_node *name)
{
    if (names_a(name, ENTITY_REGISTER))
        add_use(uses, ast_symbol(name), ISA_READ);
}

void add_result_uses(struct uses *uses, const ptxfe_node *function)
{
    const ptxfe_node *results = ast_field(function, PTXFE_FIELD_RESULTS);
    if (results)
        ast_visit(results, KIND_BIT(NAME), read_result, uses);
}

unsigned carry_role(const ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    unsigned role = (form_effects(variant) & PTXFE_EFFECT_READS_CARRY ? ISA_READ : 0U) |
                    (form_effects(variant) & PTXFE_EFFECT_WRITES_CARRY ? ISA_WRITE : 0U);
    return role && (ast_has_guard(instruction) || !variant->form) ? role | ROLE_PARTLY : role;
}

void find_uses(struct uses *uses, const ptxfe_node *function, const ptxfe_node *instruction)
{
    unsigned own_effects = form_effects(ast_variant(instruction));
    uses->list.count = 0;
    uses->effects = own_effects;
    ast_visit_roles(instruction, use_name, uses);
    if (carry_role(instruction))
        add_use(uses, NULL, carry_role(instruction));
    if (own_effects & PTXFE_EFFECT_RETURNS && function)
        add_result_uses(uses, function);
}

ptxfe_status ptxfe_effects(const ptxfe_module *module, const ptxfe_node *instruction,
                           unsigned *effects)
{
    if (!instruction || instruction->kind != PTXFE_NODE_INSTRUCTION)
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = bind_try_at(module, instruction);
    if (status != PTXFE_OK)
        return status;
    struct uses uses = {0};
    find_uses(&uses, NULL, instruction);
    *effects = uses.effects;
    return PTXFE_OK;
}

bool ptxfe_is_removable(unsigned effects)
{
    const unsigned harmless =
        PTXFE_EFFECT_READS_MEMORY | PTXFE_EFFECT_READS_CARRY | PTXFE_EFFECT_WRITES_CARRY;
    return !(effects & ~harmless);
}
