/* Compilers pad a narrow value with an unwritten register, and later cut that part off again. So a
 * value that is in doubt has a count of *good bits*: the low ones that are not. */
#ifndef LINT_GOOD_BITS_H
#define LINT_GOOD_BITS_H

#include "lint/linter.h"

enum { ALL_BITS_GOOD = UINT16_MAX };

/* Whether what an instruction does is the same, whatever the other bits of this operand are. */
bool reads_only_good_bits(const struct linter *linter, const struct use *read, unsigned good_bits);

/* Those of one of the values that the instruction writes. */
unsigned good_bits_of_result(const struct linter *linter, const struct use *read,
                             unsigned good_bits, uint32_t result);

#endif
