/* "Did you mean": picks, from the candidates offered, the one nearest to a misspelt word. */
#ifndef SUPPORT_SUGGEST_H
#define SUPPORT_SUGGEST_H

#include <stddef.h>

struct suggestion {
    const char *misspelt;
    const char *best; /* NULL while no candidate is near enough */
    const char *tied; /* another that is as near, or NULL */
    size_t distance;
};

struct suggestion suggestion_for(const char *misspelt);
void suggestion_offer(struct suggestion *suggestion, const char *candidate);

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. Only the first 64 bytes
 * of each word are compared; the rest counts as one more change if it differs. */
size_t edit_distance(const char *left, const char *right);

#endif
