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

struct known_union {
    set_id a, b, result;
};

static bool are_equal(const struct set_node *a, const struct set_node *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static uint32_t hash_of(const struct set_node *node)
{
    uint64_t hash = node->first_page;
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
    VECTOR_PUSH(arena, &sets->nodes, (struct set_node){0});
    make_tables(sets, FIRST_SLOTS);
}

/* Which child of a node at this height leads to the page. */
static uint32_t way_to(uint32_t page, unsigned height)
{
    return (page >> LEVEL_SHIFT * (height - 1)) % SET_WIDTH;
}

static bool covers(const struct set_node *node, uint32_t page)
{
    return (page - node->first_page) >> LEVEL_SHIFT * node->height == 0;
}

/* The empty set's node, if the set has no member there. */
static const struct set_node *page_of(const struct sets *sets, set_id set, uint32_t page)
{
    const struct set_node *node = &sets->nodes.items[set];
    while (node->height && covers(node, page))
        node = &sets->nodes.items[node->words[way_to(page, node->height)]];
    return covers(node, page) ? node : &sets->nodes.items[EMPTY_SET];
}

bool set_has(const struct sets *sets, set_id set, uint32_t member)
{
    return page_of(sets, set, member / PAGE_BITS)->words[member % PAGE_BITS / 32] >> member % 32 &
           1;
}

/* ---- Unions ---- */

/* The lowest node above two that do not overlap. */
static set_id fork_of(struct sets *sets, set_id a, set_id b)
{
    uint32_t a_page = sets->nodes.items[a].first_page;
    uint32_t b_page = sets->nodes.items[b].first_page;
    struct set_node node = {.height =
                                (31U - (unsigned)__builtin_clz(a_page ^ b_page)) / LEVEL_SHIFT + 1};
    node.first_page = a_page >> LEVEL_SHIFT * node.height << LEVEL_SHIFT * node.height;
    node.words[way_to(a_page, node.height)] = a;
    node.words[way_to(b_page, node.height)] = b;
    return intern(sets, &node);
}

/* An empty child may leave the node with only one, which then takes its place. */
static set_id with_child(struct sets *sets, set_id set, uint32_t way, set_id child)
{
    struct set_node node = sets->nodes.items[set];
    if (node.words[way] == child)
        return set;
    node.words[way] = child;
    if (child != EMPTY_SET)
        return intern(sets, &node);
    unsigned count = 0;
    for (size_t i = 0; i < SET_WIDTH; i++) {
        count += node.words[i] != EMPTY_SET;
        child |= node.words[i];
    }
    return count == 1 ? child : intern(sets, &node);
}

/* Of two nodes that cover the same pages. */
static set_id unite_word_by_word(struct sets *sets, set_id a, set_id b)
{
    struct set_node node = sets->nodes.items[a];
    const struct set_node other = sets->nodes.items[b];
    uint32_t beyond_a = 0;
    uint32_t beyond_b = 0;
    for (size_t i = 0; i < SET_WIDTH; i++) {
        uint32_t word = node.height ? set_union(sets, node.words[i], other.words[i])
                                    : node.words[i] | other.words[i];
        beyond_a |= word ^ node.words[i];
        beyond_b |= word ^ other.words[i];
        node.words[i] = word;
    }
    return !beyond_a ? a : !beyond_b ? b : intern(sets, &node);
}

static set_id unite(struct sets *sets, set_id a, set_id b)
{
    const struct set_node *left = &sets->nodes.items[a];
    const struct set_node *right = &sets->nodes.items[b];
    if (left->height > right->height && covers(left, right->first_page)) {
        uint32_t way = way_to(right->first_page, left->height);
        return with_child(sets, a, way, set_union(sets, left->words[way], b));
    }
    if (right->height > left->height && covers(right, left->first_page)) {
        uint32_t way = way_to(left->first_page, right->height);
        return with_child(sets, b, way, set_union(sets, right->words[way], a));
    }
    return left->first_page == right->first_page ? unite_word_by_word(sets, a, b)
                                                 : fork_of(sets, a, b);
}

static struct known_union *union_slot(const struct sets *sets, set_id a, set_id b)
{
    size_t mask = sets->slot_count / SLOTS_PER_UNION - 1;
    return &sets->unions[hash_step(0, (uint64_t)a << 32 | b) & mask];
}

set_id set_union_of_different(struct sets *sets, set_id a, set_id b)
{
    const struct known_union *known = union_slot(sets, a, b);
    if (known->a == a && known->b == b)
        return known->result;
    set_id result = unite(sets, a, b);
    *union_slot(sets, a, b) = (struct known_union){a, b, result};
    return result;
}

void set_visit(const struct sets *sets, set_id set, void (*visit)(void *context, uint32_t member),
               void *context)
{
    const struct set_node *node = &sets->nodes.items[set];
    for (uint32_t i = 0; set && i < SET_WIDTH; i++) {
        if (node->height) {
            set_visit(sets, node->words[i], visit, context);
            continue;
        }
        for (uint32_t word = node->words[i]; word; word &= word - 1)
            visit(context, node->first_page * PAGE_BITS + i * 32 + (uint32_t)__builtin_ctz(word));
    }
}

/* ---- The draft ---- */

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
    sets->pages[page].first_page = page;
    sets->is_copied[page] = true;
}

static set_id drafted_page(struct sets *sets, uint32_t page)
{
    uint32_t any = 0;
    for (size_t i = 0; i < SET_WIDTH; i++)
        any |= sets->pages[page].words[i];
    return any ? intern(sets, &sets->pages[page]) : EMPTY_SET;
}

static set_id with_drafted_page(struct sets *sets, set_id set, uint32_t page)
{
    const struct set_node *node = &sets->nodes.items[set];
    if (set == EMPTY_SET || !covers(node, page))
        return set_union(sets, set, drafted_page(sets, page));
    if (!node->height)
        return are_equal(node, &sets->pages[page]) ? set : drafted_page(sets, page);
    uint32_t way = way_to(page, node->height);
    return with_child(sets, set, way, with_drafted_page(sets, node->words[way], page));
}

set_id draft_finish(struct sets *sets)
{
    set_id set = sets->original;
    for (size_t i = 0; i < sets->copied.count; i++)
        set = with_drafted_page(sets, set, sets->copied.items[i]);
    return set;
}
