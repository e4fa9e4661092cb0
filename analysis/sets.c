#include "analysis/sets.h"

#include "support/pointer_map.h"

#include <string.h>

enum { LEVEL_SHIFT = 3, FIRST_SLOTS = 128, MOST_SLOTS = 32768, SLOTS_PER_UNION = 8 };
_Static_assert(1 << LEVEL_SHIFT == SET_WIDTH, "a level takes this many bits of a page's number");

/* A new node replaces the one in its slot. A table of all nodes would save a little memory, but in
 * a large function each search of it would miss the processor's caches. */
struct set_slot {
    set_id id;
    uint32_t hash;
};

/* The height is part of the key, since a page and a node above one may hold the same words. */
struct known_union {
    set_id a, b, result;
    unsigned height;
};

static bool are_equal(const struct set_node *a, const struct set_node *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static uint32_t hash_of(const struct set_node *node)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < SET_WIDTH; i += 2)
        hash = hash_step(hash, (uint64_t)node->words[i] << 32 | node->words[i + 1]);
    return (uint32_t)hash_step(hash, 0);
}

static void *cleared(struct arena *arena, size_t size)
{
    return memset(arena_resize(arena, NULL, size), 0, size);
}

static void make_tables(struct sets *sets, size_t slot_count)
{
    arena_release(sets->unions);
    arena_release(sets->slots);
    sets->unions = cleared(sets->arena, slot_count / SLOTS_PER_UNION * sizeof *sets->unions);
    sets->slots = cleared(sets->arena, slot_count * sizeof *sets->slots);
    sets->slot_count = slot_count;
}

static set_id intern(struct sets *sets, const struct set_node *node)
{
    uint32_t any = 0;
    for (size_t i = 0; i < SET_WIDTH; i++)
        any |= node->words[i];
    if (!any)
        return EMPTY_SET;
    if (2 * sets->nodes.count > sets->slot_count && sets->slot_count < MOST_SLOTS)
        make_tables(sets, 4 * sets->slot_count);
    uint32_t hash = hash_of(node);
    struct set_slot *slot = &sets->slots[hash & (sets->slot_count - 1)];
    if (slot->hash == hash && are_equal(&sets->nodes.items[slot->id], node))
        return slot->id;
    if (sets->nodes.count >= UINT32_MAX)
        arena_out_of_memory(sets->arena);
    VECTOR_PUSH(sets->arena, &sets->nodes, *node);
    *slot = (struct set_slot){(set_id)sets->nodes.count - 1, hash};
    return slot->id;
}

void sets_init(struct sets *sets, struct arena *arena, size_t bound)
{
    size_t page_count = bound / PAGE_BITS + 1;
    *sets = (struct sets){.arena = arena,
                          .pages = arena_calloc(arena, page_count, sizeof *sets->pages),
                          .is_copied = arena_calloc(arena, page_count, sizeof(bool))};
    while ((size_t)1 << LEVEL_SHIFT * sets->height < page_count)
        sets->height++;
    VECTOR_PUSH(arena, &sets->nodes, (struct set_node){{0}});
    make_tables(sets, FIRST_SLOTS);
}

/* Which child of a node at this height leads to the page. */
static uint32_t way_to(uint32_t page, unsigned height)
{
    return (page >> LEVEL_SHIFT * (height - 1)) % SET_WIDTH;
}

static const struct set_node *page_of(const struct sets *sets, set_id set, uint32_t page)
{
    for (unsigned height = sets->height; height; height--)
        set = sets->nodes.items[set].words[way_to(page, height)];
    return &sets->nodes.items[set];
}

bool set_has(const struct sets *sets, set_id set, uint32_t member)
{
    return page_of(sets, set, member / PAGE_BITS)->words[member % PAGE_BITS / 32] >> member % 32 &
           1;
}

static struct known_union *union_slot(const struct sets *sets, set_id a, set_id b)
{
    size_t mask = sets->slot_count / SLOTS_PER_UNION - 1;
    return &sets->unions[hash_step(hash_step(0, a), b) & mask];
}

static set_id unite_different(struct sets *sets, set_id a, set_id b, unsigned height);

static inline set_id unite(struct sets *sets, set_id a, set_id b, unsigned height)
{
    return a == b || !a || !b ? a | b : unite_different(sets, a, b, height);
}

static set_id unite_different(struct sets *sets, set_id a, set_id b, unsigned height)
{
    const struct known_union *known = union_slot(sets, a, b);
    if (known->a == a && known->b == b && known->height == height)
        return known->result;
    const struct set_node left = sets->nodes.items[a];
    const struct set_node right = sets->nodes.items[b];
    struct set_node node;
    uint32_t beyond_left = 0;
    uint32_t beyond_right = 0;
    for (size_t i = 0; i < SET_WIDTH; i++) {
        node.words[i] = height ? unite(sets, left.words[i], right.words[i], height - 1)
                               : left.words[i] | right.words[i];
        beyond_left |= node.words[i] ^ left.words[i];
        beyond_right |= node.words[i] ^ right.words[i];
    }
    set_id result = !beyond_left ? a : !beyond_right ? b : intern(sets, &node);
    *union_slot(sets, a, b) = (struct known_union){a, b, result, height};
    return result;
}

set_id set_union(struct sets *sets, set_id a, set_id b)
{
    return unite(sets, a, b, sets->height);
}

struct visitor {
    const struct sets *sets;
    void (*visit)(void *context, uint32_t member);
    void *context;
};

/* `place` counts the nodes of this height that lie to the left. */
static void visit_subtree(const struct visitor *visitor, set_id a, set_id b, unsigned height,
                          uint32_t place)
{
    const struct set_node *nodes = visitor->sets->nodes.items;
    for (uint32_t i = 0; (a || b) && i < SET_WIDTH; i++) {
        if (height) {
            visit_subtree(visitor, nodes[a].words[i], nodes[b].words[i], height - 1,
                          place * SET_WIDTH + i);
            continue;
        }
        for (uint32_t word = nodes[a].words[i] | nodes[b].words[i]; word; word &= word - 1)
            visitor->visit(visitor->context,
                           place * PAGE_BITS + i * 32 + (uint32_t)__builtin_ctz(word));
    }
}

void sets_visit(const struct sets *sets, set_id a, set_id b,
                void (*visit)(void *context, uint32_t member), void *context)
{
    visit_subtree(&(struct visitor){sets, visit, context}, a, b, sets->height, 0);
}

void draft_start(struct sets *sets, set_id set)
{
    while (sets->copied.count)
        sets->is_copied[sets->copied.items[--sets->copied.count]] = false;
    sets->original = set;
}

void draft_copy_page(struct sets *sets, uint32_t page)
{
    VECTOR_PUSH(sets->arena, &sets->copied, page);
    sets->pages[page] = *page_of(sets, sets->original, page);
    sets->is_copied[page] = true;
}

static set_id with_drafted_page(struct sets *sets, set_id set, unsigned height, uint32_t page)
{
    struct set_node node = sets->nodes.items[set];
    if (!height)
        return are_equal(&node, &sets->pages[page]) ? set : intern(sets, &sets->pages[page]);
    uint32_t way = way_to(page, height);
    set_id child = with_drafted_page(sets, node.words[way], height - 1, page);
    if (child == node.words[way])
        return set;
    node.words[way] = child;
    return intern(sets, &node);
}

set_id draft_finish(struct sets *sets)
{
    set_id set = sets->original;
    for (size_t i = 0; i < sets->copied.count; i++)
        set = with_drafted_page(sets, set, sets->height, sets->copied.items[i]);
    return set;
}
