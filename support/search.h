/* Binary search. */
#ifndef SUPPORT_SEARCH_H
#define SUPPORT_SEARCH_H

#include <stddef.h>

/* Sets `index` to how many of `count` items meet a condition, where those all come first. The
 * condition is an expression in `index`. */
#define COUNT_LEADING(index, count, condition)                                                     \
    do {                                                                                           \
        size_t low_ = 0;                                                                           \
        size_t high_ = (count);                                                                    \
        while (low_ < high_) {                                                                     \
            (index) = low_ + (high_ - low_) / 2;                                                   \
            if (condition)                                                                         \
                low_ = (index) + 1;                                                                \
            else                                                                                   \
                high_ = (index);                                                                   \
        }                                                                                          \
        (index) = low_;                                                                            \
    } while (0)

#endif
