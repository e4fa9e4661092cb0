#include "support/suggest.h"

#include <string.h>

enum { COMPARED = 64 };

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t edit_distance(const char *left, const char *right)
{
    size_t rows = strnlen(left, COMPARED);
    size_t columns = strnlen(right, COMPARED);
    unsigned char cost[COMPARED + 1][COMPARED + 1];
    for (size_t j = 0; j <= columns; j++)
        cost[0][j] = (unsigned char)j;
    for (size_t i = 1; i <= rows; i++) {
        cost[i][0] = (unsigned char)i;
        for (size_t j = 1; j <= columns; j++) {
            size_t best = cost[i - 1][j - 1] + (size_t)(fold(left[i - 1]) != fold(right[j - 1]));
            best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns] + (size_t)(strcmp(left + rows, right + columns) != 0);
}

struct suggestion suggestion_for(const char *misspelt)
{
    /* A candidate is near if at most about a third of the word changes. */
    return (struct suggestion){misspelt, NULL, NULL, (strnlen(misspelt, 16) + 2) / 3 + 1};
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t distance = edit_distance(suggestion->misspelt, candidate);
    if (distance < suggestion->distance && strcmp(candidate, suggestion->misspelt) != 0) {
        suggestion->best = candidate;
        suggestion->tied = NULL;
        suggestion->distance = distance;
    } else if (distance == suggestion->distance && suggestion->best && !suggestion->tied &&
               strcmp(candidate, suggestion->misspelt) != 0 &&
               strcmp(candidate, suggestion->best) != 0) {
        suggestion->tied = candidate;
    }
}
