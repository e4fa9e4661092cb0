#include "analysis/index.h"

#include <string.h>

struct index_slot {
    const void *key;
    uint32_t number;
};

static struct index_slot *slot_for(const struct index *index, const void *key)
{
    size_t mask = index->capacity - 1;
    size_t at = hash_step(0, (uintptr_t)key) & mask;
    while (index->slots[at].key && index->slots[at].key != key)
        at = (at + 1) & mask;
    return &index->slots[at];
}

static void grow(struct arena *arena, struct index *index)
{
    struct index larger = {NULL, index->count, index->capacity ? 2 * index->capacity : 64};
    size_t size = larger.capacity * sizeof *larger.slots;
    larger.slots = memset(arena_resize(arena, NULL, size), 0, size);
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].key)
            *slot_for(&larger, index->slots[i].key) = index->slots[i];
    arena_release(index->slots);
    *index = larger;
}

uint32_t *index_at(struct arena *arena, struct index *index, const void *key)
{
    if (2 * index->count >= index->capacity)
        grow(arena, index);
    struct index_slot *slot = slot_for(index, key);
    index->count += !slot->key;
    slot->key = key;
    return &slot->number;
}

uint32_t index_find(const struct index *index, const void *key)
{
    return index->count ? slot_for(index, key)->number : 0;
}
