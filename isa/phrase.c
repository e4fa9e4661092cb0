#include "isa/phrase.h"

#include "support/phrase.h"

#include <string.h>

enum { MOST_CHOICES_SHOWN = 20, LONGEST_MNEMONIC_SHOWN = 40 };

void isa_add_choice(struct isa_choices *choices, const char *item)
{
    for (size_t i = 0; i < choices->count; i++)
        if (strcmp(choices->items[i], item) == 0)
            return;
    if (choices->count < COUNT_OF(choices->items))
        choices->items[choices->count++] = item;
}

const char *isa_join_choices(struct arena *arena, const struct isa_choices *choices,
                             const char *prefix)
{
    const char *text = "";
    for (size_t i = 0; i < choices->count; i++) {
        if (i == MOST_CHOICES_SHOWN)
            return arena_format(arena, "%s, ...", text);
        text = arena_format(arena, "%s%s%s%s", text, choice_separator(i, choices->count), prefix,
                            choices->items[i]);
    }
    return text;
}

const char *isa_short_name(const struct isa_variant *variant)
{
    const struct isa_spelling *spelling = variant->spelling;
    return spelling->length <= LONGEST_MNEMONIC_SHOWN ? spelling->text : variant->opcode_name;
}

static bool is_in_brackets(const struct isa_operand *operand)
{
    return operand->possible_shapes & (1U << ISA_SHAPE_ADDRESS | 1U << ISA_SHAPE_GROUP);
}

static const char *syntax_of(struct arena *arena, const struct isa_operand *operand)
{
    const char *text = operand->name;
    for (size_t i = 1; i < operand->part_count; i++)
        text = arena_format(arena, "%s%s%s", text, operand->kind == ISA_OPERAND_PAIR ? "|" : ", ",
                            operand->parts[i].name);
    if (is_in_brackets(operand))
        return arena_format(arena, "[%s]", text);
    return operand->is_list ? arena_format(arena, "(%s)", text) : text;
}

const char *isa_operand_syntax(struct arena *arena, const struct isa_variant *variant)
{
    const char *text = "";
    for (size_t i = 0; i < variant->operand_count; i++)
        text = arena_format(arena, "%s%s%s", text, i ? ", " : "",
                            syntax_of(arena, &variant->operands[i]));
    return text;
}

static const char *value_wanted(struct arena *arena, const struct isa_operand *operand)
{
    bool needs_braces = operand->options & ISA_OPTION_BRACES;
    if (operand->length > 1)
        return arena_format(arena, "a vector of %u elements%s", operand->length,
                            needs_braces ? " in braces" : "");
    if (operand->options & ISA_OPTION_PACKED)
        return isa_packs(operand, 4) ? "one value or a vector of 2 or 4"
                                     : "one value or a vector of 2";
    if (needs_braces)
        return "one element in braces";
    if (operand->options & ISA_OPTION_CONSTANT)
        return "a constant";
    if (operand->role & ISA_WRITE || operand->options & ISA_OPTION_REGISTER)
        return "a single register";
    return "a single register or constant";
}

const char *isa_shape_wanted(struct arena *arena, const struct isa_operand *operand)
{
    switch (operand->kind) {
    case ISA_OPERAND_VALUE:
        return value_wanted(arena, operand);
    case ISA_OPERAND_ADDRESS:
        return "an address in brackets";
    case ISA_OPERAND_TEXTURE:
    case ISA_OPERAND_TEXTURE_SAMPLER:
        return is_in_brackets(operand) ? "a texture in brackets" : "a texture";
    case ISA_OPERAND_SAMPLER:
        return is_in_brackets(operand) ? "a sampler in brackets" : "a sampler";
    case ISA_OPERAND_SURFACE:
        return is_in_brackets(operand) ? "a surface in brackets" : "a surface";
    case ISA_OPERAND_LABEL:
        return "a label";
    case ISA_OPERAND_LABELS:
        return "the label of a .branchtargets list";
    case ISA_OPERAND_CALLEE:
        return "a function, or a register that holds the address of one";
    case ISA_OPERAND_PROTOTYPE:
        return "the label of a .callprototype or a .calltargets list";
    case ISA_OPERAND_LIST:
        return "a list in parentheses";
    default:
        return arena_format(arena, "of the form %s", syntax_of(arena, operand));
    }
}
