/* The least and the most that an integer can be. The function must have an SSA form. */
#ifndef LINT_RANGES_H
#define LINT_RANGES_H

#include "lint/linter.h"

/* Only small numbers have one, so it holds at any width. All zeros is "not known". */
struct range {
    int32_t low, high;
    bool is_known;
    bool is_offset; /* the value is the address of a variable, plus this much */
    bool is_visited;
};

struct range range_of_value(struct linter *linter, uint32_t value);

/* Of the address in an access. */
struct range range_of_address(struct linter *linter, const struct addressed *address);

#endif
