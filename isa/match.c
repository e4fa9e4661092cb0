/* Picks a variant by the shapes of the operands. This runs once for every instruction. */
#include "isa/mnemonic.h"

#include <string.h>

static bool has_lanes(const struct isa_lanes *lanes, const char *selector)
{
    if (!lanes->letter || selector[0] != lanes->letter)
        return false;
    size_t count = 0;
    for (const char *digit = selector + 1; *digit; digit++, count++)
        if (*digit < '0' + lanes->low || *digit > '0' + lanes->high)
            return false;
    return count == lanes->count;
}

bool isa_takes_selector(const struct isa_operand *operand, const char *selector)
{
    ISA_FOR_ROWS (uint16_t, word, isa_word_lists, operand->definition->selectors)
        if (strcmp(isa_word_text(*word), selector) == 0)
            return true;
    return has_lanes(&operand->definition->lanes, selector);
}

/* One letter, as in v.x, picks from a vector; whether it can is for the checker to say. */
static inline bool details_fit(const struct isa_operand *operand, const struct isa_shape *shape)
{
    if (shape->kind == ISA_SHAPE_NAME)
        return !shape->selector || !shape->selector[0] || !shape->selector[1] ||
               isa_takes_selector(operand, shape->selector);
    if (shape->kind == ISA_SHAPE_VECTOR)
        return shape->count == operand->length || isa_packs(operand, shape->count) ||
               isa_pads(operand, shape->count);
    return shape->kind != ISA_SHAPE_GROUP || shape->count == operand->part_count;
}

bool isa_shape_fits(const struct isa_operand *operand, const struct isa_shape *shape)
{
    return (operand->possible_shapes >> shape->kind & 1) && details_fit(operand, shape);
}

static inline bool is_likely(const struct isa_variant *variant, const struct isa_shape *shapes,
                             size_t count)
{
    const struct isa_operand *operands = variant->operands;
    for (size_t i = 0; i < count; i++)
        if (!(operands[i].likely_shapes >> shapes[i].kind & 1) ||
            !details_fit(&operands[i], &shapes[i]))
            return false;
    return true;
}

static bool is_possible(const struct isa_variant *variant, const struct isa_shape *shapes,
                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isa_shape_fits(&variant->operands[i], &shapes[i]))
            return false;
    return true;
}

const struct isa_variant *isa_match_operands(const struct isa_spelling *spelling,
                                             const struct isa_shape *shapes, size_t count)
{
    const struct isa_variant *variants = spelling->variants;
    for (size_t i = 0; i < spelling->variant_count; i++)
        if (variants[i].operand_count == count && is_likely(&variants[i], shapes, count))
            return &variants[i];
    for (size_t i = 0; i < spelling->variant_count; i++)
        if (variants[i].operand_count == count && is_possible(&variants[i], shapes, count))
            return &variants[i];
    return NULL;
}
