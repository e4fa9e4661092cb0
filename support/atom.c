#include "support/atom.h"

#include <endian.h>
#include <stdbool.h>
#include <string.h>

/* Most names fit in eight bytes. Such a name is its own key, so finding it reads no text. A key's
 * low byte is always the name's last character. */
struct atom_slot {
    uint64_t key;
    struct atom *atom;
};

/* Names that differ only at the end, such as %r10 to %r19, are used together and get neighbouring
 * slots. A collision steps over all ten at once. */
enum { STEP = 11, CHUNK = 2048 };

static const uint64_t SPREAD = 0x9E3779B97F4A7C15U;

static inline uint64_t load_eight(const char *text)
{
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return be64toh(bytes);
}

/* Sets the top bit, which no short name has, since names are ASCII. */
static uint64_t long_key(const char *text, size_t length)
{
    size_t stem = length - 1;
    uint64_t hash = length;
    for (size_t at = 0; at + 8 < stem; at += 8) {
        hash = (hash ^ load_eight(text + at)) * SPREAD;
        hash ^= hash >> 29;
    }
    hash = (hash ^ load_eight(text + stem - 8)) * SPREAD;
    return (hash ^ hash >> 29) << 8 | (unsigned char)text[stem] | (uint64_t)1 << 63;
}

/* It reads eight bytes, however short the text is. */
static inline uint64_t short_key(const char *text, size_t length)
{
    return load_eight(text) >> (64 - 8 * length) % 64;
}

static uint64_t key_of(const char *text, size_t length)
{
    char padded[8] = {0};
    return length > 8 ? long_key(text, length) : short_key(memcpy(padded, text, length), length);
}

static inline size_t home_of(const struct atom_index *index, uint64_t key)
{
    uint64_t stem = key >> 8;
    return (size_t)(((stem ^ stem >> 28) * SPREAD >> 32) + (key & 0xFF)) & (index->capacity - 1);
}

static inline bool holds(const struct atom_slot *slot, uint64_t key, const char *text,
                         size_t length)
{
    return slot->key == key && (length <= 8 || (slot->atom->length == length &&
                                                memcmp(slot->atom->text, text, length) == 0));
}

/* The slot that has this text, or the empty one where it belongs. */
static inline struct atom_slot *slot_for(const struct atom_index *index, uint64_t key,
                                         const char *text, size_t length)
{
    size_t at = home_of(index, key);
    while (index->slots[at].atom && !holds(&index->slots[at], key, text, length))
        at = (at + STEP) & (index->capacity - 1);
    return &index->slots[at];
}

static void grow(struct arena *arena, struct atom_index *index)
{
    struct atom_index larger = *index;
    larger.capacity = index->capacity ? 2 * index->capacity : 256;
    size_t size = larger.capacity * sizeof *larger.slots;
    larger.slots = memset(arena_resize(arena, NULL, size), 0, size);
    for (size_t old = 0; old < index->capacity; old++) {
        if (!index->slots[old].atom)
            continue;
        size_t at = home_of(&larger, index->slots[old].key);
        while (larger.slots[at].atom)
            at = (at + STEP) & (larger.capacity - 1);
        larger.slots[at] = index->slots[old];
    }
    arena_release(index->slots);
    *index = larger;
}

/* Atoms lie together, not among the nodes, so that those in use share cache lines. */
static struct atom *allocate(struct atom_table *table, size_t length)
{
    size_t size =
        (offsetof(struct atom, text) + length + ARENA_ALIGNMENT) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size > CHUNK / 16)
        return arena_alloc(table->arena, size);
    if (size > table->room) {
        table->chunk = arena_alloc(table->arena, CHUNK);
        table->room = CHUNK;
    }
    table->room -= size;
    table->chunk += size;
    return (struct atom *)(table->chunk - size);
}

__attribute__((noinline)) static struct atom *add(struct atom_table *table, uint64_t key,
                                                  const char *text, size_t length)
{
    struct atom_index *index = &table->indexes[length > 8];
    if (2 * index->count >= index->capacity)
        grow(table->arena, index);
    struct atom *atom = allocate(table, length);
    memset(atom, 0, offsetof(struct atom, text));
    atom->length = (uint32_t)length;
    memcpy(atom->text, text, length);
    atom->text[length] = '\0';
    *slot_for(index, key, text, length) = (struct atom_slot){key, atom};
    index->count++;
    return atom;
}

static inline struct atom *intern(struct atom_table *table, uint64_t key, const char *text,
                                  size_t length)
{
    const struct atom_index *index = &table->indexes[length > 8];
    struct atom *atom = index->capacity ? slot_for(index, key, text, length)->atom : NULL;
    return atom ? atom : add(table, key, text, length);
}

__attribute__((noinline)) struct atom *atom_intern(struct atom_table *table, const char *text,
                                                   size_t length)
{
    return intern(table, key_of(text, length), text, length);
}

struct atom *atom_intern_padded(struct atom_table *table, const char *text, size_t length)
{
    if (length > 8)
        return atom_intern(table, text, length);
    return intern(table, short_key(text, length), text, length);
}

struct atom *atom_find(const struct atom_table *table, const char *text, size_t length)
{
    const struct atom_index *index = &table->indexes[length > 8];
    return index->capacity ? slot_for(index, key_of(text, length), text, length)->atom : NULL;
}
