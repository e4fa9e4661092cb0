/* Building and changing instructions. */
#include "ast/schema.h"
#include "edit/edit.h"

#include <ptxfe/instruction.h>
#include <ptxfe/node.h>

/* An instruction as it is to be: an old one, if any, with some parts changed. */
struct plan {
    const ptxfe_node *guard;
    const char *mnemonic;
    const ptxfe_node *const *operands; /* or else those of `old`, but for one: */
    const ptxfe_node *old, *new_operand;
    size_t count, changed;
};

static const ptxfe_node *planned_operand(const struct plan *plan, size_t index)
{
    if (plan->operands)
        return plan->operands[index];
    return index == plan->changed ? plan->new_operand : ptxfe_operand_at(plan->old, index);
}

static ptxfe_status check_plan(ptxfe_module *module, const struct plan *plan)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.:[]";
    if (!*plan->mnemonic || plan->mnemonic[strspn(plan->mnemonic, letters)])
        return edit_fail(module, PTXFE_INVALID, "a mnemonic is an opcode and dotted modifiers");
    if (plan->guard && !ast_is_one_of(plan->guard, KIND_BIT(NAME) | KIND_BIT(UNARY)))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "a guard is a predicate, perhaps negated");
    for (size_t i = 0; i < plan->count; i++) {
        const ptxfe_node *operand = planned_operand(plan, i);
        if (!operand)
            return edit_earlier_failure(module);
        if (operand->kind < PTXFE_NODE_NAME)
            return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node cannot be an operand");
    }
    return PTXFE_OK;
}

static ptxfe_node *build(ptxfe_module *module, const struct plan *plan)
{
    if (check_plan(module, plan) != PTXFE_OK)
        return NULL;
    struct draft draft = {0};
    if (plan->guard) {
        draft_format(&draft, "@");
        draft_node(&draft, plan->guard);
    }
    draft_format(&draft, " %s ", plan->mnemonic);
    for (size_t i = 0; i < plan->count; i++) {
        draft_format(&draft, i ? ", " : " ");
        draft_node(&draft, planned_operand(plan, i));
    }
    if (plan->old) {
        AST_FOR_FIELD (comment, plan->old, PTXFE_FIELD_COMMENTS)
            draft_node(&draft, comment);
    }
    draft_format(&draft, ";");
    return draft_parse_one(module, &draft, PTXFE_NODE_INSTRUCTION, false);
}

ptxfe_node *ptxfe_new_instruction(ptxfe_module *module, const char *mnemonic,
                                  const ptxfe_node *const *operands, size_t count)
{
    return build(module,
                 &(struct plan){.mnemonic = mnemonic, .operands = operands, .count = count});
}

static struct plan plan_from(const ptxfe_node *instruction)
{
    return (struct plan){.guard = ast_guard(instruction),
                         .mnemonic = ptxfe_mnemonic(instruction),
                         .old = instruction,
                         .count = ptxfe_operand_count(instruction),
                         .changed = SIZE_MAX};
}

/* Moves a rebuilt instruction's parts into the old one, which keeps its place and its address. The
 * operands that did not change keep their spans and symbols. */
static ptxfe_status adopt(ptxfe_module *module, ptxfe_node *instruction, const ptxfe_node *rebuilt,
                          size_t changed)
{
    if (!rebuilt)
        return module->edit_status;
    struct nodes old = ast_operands(instruction);
    struct nodes new = ast_operands(rebuilt);
    for (size_t i = 0; i < old.count && i < new.count; i++)
        if (i != changed && old.items[i].kind == new.items[i].kind)
            new.items[i] = old.items[i];
    rebuilt->branch->end = instruction->branch->end;
    instruction->branch = rebuilt->branch;
    module->revision++;
    return PTXFE_OK;
}

static ptxfe_status require_instruction(ptxfe_module *module, const ptxfe_node *node)
{
    if (!node)
        return edit_earlier_failure(module);
    if (node->kind != PTXFE_NODE_INSTRUCTION)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not an instruction");
    return PTXFE_OK;
}

ptxfe_status ptxfe_set_operand(ptxfe_module *module, ptxfe_node *instruction, size_t index,
                               const ptxfe_node *operand)
{
    if (require_instruction(module, instruction) != PTXFE_OK)
        return module->edit_status;
    struct plan plan = plan_from(instruction);
    if (index >= plan.count)
        return edit_fail(module, PTXFE_BAD_ARGUMENT,
                         "the instruction has no operand at that index");
    plan.changed = index;
    plan.new_operand = operand;
    return adopt(module, instruction, build(module, &plan), index);
}

ptxfe_status ptxfe_set_guard(ptxfe_module *module, ptxfe_node *instruction,
                             const ptxfe_node *predicate)
{
    if (require_instruction(module, instruction) != PTXFE_OK)
        return module->edit_status;
    if (!predicate && !ast_guard(instruction))
        return PTXFE_OK;
    struct plan plan = plan_from(instruction);
    plan.guard = predicate;
    return adopt(module, instruction, build(module, &plan), SIZE_MAX);
}

/* The instruction with `value`, if any, at this position, and without what the slot held. */
static ptxfe_node *respell(ptxfe_module *module, const ptxfe_node *instruction, const char *slot,
                           const char *value, size_t position)
{
    const struct isa_variant *variant = ast_mnemonic(instruction)->variant;
    char text[512];
    int length = snprintf(text, sizeof text, "%s", variant->opcode_name);
    for (size_t i = 0; i <= variant->modifier_count && length < (int)sizeof text; i++) {
        bool is_kept = i < variant->modifier_count && strcmp(variant->modifiers[i].slot, slot) != 0;
        bool is_new = value && i == position;
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%.64s%s%s",
                           is_new ? "." : "", is_new ? value : "", is_kept ? "." : "",
                           is_kept ? variant->modifiers[i].value : "");
    }
    struct plan plan = plan_from(instruction);
    plan.mnemonic = text;
    ptxfe_node *rebuilt = build(module, &plan);
    const char *written = value && rebuilt ? ptxfe_modifier(rebuilt, slot) : NULL;
    if (!value || !rebuilt || (written && strcmp(written, value) == 0))
        return rebuilt;
    edit_fail(module, PTXFE_INVALID, "that modifier does not go in that slot");
    return NULL;
}

/* Where the slot is written now, or else before the types, as the manual has it. */
static size_t usual_position(const struct isa_variant *variant, const char *slot)
{
    size_t position = variant->modifier_count;
    while (position && isa_find_type(variant->modifiers[position - 1].value))
        position--;
    for (size_t i = 0; i < variant->modifier_count; i++)
        if (strcmp(variant->modifiers[i].slot, slot) == 0)
            return i;
    return position;
}

ptxfe_status ptxfe_set_modifier(ptxfe_module *module, ptxfe_node *instruction, const char *slot,
                                const char *value)
{
    if (require_instruction(module, instruction) != PTXFE_OK)
        return module->edit_status;
    const struct isa_variant *variant = ast_mnemonic(instruction)->variant;
    if (!variant->form)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "an unknown instruction has no slots");
    ptxfe_node *rebuilt = respell(module, instruction, slot, value, usual_position(variant, slot));

    /* Order matters to a few modifiers, so a new one may fit only elsewhere. */
    const char *first_error = module->edit_error;
    bool is_new = value && !isa_slot_value(variant, slot);
    for (size_t at = 0; is_new && !rebuilt && at <= variant->modifier_count; at++) {
        if (module->edit_status != PTXFE_INVALID)
            return module->edit_status;
        rebuilt = respell(module, instruction, slot, value, at);
    }
    if (!rebuilt && module->edit_status == PTXFE_INVALID)
        module->edit_error = first_error;
    return adopt(module, instruction, rebuilt, SIZE_MAX);
}
