/* A number for each of some pointers: analyses keep their notes beside the tree, not in it. */
#ifndef ANALYSIS_INDEX_H
#define ANALYSIS_INDEX_H

#include "support/arena.h"

#include <stdint.h>

/* It starts zeroed. */
struct index {
    struct index_slot *slots;
    size_t count, capacity;
};

/* The key's number, which starts at 0. The pointer is good until the next new key. */
uint32_t *index_at(struct arena *arena, struct index *index, const void *key);

/* 0 for a key that is not there. */
uint32_t index_find(const struct index *index, const void *key);

/* Folds one more word into a hash. */
static inline uint64_t hash_step(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

#endif
