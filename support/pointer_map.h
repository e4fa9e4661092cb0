/* A number for each of some pointers: notes that are kept beside the things they are about. */
#ifndef SUPPORT_POINTER_MAP_H
#define SUPPORT_POINTER_MAP_H

#include "support/arena.h"

#include <stdint.h>
#include <string.h>

struct pointer_slot {
    const void *key; /* NULL in an empty slot */
    uint32_t number;
};

/* It starts zeroed. The order of its slots depends on addresses, so no output may follow it. */
struct pointer_map {
    struct pointer_slot *slots;
    size_t count, capacity;
};

/* The key's number, which starts at 0. The pointer is good until the next new key. */
uint32_t *pointer_map_at(struct arena *arena, struct pointer_map *map, const void *key);

/* 0 for a key that is not there. */
uint32_t pointer_map_find(const struct pointer_map *map, const void *key);

/* After this, so many new keys take no memory. */
void pointer_map_reserve(struct arena *arena, struct pointer_map *map, size_t more);

/* Sets a key's number to 0, and allocates nothing. */
void pointer_map_erase(struct pointer_map *map, const void *key);

/* Empties the map, and gives its memory back. */
void pointer_map_release(struct pointer_map *map);

/* Folds one more word into a hash. */
static inline uint64_t hash_step(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static inline uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length)
{
    uint64_t word = 0;
    hash = hash_step(hash, length);
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_step(hash, word);
    }
    for (word = 0; length; length--)
        word = word << 8 | (unsigned char)*bytes++;
    return hash_step(hash, word);
}

#endif
