/* The low bits are exact arithmetic. Bases and spaces rest on one assumption, the one that C makes:
 * adding to an address does not take it into another variable. */
#include "analysis/origin.h"

#include "ast/constant.h"

static uint64_t low_mask(unsigned count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static unsigned trailing_zeros(uint64_t bits)
{
    return bits ? (unsigned)__builtin_ctzll(bits) : 64;
}

static uint64_t sign_extended(uint64_t bits, unsigned width)
{
    return bits >> (width - 1) & 1 ? bits | ~low_mask(width) : bits & low_mask(width);
}

static unsigned known_zeros(const struct origin *a)
{
    return lesser(trailing_zeros(a->bits), a->known);
}

static void set_bits(struct origin *a, uint64_t bits, unsigned known, unsigned width)
{
    a->known = (uint8_t)lesser(known, width);
    a->bits = bits & low_mask(a->known);
    a->is_constant = known >= width;
}

static void drop_offset(struct origin *a)
{
    a->has_offset = false;
    a->offset = 0;
}

static void drop_base(struct origin *a)
{
    drop_offset(a);
    a->base = PTXFE_BASE_NONE;
    a->symbol = NULL;
    a->field = 0;
}

static struct origin number(uint64_t bits, unsigned known, unsigned width, bool is_index)
{
    struct origin result = {.is_index = is_index || known >= width};
    set_bits(&result, bits, known, width);
    return result;
}

struct origin origin_of_constant(uint64_t bits, unsigned width)
{
    return number(bits, width, width, true);
}

/* ---- Bases ---- */

static uint8_t space_named(enum word word)
{
    switch (word) {
    case WORD_GLOBAL:
        return PTXFE_SPACE_GLOBAL;
    case WORD_CONST:
        return PTXFE_SPACE_CONST;
    case WORD_LOCAL:
        return PTXFE_SPACE_LOCAL;
    case WORD_SHARED:
        return PTXFE_SPACE_SHARED;
    case WORD_PARAM:
        return PTXFE_SPACE_PARAM_ENTRY;
    default:
        return 0;
    }
}

/* The constant banks, which also hold a kernel's parameters, start at a multiple of only this. */
enum { BANK_ALIGNMENT_BITS = 4, WINDOW_ALIGNMENT_BITS = 12 };

struct origin origin_of_variable(const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    struct origin result = {.base = PTXFE_BASE_ADDRESS, .symbol = symbol, .has_offset = true};
    result.known = entity->align ? (uint8_t)trailing_zeros(entity->align) : 0;
    result.space = space_named(entity->space);
    if (result.space != PTXFE_SPACE_PARAM_ENTRY)
        return result;
    result.known = (uint8_t)lesser(result.known, BANK_ALIGNMENT_BITS);
    /* Taking the address of any other .param variable moves it to local memory. */
    if (entity->parameter != KERNEL_PARAMETER)
        result.space = 0;
    return result;
}

struct origin origin_of_argument(const ptxfe_symbol *symbol, uint32_t field)
{
    struct origin result = {
        .base = PTXFE_BASE_PARAMETER, .symbol = symbol, .field = field, .has_offset = true};
    bool is_of_target = false;
    AST_FOR_FIELD (qualifier, entity_declaration(symbol->entity), PTXFE_FIELD_QUALIFIERS) {
        is_of_target |= qualifier->word == WORD_PTR;
        if (is_of_target && qualifier->word == WORD_ALIGN)
            result.known =
                (uint8_t)(trailing_zeros(ast_value_of(ast_field(qualifier, PTXFE_FIELD_VALUES))) %
                          32);
        else if (is_of_target && space_named(qualifier->word))
            result.space = space_named(qualifier->word);
    }
    return result;
}

bool origin_meet(struct origin *a, const struct origin *b)
{
    bool changed = false;
    unsigned known = lesser(lesser(a->known, b->known), trailing_zeros(a->bits ^ b->bits));
    if (known < a->known || (a->is_constant && !b->is_constant)) {
        set_bits(a, a->bits, known, UINT8_MAX);
        changed = true;
    }
    if (a->base && (a->base != b->base || a->symbol != b->symbol || a->field != b->field)) {
        drop_base(a);
        changed = true;
    }
    if (a->has_offset && (!b->has_offset || a->offset != b->offset)) {
        drop_offset(a);
        changed = true;
    }
    if (a->space && (a->space != b->space || a->is_generic != b->is_generic)) {
        drop_base(a);
        a->space = 0;
        a->is_generic = false;
        changed = true;
    }
    changed |= a->is_index && !b->is_index;
    a->is_index &= b->is_index;
    return changed;
}

/* ---- Arithmetic ---- */

static bool is_address(const struct origin *a)
{
    return a->space || a->base == PTXFE_BASE_ADDRESS;
}

/* Whether a + b is an offset from the base of `a`. A parameter may as well be the offset itself. */
static bool is_base_of_sum(const struct origin *a, const struct origin *b)
{
    return is_address(a) ? !is_address(b) : a->base && b->is_index;
}

static struct origin moved(const struct origin *base, const struct origin *by, bool is_negated,
                           unsigned width)
{
    struct origin result = *base;
    if (base->has_offset && by->is_constant)
        result.offset = sign_extended(base->offset + (is_negated ? -by->bits : by->bits), width);
    else
        drop_offset(&result);
    return result;
}

void origin_add(struct origin *a, const struct origin *b, unsigned width)
{
    uint64_t bits = a->bits + b->bits;
    unsigned known = lesser(a->known, b->known);
    if (is_base_of_sum(a, b))
        *a = moved(a, b, false, width);
    else if (is_base_of_sum(b, a))
        *a = moved(b, a, false, width);
    else
        *a = (struct origin){.is_index = a->is_index && b->is_index};
    set_bits(a, bits, known, width);
}

/* `b` may be an address unless it is known to be an index, and the difference of two addresses has
 * no base. */
void origin_subtract(struct origin *a, const struct origin *b, unsigned width)
{
    uint64_t bits = a->bits - b->bits;
    unsigned known = lesser(a->known, b->known);
    *a = b->is_index ? moved(a, b, true, width) : (struct origin){0};
    set_bits(a, bits, known, width);
}

void origin_multiply(struct origin *a, const struct origin *b, unsigned width)
{
    unsigned known = lesser(a->known + known_zeros(b), b->known + known_zeros(a));
    *a = number(a->bits * b->bits, known, width, true);
}

void origin_and(struct origin *a, const struct origin *b, unsigned width)
{
    uint64_t a_zeros = ~a->bits & low_mask(a->known);
    uint64_t b_zeros = ~b->bits & low_mask(b->known);
    uint64_t bits = a->bits & b->bits;
    unsigned known = trailing_zeros(~(a_zeros | b_zeros | bits));

    /* A mask that clears just the low bits rounds an address down. */
    const struct origin *mask = b->is_constant ? b : a;
    const struct origin *other = b->is_constant ? a : b;
    unsigned cleared = trailing_zeros(mask->bits);
    if (!is_address(other) || !mask->is_constant || cleared > WINDOW_ALIGNMENT_BITS ||
        (mask->bits | low_mask(cleared)) != low_mask(width)) {
        *a = number(bits, known, width, mask->is_constant && !(mask->bits >> (width - 1)));
        return;
    }
    struct origin excess = {.bits = other->bits & low_mask(cleared),
                            .is_constant = other->known >= cleared};
    *a = moved(other, &excess, true, width);
    set_bits(a, bits, known, width);
}

/* Whether the bits of a constant all fall on known zeros of `a`, so that `or` adds them. */
static bool fills_zeros(const struct origin *a, const struct origin *constant)
{
    return constant->is_constant && !(constant->bits & (a->bits | ~low_mask(a->known)));
}

void origin_or(struct origin *a, const struct origin *b, unsigned width)
{
    if (fills_zeros(a, b) || fills_zeros(b, a)) {
        origin_add(a, b, width);
        return;
    }
    uint64_t ones = a->bits | b->bits;
    unsigned known = trailing_zeros(~(ones | low_mask(lesser(a->known, b->known))));
    *a = number(ones, known, width, a->is_index && b->is_index);
}

void origin_xor(struct origin *a, const struct origin *b, unsigned width)
{
    *a = number(a->bits ^ b->bits, lesser(a->known, b->known), width, a->is_index && b->is_index);
}

void origin_shift_left(struct origin *a, const struct origin *count, unsigned width)
{
    if (!count->is_constant)
        *a = number(0, known_zeros(a), width, true);
    else if (count->bits >= width)
        *a = origin_of_constant(0, width);
    else
        *a = number(a->bits << count->bits, a->known + (unsigned)count->bits, width, true);
}

void origin_shift_right(struct origin *a, const struct origin *count, unsigned width,
                        bool is_signed)
{
    if (!count->is_constant || count->bits >= width) {
        *a = number(0, 0, width, true);
        return;
    }
    unsigned by = (unsigned)count->bits;
    if (a->known < width)
        *a = number(a->bits >> by, a->known > by ? a->known - by : 0, width, true);
    else
        *a = origin_of_constant(
            is_signed ? sign_extended(a->bits >> by, width - by) : a->bits >> by, width);
}

void origin_resize(struct origin *a, unsigned from, bool is_signed, unsigned to)
{
    if (a->known >= from) {
        *a = origin_of_constant(is_signed ? sign_extended(a->bits, from) : a->bits & low_mask(from),
                                to);
        return;
    }
    /* Only an address within a small state space means the same in 32 bits and in 64. */
    bool is_short_address =
        a->space && a->space != PTXFE_SPACE_GLOBAL && !a->is_generic && lesser(from, to) >= 32;
    if (from != to && !is_short_address)
        *a = number(a->bits, a->known, to, !is_address(a));
}

void origin_convert_address(struct origin *a, ptxfe_space space, bool to_generic)
{
    if (space == PTXFE_SPACE_PARAM)
        space = PTXFE_SPACE_PARAM_ENTRY;
    if (space == PTXFE_SPACE_SHARED_CLUSTER && a->space == PTXFE_SPACE_SHARED)
        space = PTXFE_SPACE_SHARED;
    bool is_mistaken = a->space && (a->space != space || a->is_generic == to_generic);
    /* A global address is its own generic one. */
    if (is_mistaken && !(a->space == PTXFE_SPACE_GLOBAL && space == PTXFE_SPACE_GLOBAL))
        drop_base(a);
    unsigned kept = space == PTXFE_SPACE_CONST || space == PTXFE_SPACE_PARAM_ENTRY
                        ? BANK_ALIGNMENT_BITS
                        : WINDOW_ALIGNMENT_BITS;
    set_bits(a, a->bits, lesser(a->known, kept), UINT8_MAX);
    a->space = (uint8_t)space;
    a->is_generic = to_generic;
    a->is_index = false;
}
