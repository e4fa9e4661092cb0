/* The public way to the tables of the instruction set. */
#include "isa/isa.h"

#include <ptxfe/isa.h>

static const struct isa_opcode *row_of(ptxfe_opcode opcode)
{
    return opcode > PTXFE_OP_UNKNOWN && opcode < PTXFE_OPCODE_COUNT ? &isa_opcodes[opcode] : NULL;
}

static const struct isa_form *inside(const ptxfe_form *form)
{
    return (const struct isa_form *)form;
}

const char *ptxfe_opcode_name(ptxfe_opcode opcode)
{
    const struct isa_opcode *row = row_of(opcode);
    return row ? isa_string(row->name) : NULL;
}

const char *ptxfe_opcode_summary(ptxfe_opcode opcode)
{
    const struct isa_opcode *row = row_of(opcode);
    return row ? isa_string(row->summary) : NULL;
}

ptxfe_opcode ptxfe_find_opcode(const char *name)
{
    return isa_find_opcode(name);
}

const char *ptxfe_suggest_opcode(const char *name)
{
    return isa_suggest_opcode(name);
}

const ptxfe_form *ptxfe_form_at(ptxfe_opcode opcode, size_t index)
{
    const struct isa_opcode *row = row_of(opcode);
    return row && index < row->forms.count
               ? (const ptxfe_form *)&isa_forms[row->forms.first + index]
               : NULL;
}

const char *ptxfe_form_name(const ptxfe_form *form)
{
    return form ? isa_string(inside(form)->name) : NULL;
}

const char *ptxfe_form_modifier_syntax(const ptxfe_form *form)
{
    return form ? isa_string(inside(form)->modifier_syntax) : NULL;
}

const char *ptxfe_form_operand_syntax(const ptxfe_form *form)
{
    return form ? isa_string(inside(form)->operand_syntax) : NULL;
}

static const struct isa_slot *slot_at(const ptxfe_form *form, size_t slot)
{
    return form && slot < inside(form)->slots.count ? &isa_slots[inside(form)->slots.first + slot]
                                                    : NULL;
}

const char *ptxfe_form_slot_at(const ptxfe_form *form, size_t slot)
{
    const struct isa_slot *row = slot_at(form, slot);
    return row ? isa_string(row->name) : NULL;
}

const char *ptxfe_form_value_at(const ptxfe_form *form, size_t slot, size_t index)
{
    const struct isa_slot *row = slot_at(form, slot);
    return row && index < row->values.count
               ? isa_word_text(isa_word_lists[row->values.first + index])
               : NULL;
}

const char *ptxfe_form_operand_at(const ptxfe_form *form, size_t index)
{
    if (!form || index >= inside(form)->places.count)
        return NULL;
    return isa_string(isa_places[inside(form)->places.first + index].name);
}

const char *ptxfe_target_at(size_t index)
{
    return index < isa_target_count ? isa_string(isa_targets[index].name) : NULL;
}

const char *ptxfe_special_register_at(size_t index)
{
    return index < isa_special_count ? isa_string(isa_specials[index].name) : NULL;
}
