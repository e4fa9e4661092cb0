/* Comparisons as sets of outcomes, and whether two of them can both be true. */
#ifndef LINT_COMPARISONS_H
#define LINT_COMPARISONS_H

#include "lint/linter.h"

enum outcome { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, UNEQUAL = LESS | GREATER };

/* Of a value with another, or with a constant. A predicate is compared with 0. */
struct comparison {
    uint64_t constant;    /* cut to the width */
    uint32_t left, right; /* values; the right one is NO_VALUE for the constant */
    uint8_t outcomes;     /* those that make it true */
    uint8_t width;
    bool is_signed, is_float;
};

/* For the name of a comparison, such as "le"; 0 for any other word. */
unsigned outcomes_named(const char *name);

/* Those of the same comparison with its sides exchanged. */
unsigned outcomes_mirrored(unsigned outcomes);

/* Whether it is true if its left side has these bits. Its right side must be the constant. */
bool comparison_holds_of(const struct comparison *comparison, uint64_t bits);

/* False if the ranges of its sides rule it out. */
bool comparison_may_hold(struct linter *linter, const struct comparison *comparison);

bool comparisons_conflict(const struct comparison *a, const struct comparison *b);

#endif
