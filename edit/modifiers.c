/* Changing the modifiers of an instruction by their slots. */
#include "edit/edit.h"

#include <stdio.h>

/* No form has as many modifiers, and no mnemonic that has a form is as long. */
enum { MAX_MODIFIERS = 64, MAX_MNEMONIC = 512 };

struct modifier_request {
    ptxfe_node *instruction;
    const ptxfe_modifier_change *changes;
    size_t count;
};

struct modifier_list {
    struct isa_modifier items[MAX_MODIFIERS];
    size_t count;
};

static const ptxfe_modifier_change *change_of(const struct modifier_request *request,
                                              const char *slot)
{
    for (size_t i = request->count; i-- > 0;)
        if (strcmp(request->changes[i].slot, slot) == 0)
            return &request->changes[i];
    return NULL;
}

static void add(struct modifier_list *list, const char *slot, const char *value)
{
    if (value && list->count < MAX_MODIFIERS)
        list->items[list->count++] = (struct isa_modifier){slot, value};
}

/* A slot that is written stays where it is. New ones go before the modifier at `position`. */
static struct modifier_list changed_modifiers(const struct modifier_request *request,
                                              size_t position)
{
    const struct isa_variant *old = ast_variant(request->instruction);
    struct modifier_list list = {.count = 0};
    for (size_t i = 0; i <= old->modifier_count; i++) {
        for (const ptxfe_modifier_change *change = request->changes;
             i == position && change < request->changes + request->count; change++)
            if (!isa_slot_value(old, change->slot) && change_of(request, change->slot) == change)
                add(&list, change->slot, change->value);
        if (i == old->modifier_count)
            break;
        const ptxfe_modifier_change *change = change_of(request, old->modifiers[i].slot);
        add(&list, old->modifiers[i].slot, change ? change->value : old->modifiers[i].value);
    }
    return list;
}

static ptxfe_status try_modifiers(ptxfe_module *module, const struct modifier_request *request,
                                  const struct modifier_list *list,
                                  const struct isa_variant **variant)
{
    char text[MAX_MNEMONIC];
    size_t length =
        (size_t)snprintf(text, sizeof text, "%s", ast_variant(request->instruction)->opcode_name);
    for (size_t i = 0; i < list->count && length < sizeof text; i++)
        length +=
            (size_t)snprintf(text + length, sizeof text - length, ".%.64s", list->items[i].value);
    ptxfe_status status = edit_try_mnemonic(module, request->instruction, text, variant);
    for (size_t i = 0; status == PTXFE_OK && i < request->count; i++) {
        const ptxfe_modifier_change *change = change_of(request, request->changes[i].slot);
        const char *written = isa_slot_value(*variant, change->slot);
        if (change->value && (!written || strcmp(written, change->value) != 0))
            status = edit_fail(module, PTXFE_INVALID, "'.%.80s' does not go in the slot '%.80s'",
                               change->value, change->slot);
    }
    return status;
}

static size_t before_types(const struct isa_variant *variant)
{
    size_t position = variant->modifier_count;
    while (position && isa_find_type(variant->modifiers[position - 1].value))
        position--;
    return position;
}

static struct modifier_list in_order_of_form(const struct isa_variant *variant)
{
    struct modifier_list list = {.count = 0};
    ISA_FOR_ROWS (struct isa_slot, slot, isa_slots, variant->form->slots)
        add(&list, isa_string(slot->name), isa_slot_value(variant, isa_string(slot->name)));
    return list;
}

/* Order matters to a few modifiers, so a new one may fit only somewhere else than before the types.
 * The first try gives the message. */
static ptxfe_status find_variant(ptxfe_module *module, const struct modifier_request *request,
                                 const struct isa_variant **variant)
{
    const struct isa_variant *old = ast_variant(request->instruction);
    struct modifier_list list = changed_modifiers(request, before_types(old));
    ptxfe_status status = try_modifiers(module, request, &list, variant);
    const char *first_error = module->edits.error;
    for (size_t at = 0; status == PTXFE_INVALID && at <= old->modifier_count; at++) {
        list = changed_modifiers(request, at);
        status = try_modifiers(module, request, &list, variant);
    }
    if (status == PTXFE_INVALID)
        module->edits.error = first_error;
    if (status != PTXFE_OK || request->count < 2)
        return status;
    const struct isa_variant *ordered = NULL;
    list = in_order_of_form(*variant);
    if (try_modifiers(module, request, &list, &ordered) == PTXFE_OK &&
        ordered->form == (*variant)->form)
        *variant = ordered;
    return PTXFE_OK;
}

static ptxfe_status set_modifiers(ptxfe_module *module, void *context)
{
    const struct modifier_request *request = context;
    ptxfe_status status =
        edit_require(module, request->instruction, KIND_BIT(INSTRUCTION), "an instruction");
    if (status != PTXFE_OK)
        return status;
    if (!ast_variant(request->instruction)->form)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "an unknown instruction has no slots");
    if (request->count > MAX_MODIFIERS)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "no instruction has so many slots");
    for (size_t i = 0; i < request->count; i++)
        if (!request->changes[i].slot)
            return edit_fail(module, PTXFE_BAD_ARGUMENT, "a slot's name is NULL");
    const struct isa_variant *variant = NULL;
    status = find_variant(module, request, &variant);
    if (status == PTXFE_OK)
        edit_set_variant(request->instruction, variant);
    return status;
}

ptxfe_status ptxfe_set_modifiers(ptxfe_module *module, ptxfe_node *instruction,
                                 const ptxfe_modifier_change *changes, size_t count)
{
    return edit_run(module, NULL, set_modifiers,
                    &(struct modifier_request){instruction, changes, count});
}

ptxfe_status ptxfe_set_modifier(ptxfe_module *module, ptxfe_node *instruction, const char *slot,
                                const char *value)
{
    return ptxfe_set_modifiers(module, instruction, &(ptxfe_modifier_change){slot, value}, 1);
}
