/* Says why the operands fit no variant of a sound mnemonic. */
#include "isa/mnemonic.h"
#include "isa/phrase.h"

#include <ctype.h>

static const char *shape_found(struct arena *arena, const struct isa_shape *shape)
{
    switch (shape->kind) {
    case ISA_SHAPE_NAME:
        return "a plain name";
    case ISA_SHAPE_CONSTANT:
    case ISA_SHAPE_PAREN:
        return "a constant";
    case ISA_SHAPE_LIST:
        return "a list in parentheses";
    case ISA_SHAPE_VECTOR:
        if (shape->count == 1)
            return "one element in braces";
        return arena_format(arena, "a vector of %u%s", shape->count,
                            shape->count == UINT8_MAX ? " or more" : "");
    case ISA_SHAPE_PAIR:
        return "a pair joined by '|'";
    case ISA_SHAPE_ADDRESS:
        return "an address";
    case ISA_SHAPE_ELEMENT:
        return "an array element";
    default:
        return arena_format(arena, "%u parts in brackets", shape->count);
    }
}

/* How many operands fit before the first that does not. */
static size_t fitting_prefix(const struct isa_variant *variant, const struct isa_shape *shapes)
{
    size_t i = 0;
    while (i < variant->operand_count && isa_shape_fits(&variant->operands[i], &shapes[i]))
        i++;
    return i;
}

static size_t distance(size_t a, size_t b)
{
    return a > b ? a - b : b - a;
}

/* Of siblings, the nearest is the one whose first operands look most like those written, and only
 * then the one with the nearest count. */
static size_t likeness(const struct isa_variant *variant, const struct isa_shape *shapes,
                       size_t count)
{
    size_t unlike = 0;
    for (size_t i = 0; i < count && i < variant->operand_count; i++)
        unlike += !(variant->operands[i].likely_shapes >> shapes[i].kind & 1);
    return SIZE_MAX - unlike * ISA_MAX_PLACES - distance(variant->operand_count, count);
}

static struct isa_mismatch describe_count(struct arena *arena, const struct isa_spelling *spelling,
                                          const struct isa_shape *shapes, size_t count)
{
    const struct isa_variant *nearest = spelling->variants;
    uint32_t allowed = 0;
    for (size_t i = 0; i < spelling->variant_count; i++) {
        const struct isa_variant *variant = &spelling->variants[i];
        allowed |= 1U << variant->operand_count;
        if (likeness(variant, shapes, count) > likeness(nearest, shapes, count))
            nearest = variant;
    }
    struct isa_choices counts = {0};
    for (unsigned i = 0; i <= ISA_MAX_PLACES; i++)
        if (allowed >> i & 1)
            isa_add_choice(&counts, i ? arena_format(arena, "%u", i) : "no");
    struct isa_mismatch mismatch = {
        .code = CODE_OPERAND_COUNT,
        .message = arena_format(arena, "'%s' takes %s operand%s, but %zu %s given", spelling->text,
                                isa_join_choices(arena, &counts, ""), allowed == 2 ? "" : "s",
                                count, count == 1 ? "is" : "are"),
        .operand = (int)(count < nearest->operand_count ? count : nearest->operand_count),
    };
    if (nearest->operand_count > 0)
        mismatch.note = arena_format(arena, "write it as '%s %s'", spelling->text,
                                     isa_operand_syntax(arena, nearest));
    /* The modifiers leave out an operand that the form has: the form shows which. */
    if (count > nearest->operand_count && count <= nearest->form->places.count &&
        nearest->places + 1 != 1U << nearest->form->places.count)
        mismatch.note = arena_format(arena, "%s; further operands depend on modifiers in '%s'",
                                     mismatch.note ? mismatch.note : "write it alone",
                                     isa_form_syntax(arena, nearest->opcode, nearest->form));
    return mismatch;
}

static void add_selectors(struct arena *arena, struct isa_choices *choices,
                          const struct isa_definition *definition)
{
    ISA_FOR_ROWS (uint16_t, word, isa_word_lists, definition->selectors)
        isa_add_choice(choices, isa_word_text(*word));
    const struct isa_lanes *lanes = &definition->lanes;
    if (lanes->letter)
        isa_add_choice(choices, arena_format(arena, "%c followed by %u digits from %u to %u",
                                             lanes->letter, lanes->count, lanes->low, lanes->high));
}

/* `position` is the furthest that any variant gets, and `variant` is the first to get there. */
static struct isa_mismatch describe_shape(struct arena *arena, const struct isa_variant *variant,
                                          const struct isa_shape *shapes, size_t position)
{
    const struct isa_spelling *spelling = variant->spelling;
    const struct isa_shape *shape = &shapes[position];
    struct isa_choices wanted = {0};
    struct isa_choices selectors = {0};
    for (const struct isa_variant *other = variant;
         other < spelling->variants + spelling->variant_count; other++) {
        if (other->operand_count != variant->operand_count ||
            fitting_prefix(other, shapes) != position)
            continue;
        isa_add_choice(&wanted, isa_shape_wanted(arena, &other->operands[position]));
        add_selectors(arena, &selectors, other->operands[position].definition);
    }
    const struct isa_operand *operand = &variant->operands[position];
    const char *subject =
        arena_format(arena, "operand '%s' of '%s'", operand->name, isa_short_name(variant));
    struct isa_mismatch mismatch = {.code = CODE_OPERAND_SHAPE, .operand = (int)position};
    if (shape->kind != ISA_SHAPE_NAME || !(operand->possible_shapes >> ISA_SHAPE_NAME & 1)) {
        mismatch.message =
            arena_format(arena, "%s must be %s, not %s", subject,
                         isa_join_choices(arena, &wanted, ""), shape_found(arena, shape));
        mismatch.note = arena_format(arena, "write it as '%s %s'", spelling->text,
                                     isa_operand_syntax(arena, variant));
        return mismatch;
    }
    mismatch.code = CODE_SELECTOR;
    mismatch.message =
        arena_format(arena, "%s takes no selector '.%.80s'", subject, shape->selector);
    if (selectors.count > 0)
        mismatch.note =
            arena_format(arena, "here it may have %s", isa_join_choices(arena, &selectors, "."));
    else if (!isdigit((unsigned char)shape->selector[1])) /* as it is in a video selector */
        mismatch.note = "a name cannot hold a dot; the elements of a vector are .x, .y, .z and .w";
    return mismatch;
}

struct isa_mismatch isa_describe_mismatch(struct arena *arena, const struct atom *mnemonic,
                                          const struct isa_shape *shapes, size_t count)
{
    const struct isa_spelling *spelling = mnemonic->meaning;
    struct isa_complaint *complaint = spelling->complaint;
    if (complaint) {
        if (!complaint->mismatch.message)
            complaint->mismatch = isa_describe_mnemonic(complaint->arena, mnemonic);
        return complaint->mismatch;
    }
    const struct isa_variant *best = NULL;
    size_t furthest = 0;
    for (size_t i = 0; i < spelling->variant_count; i++) {
        const struct isa_variant *variant = &spelling->variants[i];
        if (variant->operand_count != count)
            continue;
        size_t position = fitting_prefix(variant, shapes);
        if (!best || position > furthest) {
            best = variant;
            furthest = position;
        }
    }
    return best ? describe_shape(arena, best, shapes, furthest)
                : describe_count(arena, spelling, shapes, count);
}
