/* Sets of small numbers that share what they have in common.
 *
 * The live registers of neighbouring blocks are nearly the same, and a bit vector for each block
 * would take blocks times registers. Here a set is a Patricia trie over pages of bits, and
 * shares subtrees with the sets that it was made from. So time and memory go with the
 * differences between sets, not with their sizes. Equal sets may still have different ids. */
#ifndef ANALYSIS_SETS_H
#define ANALYSIS_SETS_H

#include "support/arena.h"

#include <stdint.h>

typedef uint32_t set_id;
enum { EMPTY_SET = 0 };

enum { SET_WIDTH = 8, PAGE_BITS = 32 * SET_WIDTH };

/* A page of bits, or the ids of at least two subtrees. */
struct set_node {
    uint32_t words[SET_WIDTH];
    uint32_t first_page; /* that it could hold */
    uint32_t height;     /* 0 for a page; each level multiplies the pages by SET_WIDTH */
};

struct sets {
    struct arena *arena;
    VECTOR(struct set_node) nodes;
    struct set_slot *slots;     /* a cache of the nodes */
    struct known_union *unions; /* a cache */
    size_t slot_count;

    /* The draft: one set being changed, whose pages are copied as they are touched. */
    set_id original;
    struct set_node *pages;
    bool *is_copied;
    VECTOR(uint32_t) copied;
};

/* For members below `bound`. */
void sets_init(struct sets *sets, struct arena *arena, size_t bound);

bool set_has(const struct sets *sets, set_id set, uint32_t member);

set_id set_union_of_different(struct sets *sets, set_id a, set_id b);

/* It is `a` itself just if `b` adds nothing. */
static inline set_id set_union(struct sets *sets, set_id a, set_id b)
{
    return a == b || !a || !b ? a | b : set_union_of_different(sets, a, b);
}

/* Calls `visit` on each member, in ascending order. */
void set_visit(const struct sets *sets, set_id set, void (*visit)(void *context, uint32_t member),
               void *context);

void draft_start(struct sets *sets, set_id set);
void draft_copy_page(struct sets *sets, uint32_t page);
set_id draft_finish(struct sets *sets);

static inline uint32_t *draft_word(struct sets *sets, uint32_t member)
{
    if (!sets->is_copied[member / PAGE_BITS])
        draft_copy_page(sets, member / PAGE_BITS);
    return &sets->pages[member / PAGE_BITS].words[member % PAGE_BITS / 32];
}

static inline bool draft_has(struct sets *sets, uint32_t member)
{
    return *draft_word(sets, member) >> member % 32 & 1;
}

static inline void draft_add(struct sets *sets, uint32_t member)
{
    *draft_word(sets, member) |= 1U << member % 32;
}

static inline void draft_remove(struct sets *sets, uint32_t member)
{
    *draft_word(sets, member) &= ~(1U << member % 32);
}

#endif
