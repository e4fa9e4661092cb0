/* What two sequences have in common, as a diff finds it. */
#ifndef SUPPORT_ALIGNMENT_H
#define SUPPORT_ALIGNMENT_H

#include "support/arena.h"

#include <stdint.h>

#define NO_PARTNER UINT32_MAX

struct sequence {
    const uint64_t *items;
    size_t count;
};

/* It starts zeroed but for the arena, and its memory serves one alignment after another. */
struct aligner {
    struct arena *arena;
    VECTOR(uint32_t) partners;
    VECTOR(int32_t) trace;
};

/* For each new item, the index of the equal old one that it continues, or NO_PARTNER. The indexes
 * rise. They are as many as can be, unless over a thousand items differ. */
uint32_t *align_sequences(struct aligner *aligner, struct sequence old, struct sequence new);

#endif
