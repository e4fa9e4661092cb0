/* Finds which lines of two functions say the same, whatever their registers and labels are called.
 *
 * Lines are aligned by a guess. Each aligned pair then votes that the locals in it correspond, and
 * the votes give each local at most one counterpart. Only a pair that agrees with all of those
 * stays, so a bad guess makes a diff longer, but never hides a change. The counterparts give the
 * next guess. */
#include "views/diff/diff.h"

#include <stdlib.h>

enum { MAX_ROUNDS = 5 };

/* A diff of fewer lines than this is worth a second attempt, from another first guess. */
enum { MAX_RETRIED = 200 };

struct vote {
    uint32_t old, new;
    uint32_t count;
    uint32_t first; /* the earliest slot that cast it */
};

static void start_side(struct arena *arena, struct side *side, const struct item *item)
{
    side->item = item;
    VECTOR_RESERVE(arena, &side->counterparts, item->local_count + 1U);
    VECTOR_RESERVE(arena, &side->origins, item->local_count + 1U);
    VECTOR_RESERVE(arena, &side->keys, item->line_count + 1U);
}

/* This first guess tells lines of one shape apart by where their locals come from. */
static void key_by_origins(struct side *side)
{
    const struct item *item = side->item;
    uint32_t known = 0; /* locals are numbered in order of appearance */
    for (size_t i = 0; i < item->line_count; i++) {
        const struct line *line = &item->lines[i];
        uint64_t key = line->shape;
        for (uint32_t slot = 0; slot < line->slot_count; slot++) {
            uint32_t local = item->slots[line->first_slot + slot];
            if (local == known)
                side->origins.items[known++] = hash_step(line->shape, slot);
            key = hash_step(key, side->origins.items[local]);
        }
        side->keys.items[i] = key;
    }
}

static void key_by_shapes(struct side *side)
{
    for (size_t i = 0; i < side->item->line_count; i++)
        side->keys.items[i] = side->item->lines[i].shape;
}

/* Locals that have no counterpart all get the key `unpaired`. */
static void key_by_counterparts(struct side *side, bool is_new, uint32_t unpaired)
{
    const struct item *item = side->item;
    for (size_t i = 0; i < item->line_count; i++) {
        const struct line *line = &item->lines[i];
        uint64_t key = line->shape;
        for (uint32_t slot = 0; slot < line->slot_count; slot++) {
            uint32_t local = item->slots[line->first_slot + slot];
            uint32_t counterpart = side->counterparts.items[local];
            uint32_t new_local = is_new ? local : counterpart;
            key = hash_step(key, counterpart == NO_PARTNER ? unpaired : new_local);
        }
        side->keys.items[i] = key;
    }
}

static int by_locals(const void *left, const void *right)
{
    const struct vote *a = left;
    const struct vote *b = right;
    if (a->new != b->new)
        return a->new < b->new ? -1 : 1;
    if (a->old != b->old)
        return a->old < b->old ? -1 : 1;
    return a->first < b->first ? -1 : a->first > b->first;
}

/* In a tie the earlier one is likely a definition, and the later a use that has changed. */
static int strongest_first(const void *left, const void *right)
{
    const struct vote *a = left;
    const struct vote *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->first < b->first ? -1 : a->first > b->first;
}

static const uint32_t *slots_of(const struct item *item, size_t line)
{
    return item->slots + item->lines[line].first_slot;
}

static void cast_vote(struct comparison *comparison, uint32_t old, uint32_t new, uint32_t slot)
{
    uint32_t *latest = &comparison->new.counterparts.items[new]; /* for now, its latest vote */
    if (*latest != NO_PARTNER && comparison->votes.items[*latest].old == old) {
        comparison->votes.items[*latest].count++;
        return;
    }
    *latest = (uint32_t)comparison->votes.count;
    VECTOR_PUSH(comparison->aligner.arena, &comparison->votes, (struct vote){old, new, 1, slot});
}

static void forget_counterparts(struct side *side)
{
    for (size_t i = 0; i < side->item->local_count; i++)
        side->counterparts.items[i] = NO_PARTNER;
}

static void gather_votes(struct comparison *comparison)
{
    const struct item *old = comparison->old.item;
    const struct item *new = comparison->new.item;
    forget_counterparts(&comparison->new);
    comparison->votes.count = 0;
    for (size_t i = 0; i < new->line_count; i++) {
        const uint32_t *partner = &comparison->partners[i];
        const struct line *line = &new->lines[i];
        for (uint32_t slot = 0; *partner != NO_PARTNER && slot < line->slot_count; slot++)
            cast_vote(comparison, slots_of(old, *partner)[slot], slots_of(new, i)[slot],
                      line->first_slot + slot);
    }
}

/* Most locals get one kind of vote. These are settled at once, and the contested votes are left. */
static void settle_uncontested(struct comparison *comparison)
{
    enum { CONTESTED = NO_PARTNER - 1 };
    uint32_t *of_old = comparison->old.counterparts.items;
    uint32_t *of_new = comparison->new.counterparts.items;
    struct vote *votes = comparison->votes.items;
    for (size_t i = 0; i < comparison->votes.count; i++) {
        of_old[votes[i].old] = of_old[votes[i].old] == NO_PARTNER ? votes[i].new : CONTESTED;
        of_new[votes[i].new] = of_new[votes[i].new] == NO_PARTNER ? votes[i].old : CONTESTED;
    }
    size_t left = 0;
    for (size_t i = 0; i < comparison->votes.count; i++)
        if (of_old[votes[i].old] == CONTESTED || of_new[votes[i].new] == CONTESTED)
            votes[left++] = votes[i];
    comparison->votes.count = left;
    for (size_t i = 0; i < left; i++)
        of_old[votes[i].old] = of_new[votes[i].new] = NO_PARTNER;
}

static void elect_counterparts(struct comparison *comparison)
{
    forget_counterparts(&comparison->old);
    forget_counterparts(&comparison->new);
    settle_uncontested(comparison);
    struct vote *votes = comparison->votes.items;
    if (!comparison->votes.count)
        return;
    qsort(votes, comparison->votes.count, sizeof *votes, by_locals);
    size_t count = 1;
    for (size_t i = 1; i < comparison->votes.count; i++) {
        if (votes[i].old == votes[count - 1].old && votes[i].new == votes[count - 1].new)
            votes[count - 1].count += votes[i].count;
        else
            votes[count++] = votes[i];
    }
    qsort(votes, count, sizeof *votes, strongest_first);
    for (size_t i = 0; i < count; i++) {
        uint32_t *of_old = &comparison->old.counterparts.items[votes[i].old];
        uint32_t *of_new = &comparison->new.counterparts.items[votes[i].new];
        if (*of_old == NO_PARTNER && *of_new == NO_PARTNER) {
            *of_old = votes[i].new;
            *of_new = votes[i].old;
        }
    }
}

/* Returns how many pairs stay. */
static size_t drop_disagreeing_pairs(struct comparison *comparison)
{
    const struct item *new = comparison->new.item;
    size_t count = 0;
    for (size_t i = 0; i < new->line_count; i++) {
        uint32_t *partner = &comparison->partners[i];
        for (uint32_t slot = 0; *partner != NO_PARTNER && slot < new->lines[i].slot_count; slot++)
            if (comparison->new.counterparts.items[slots_of(new, i)[slot]] !=
                slots_of(comparison->old.item, *partner)[slot])
                *partner = NO_PARTNER;
        count += *partner != NO_PARTNER;
    }
    return count;
}

static void align_lines(struct comparison *comparison)
{
    const struct item *old = comparison->old.item;
    const struct item *new = comparison->new.item;
    uint32_t *partners = comparison->partners = align_sequences(
        &comparison->aligner, (struct sequence){comparison->old.keys.items, old->line_count},
        (struct sequence){comparison->new.keys.items, new->line_count});
    for (size_t i = 0; i < new->line_count; i++) /* equal keys are only equal hashes */
        if (partners[i] != NO_PARTNER &&
            old->lines[partners[i]].slot_count != new->lines[i].slot_count)
            partners[i] = NO_PARTNER;
}

static size_t play_round(struct comparison *comparison)
{
    align_lines(comparison);
    gather_votes(comparison);
    elect_counterparts(comparison);
    return drop_disagreeing_pairs(comparison);
}

static void pair_free_locals(struct comparison *comparison, size_t old_line, size_t new_line)
{
    const struct item *old = comparison->old.item;
    const struct item *new = comparison->new.item;
    uint32_t count = new->lines[new_line].slot_count;
    for (uint32_t slot = 0; slot < count && slot < old->lines[old_line].slot_count; slot++) {
        uint32_t old_local = slots_of(old, old_line)[slot];
        uint32_t new_local = slots_of(new, new_line)[slot];
        uint32_t *of_old = &comparison->old.counterparts.items[old_local];
        uint32_t *of_new = &comparison->new.counterparts.items[new_local];
        if (*of_old == NO_PARTNER && *of_new == NO_PARTNER &&
            old->locals[old_local].sort == new->locals[new_local].sort) {
            *of_old = new_local;
            *of_new = old_local;
        }
    }
}

/* A local that is only in changed lines has had no vote. It reads best under the name that has its
 * place in the line opposite. */
static void pair_locals_of_changes(struct comparison *comparison)
{
    size_t next_old = 0;
    for (size_t i = 0, end = 0; i < comparison->new.item->line_count; i++) {
        if (comparison->partners[i] != NO_PARTNER) {
            next_old = comparison->partners[i] + 1;
            continue;
        }
        while (end < comparison->new.item->line_count &&
               (end < i || comparison->partners[end] == NO_PARTNER))
            end++;
        bool is_last = end == comparison->new.item->line_count;
        if (next_old < (is_last ? comparison->old.item->line_count : comparison->partners[end]))
            pair_free_locals(comparison, next_old++, i);
    }
}

/* Returns how many lines of the shorter item are left unpaired. */
static size_t refine(struct comparison *comparison, void (*first_guess)(struct side *side))
{
    struct side *old = &comparison->old;
    struct side *new = &comparison->new;
    size_t most = old->item->line_count < new->item->line_count ? old->item->line_count
                                                                : new->item->line_count;
    first_guess(old);
    first_guess(new);
    size_t paired = play_round(comparison);
    for (unsigned round = 1; round < MAX_ROUNDS && paired < most; round++) {
        key_by_counterparts(old, false, NO_PARTNER);
        key_by_counterparts(new, true, NO_PARTNER);
        size_t before = paired;
        paired = play_round(comparison);
        if (paired <= before)
            break;
    }

    /* With the last counterparts settled, all lines that now read the same are paired. */
    pair_locals_of_changes(comparison);
    key_by_counterparts(old, false, NO_PARTNER);
    key_by_counterparts(new, true, NO_PARTNER - 1);
    align_lines(comparison);
    return most - drop_disagreeing_pairs(comparison);
}

void compare_items(struct comparison *comparison, const struct item *old, const struct item *new)
{
    start_side(comparison->aligner.arena, &comparison->old, old);
    start_side(comparison->aligner.arena, &comparison->new, new);
    size_t unpaired = refine(comparison, key_by_origins);
    if (unpaired > 1 && unpaired < MAX_RETRIED && refine(comparison, key_by_shapes) > unpaired)
        refine(comparison, key_by_origins);
}
