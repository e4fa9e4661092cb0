#include "support/pointer_map.h"

#include <string.h>

static struct pointer_slot *slot_for(const struct pointer_map *map, const void *key)
{
    size_t mask = map->capacity - 1;
    size_t at = hash_step(0, (uintptr_t)key) & mask;
    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(struct arena *arena, struct pointer_map *map, size_t count)
{
    struct pointer_map larger = {NULL, map->count, map->capacity ? map->capacity : 8};
    while (larger.capacity < 2 * count)
        larger.capacity *= 2;
    size_t size = larger.capacity * sizeof *larger.slots;
    larger.slots = memset(arena_resize(arena, NULL, size), 0, size);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key)
            *slot_for(&larger, map->slots[i].key) = map->slots[i];
    arena_release(map->slots);
    *map = larger;
}

void pointer_map_reserve(struct arena *arena, struct pointer_map *map, size_t more)
{
    if (2 * (map->count + more) > map->capacity)
        grow(arena, map, map->count + more);
}

uint32_t *pointer_map_at(struct arena *arena, struct pointer_map *map, const void *key)
{
    pointer_map_reserve(arena, map, 1);
    struct pointer_slot *slot = slot_for(map, key);
    map->count += !slot->key;
    slot->key = key;
    return &slot->number;
}

uint32_t pointer_map_find(const struct pointer_map *map, const void *key)
{
    return map->count ? slot_for(map, key)->number : 0;
}

void pointer_map_erase(struct pointer_map *map, const void *key)
{
    if (map->count)
        slot_for(map, key)->number = 0;
}

void pointer_map_release(struct pointer_map *map)
{
    arena_release(map->slots);
    *map = (struct pointer_map){0};
}
