#include "support/atom.h"

#include <stdbool.h>
#include <string.h>

/* Most names fit in eight bytes. Such a name is its own key, so finding it reads no text. A key's
 * low two bytes are always the name's last two. */
struct atom_slot {
    uint64_t key;
    struct atom *atom;
};

/* Names that differ only at the end, such as %r100 to %r199, are used together and get neighbouring
 * slots. A collision steps over them all at once. */
enum { STEP = 101, CHUNK = 2048 };

/* The hash is fixed, so names can be chosen to collide. One that finds this many slots taken goes
 * into a balanced tree instead, which keeps the cost of any name logarithmic. */
enum { MAX_PROBES = 64 };

/* A node of an AA tree: a left child is one level down, a right child that or on the same level. */
struct atom_overflow {
    struct atom *atom;
    struct atom_overflow *left, *right;
    unsigned level;
};

static const uint64_t SPREAD = 0x9E3779B97F4A7C15U;

/* Big-endian. Compilers make one load of this. */
static inline uint64_t load_eight(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;
    return (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 |
           (uint64_t)at[3] << 32 | (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 |
           (uint64_t)at[6] << 8 | at[7];
}

/* Sets the top bit, which no short name has, since names are ASCII. */
static inline uint64_t long_key(const char *text, size_t length)
{
    uint64_t hash = length;
    for (size_t at = 0; at + 8 < length; at += 8) {
        uint64_t word = load_eight(text + at);
        hash = (hash ^ (at + 9 < length ? word : word >> 8)) * SPREAD;
        hash ^= hash >> 29;
    }
    uint64_t last = load_eight(text + length - 8);
    hash = (hash ^ last >> 16) * SPREAD;
    return (hash ^ hash >> 29) << 16 | (last & 0xFFFF) | (uint64_t)1 << 63;
}

/* It reads eight bytes, however short the text is. */
static inline uint64_t short_key(const char *text, size_t length)
{
    return load_eight(text) >> (64 - 8 * length) % 64;
}

static inline uint64_t key_of(const char *text, size_t length)
{
    if (length > 8)
        return long_key(text, length);
    uint64_t key = 0;
    for (size_t i = 0; i < length; i++)
        key = key << 8 | (unsigned char)text[i];
    return key;
}

static inline size_t home_of(const struct atom_index *index, uint64_t key)
{
    uint64_t stem = key >> 16;
    uint64_t ending = 10 * (key >> 8 & 0xFF) + (key & 0xFF);
    return (size_t)(((stem ^ stem >> 24) * SPREAD >> 32) + ending) & (index->capacity - 1);
}

static inline bool holds(const struct atom_slot *slot, uint64_t key, const char *text,
                         size_t length)
{
    return slot->key == key && (length <= 8 || (slot->atom->length == length &&
                                                memcmp(slot->atom->text, text, length) == 0));
}

static inline struct atom *find_in_slots(const struct atom_index *index, uint64_t key,
                                         const char *text, size_t length)
{
    if (!index->capacity)
        return NULL;
    size_t at = home_of(index, key);
    for (int probes = MAX_PROBES; probes; probes--) {
        const struct atom_slot *slot = &index->slots[at];
        if (!slot->atom || holds(slot, key, text, length))
            return slot->atom;
        at = (at + STEP) & (index->capacity - 1);
    }
    return NULL;
}

static int compare(const char *text, size_t length, const struct atom *atom)
{
    if (length != atom->length)
        return length < atom->length ? -1 : 1;
    return memcmp(text, atom->text, length);
}

static struct atom *find_in_overflow(const struct atom_overflow *tree, const char *text,
                                     size_t length)
{
    while (tree) {
        int order = compare(text, length, tree->atom);
        if (!order)
            return tree->atom;
        tree = order < 0 ? tree->left : tree->right;
    }
    return NULL;
}

static struct atom_overflow *rebalance(struct atom_overflow *tree)
{
    struct atom_overflow *left = tree->left;
    if (left && left->level == tree->level) {
        tree->left = left->right;
        left->right = tree;
        tree = left;
    }
    struct atom_overflow *right = tree->right;
    if (!right || !right->right || right->right->level != tree->level)
        return tree;
    tree->right = right->left;
    right->left = tree;
    right->level++;
    return right;
}

static struct atom_overflow *add_to_overflow(struct arena *arena, struct atom_overflow *tree,
                                             struct atom *atom)
{
    if (!tree) {
        tree = arena_alloc(arena, sizeof *tree);
        *tree = (struct atom_overflow){.atom = atom};
        return tree;
    }
    if (compare(atom->text, atom->length, tree->atom) < 0)
        tree->left = add_to_overflow(arena, tree->left, atom);
    else
        tree->right = add_to_overflow(arena, tree->right, atom);
    return rebalance(tree);
}

static inline void store(struct atom_table *table, struct atom_index *index, struct atom_slot slot)
{
    size_t at = home_of(index, slot.key);
    for (int probes = MAX_PROBES; index->slots[at].atom; at = (at + STEP) & (index->capacity - 1)) {
        if (--probes)
            continue;
        table->overflow = add_to_overflow(table->arena, table->overflow, slot.atom);
        return;
    }
    index->slots[at] = slot;
    index->count++;
}

static void grow(struct atom_table *table, struct atom_index *index)
{
    struct atom_index larger = {.capacity = index->capacity ? 2 * index->capacity : 256};
    size_t size = larger.capacity * sizeof *larger.slots;
    larger.slots = arena_resize(table->arena, NULL, size);
    arena_will_fill(larger.slots, size);
    memset(larger.slots, 0, size);
    for (size_t old = 0; old < index->capacity; old++)
        if (index->slots[old].atom)
            store(table, &larger, index->slots[old]);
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

/* For a text that is in no slot. */
__attribute__((noinline)) static struct atom *find_or_add(struct atom_table *table, uint64_t key,
                                                          const char *text, size_t length)
{
    struct atom *atom = find_in_overflow(table->overflow, text, length);
    if (atom)
        return atom;
    struct atom_index *index = &table->indexes[length > 8];
    if (2 * index->count >= index->capacity)
        grow(table, index);
    atom = allocate(table, length);
    memset(atom, 0, offsetof(struct atom, text));
    atom->length = (uint32_t)length;
    atom->number = table->count++;
    memcpy(atom->text, text, length);
    atom->text[length] = '\0';
    store(table, index, (struct atom_slot){key, atom});
    return atom;
}

static inline struct atom *intern(struct atom_table *table, uint64_t key, const char *text,
                                  size_t length)
{
    struct atom *atom = find_in_slots(&table->indexes[length > 8], key, text, length);
    return atom ? atom : find_or_add(table, key, text, length);
}

__attribute__((noinline)) struct atom *atom_intern(struct atom_table *table, const char *text,
                                                   size_t length)
{
    return intern(table, key_of(text, length), text, length);
}

struct atom *atom_intern_padded(struct atom_table *table, const char *text, size_t length)
{
    const struct atom_index *index = &table->indexes[0];
    if (length > 8 || !index->capacity)
        return atom_intern(table, text, length);

    /* Most names are in the first slot tried, and this spares them the counting of probes. */
    uint64_t key = short_key(text, length);
    const struct atom_slot *home = &index->slots[home_of(index, key)];
    return home->key == key ? home->atom : intern(table, key, text, length);
}

struct atom *atom_find(const struct atom_table *table, const char *text, size_t length)
{
    struct atom *atom =
        find_in_slots(&table->indexes[length > 8], key_of(text, length), text, length);
    return atom ? atom : find_in_overflow(table->overflow, text, length);
}
