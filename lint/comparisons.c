#include "lint/comparisons.h"

#include "lint/ranges.h"

unsigned outcomes_named(const char *name)
{
    static const struct {
        char name[4];
        uint8_t outcomes;
    } names[] = {{"eq", EQUAL},   {"ne", UNEQUAL},         {"lt", LESS}, {"le", LESS | EQUAL},
                 {"gt", GREATER}, {"ge", GREATER | EQUAL}, {"lo", LESS}, {"ls", LESS | EQUAL},
                 {"hi", GREATER}, {"hs", GREATER | EQUAL}};
    if (strcmp(name, "num") == 0 || strcmp(name, "nan") == 0)
        return name[1] == 'a' ? UNORDERED : UNEQUAL | EQUAL;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strncmp(name, names[i].name, 2) == 0 && (!name[2] || strcmp(name + 2, "u") == 0))
            return names[i].outcomes | (name[2] ? UNORDERED : 0U);
    return 0;
}

unsigned outcomes_mirrored(unsigned outcomes)
{
    return (outcomes & (EQUAL | UNORDERED)) | (outcomes & LESS ? GREATER : 0U) |
           (outcomes & GREATER ? LESS : 0U);
}

/* A number that sorts as these bits do in the comparison's type. */
static uint64_t rank_of(const struct comparison *comparison, uint64_t bits)
{
    return bits << (64 - comparison->width) ^ (uint64_t)comparison->is_signed << 63;
}

bool comparison_holds_of(const struct comparison *comparison, uint64_t bits)
{
    uint64_t left = rank_of(comparison, bits);
    uint64_t right = rank_of(comparison, comparison->constant);
    return comparison->outcomes & (left < right ? LESS : left > right ? GREATER : EQUAL);
}

static bool is_usable(const struct comparison *comparison, struct range range)
{
    return range.is_known && !range.is_offset && (comparison->is_signed || range.low >= 0);
}

bool comparison_may_hold(struct linter *linter, const struct comparison *comparison)
{
    if (comparison->is_float || comparison->width == 1)
        return true;
    struct range left = range_of_value(linter, comparison->left);
    if (!is_usable(comparison, left))
        return true;
    uint64_t low = rank_of(comparison, comparison->constant);
    uint64_t high = low;
    if (comparison->right != NO_VALUE) {
        struct range right = range_of_value(linter, comparison->right);
        if (!is_usable(comparison, right))
            return true;
        low = rank_of(comparison, (uint64_t)right.low);
        high = rank_of(comparison, (uint64_t)right.high);
    }
    uint64_t left_low = rank_of(comparison, (uint64_t)left.low);
    uint64_t left_high = rank_of(comparison, (uint64_t)left.high);
    return comparison->outcomes & ((left_low < high ? LESS : 0) | (left_high > low ? GREATER : 0) |
                                   (left_low <= high && low <= left_high ? EQUAL : 0));
}

/* Each is true of whole stretches of numbers, which end at its constant or where the type wraps. If
 * two overlap, they do so at one of those ends. */
static bool share_a_number(const struct comparison *a, const struct comparison *b)
{
    const uint64_t ends[] = {a->constant, b->constant, 0, (uint64_t)1 << (a->width - 1)};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        for (uint64_t bits = ends[i] - 1; bits != ends[i] + 2; bits++)
            if (comparison_holds_of(a, bits) && comparison_holds_of(b, bits))
                return true;
    return false;
}

static bool is_equality(unsigned outcomes)
{
    return outcomes == EQUAL || outcomes == UNEQUAL;
}

bool comparisons_conflict(const struct comparison *a, const struct comparison *b)
{
    bool is_mirrored = a->left == b->right && a->right == b->left;
    if (a->width != b->width || a->is_float != b->is_float ||
        !(is_mirrored || (a->left == b->left && a->right == b->right)))
        return false;
    if (a->right == NO_VALUE && !a->is_float)
        return !share_a_number(a, b);
    bool is_same_order =
        a->is_signed == b->is_signed || is_equality(a->outcomes) || is_equality(b->outcomes);
    return is_same_order && a->constant == b->constant &&
           !(a->outcomes & (is_mirrored ? outcomes_mirrored(b->outcomes) : b->outcomes));
}
