#include "analysis/uses.h"

#define SAME_BIT(name) ((int)PTXFE_EFFECT_##name == (int)ISA_EFFECT_##name)
_Static_assert(SAME_BIT(READS_MEMORY) && SAME_BIT(WRITES_MEMORY) && SAME_BIT(READS_CARRY) &&
                   SAME_BIT(WRITES_CARRY) && SAME_BIT(BRANCHES) && SAME_BIT(CALLS) &&
                   SAME_BIT(RETURNS) && SAME_BIT(EXITS) && SAME_BIT(TRAPS) &&
                   SAME_BIT(SYNCHRONIZES) && SAME_BIT(ASYNCHRONOUS) && SAME_BIT(VOLATILE) &&
                   SAME_BIT(CHANGES_STATE),
               "the description's effects are handed out as they are");

/* One more bit for an enum isa_role: the write may leave some of the old value. */
enum { PARTLY = 4 };

static void add_use(struct uses *uses, const ptxfe_symbol *symbol, unsigned role)
{
    if (uses->arena)
        VECTOR_PUSH(uses->arena, &uses->list,
                    (ptxfe_register_use){symbol, role & ISA_READ, role & ISA_WRITE,
                                         (role & (ISA_WRITE | PARTLY)) == ISA_WRITE});
}

static unsigned special_effects(const struct isa_special *special)
{
    unsigned effects = 0;
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, special->rules)
        if (rule->kind == ISA_RULE_EFFECTS)
            effects |= rule->value;
    return effects;
}

static void use_name(struct uses *uses, const ptxfe_node *name, unsigned role)
{
    const struct entity *entity = entity_of(name);
    if (!entity || entity->kind == ENTITY_BROKEN)
        uses->effects = PTXFE_EFFECT_ALL;
    else if (is_own_register(entity))
        add_use(uses, name->symbol, role);
    else if (role & ISA_WRITE)
        uses->effects |= PTXFE_EFFECT_CHANGES_STATE;
    else if (entity->special)
        uses->effects |= special_effects(entity->special);
}

static void use_node(struct uses *uses, const ptxfe_node *node, unsigned role)
{
    if (node->kind == PTXFE_NODE_NAME) {
        use_name(uses, node, role);
        return;
    }
    if (!ast_has_branch(node))
        return;
    if (node->kind == PTXFE_NODE_ADDRESS)
        role = ISA_READ;
    else if (!ast_is_one_of(node, KIND_BIT(VECTOR) | KIND_BIT(LIST)))
        role |= PARTLY;
    AST_FOR_CHILDREN (child, node)
        use_node(uses, child, child->field == PTXFE_FIELD_INDEX ? ISA_READ : role);
}

static void use_operand(struct uses *uses, const struct isa_operand *operand,
                        const ptxfe_node *node, unsigned doubt)
{
    if (!operand->part_count) {
        bool is_address = operand->kind == ISA_OPERAND_ADDRESS;
        use_node(uses, node, is_address ? ISA_READ : operand->role | doubt);
        return;
    }
    for (size_t i = 0; i < operand->part_count; i++)
        use_operand(uses, &operand->parts[i], ast_children(node) + i, doubt);
}

static void read_result(void *uses, const ptxfe_node *name)
{
    if (names_a(name, ENTITY_REGISTER))
        add_use(uses, name->symbol, ISA_READ);
}

void add_result_uses(struct uses *uses, const ptxfe_node *function)
{
    const ptxfe_node *results = ast_field(function, PTXFE_FIELD_RESULTS);
    if (results)
        visit_names(results, read_result, uses);
}

void find_uses(struct uses *uses, const ptxfe_node *function, const ptxfe_node *instruction)
{
    const struct isa_variant *variant = variant_of(instruction);
    const ptxfe_node *guard = ast_guard(instruction);
    unsigned doubt = guard || !variant->form ? PARTLY : 0;
    uses->list.count = 0;
    uses->effects = variant->form ? variant->effects : PTXFE_EFFECT_ALL;
    if (guard)
        use_node(uses, guard, ISA_READ);

    struct nodes operands = ast_operands(instruction);
    for (size_t i = 0; i < operands.count; i++) {
        if (variant->form)
            use_operand(uses, &variant->operands[i], &operands.items[i], doubt);
        else
            use_node(uses, &operands.items[i], ISA_READ | ISA_WRITE | PARTLY);
    }

    unsigned own = variant->form ? variant->effects : PTXFE_EFFECT_ALL;
    unsigned carry = (own & PTXFE_EFFECT_READS_CARRY ? ISA_READ : 0U) |
                     (own & PTXFE_EFFECT_WRITES_CARRY ? ISA_WRITE : 0U);
    if (carry)
        add_use(uses, NULL, carry | doubt);
    if (own & PTXFE_EFFECT_RETURNS && function)
        add_result_uses(uses, function);
}

ptxfe_status ptxfe_effects(const ptxfe_module *module, const ptxfe_node *instruction,
                           unsigned *effects)
{
    ptxfe_status status = admit_node(module, instruction, PTXFE_NODE_INSTRUCTION);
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
