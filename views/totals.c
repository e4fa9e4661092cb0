/* Two walks of the call graph, neither of which recurses, as a chain of calls may be very long. */
#include "views/totals.h"

#include "analysis/layout.h"

#include <stdlib.h>

#define NONE UINT32_MAX

/* Beyond so many .shared variables, the padding between them is left out. */
enum { MAX_LAID_OUT = 128 };

/* Sizes come from the user. Sums of fewer than 2^23 of them cannot overflow. */
static uint64_t bounded(uint64_t bytes)
{
    const uint64_t limit = (uint64_t)1 << 40;
    return bytes < limit ? bytes : limit;
}

static uint64_t larger_of(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

uint32_t totals_user(struct totals *totals, const void *key)
{
    uint32_t unkeyed = 0;
    uint32_t *number = key ? pointer_map_at(totals->arena, &totals->numbers, key) : &unkeyed;
    if (!*number) {
        VECTOR_PUSH(totals->arena, &totals->users, (struct user){.needs = NO_NEEDS});
        *number = (uint32_t)totals->users.count;
    }
    return *number - 1;
}

void totals_add_callee(struct totals *totals, uint32_t callee)
{
    VECTOR_PUSH(totals->arena, &totals->callees, callee);
}

size_t totals_named_counter(struct totals *totals, struct counter_name name)
{
    size_t index = 0;
    while (index < totals->name_count && totals->names[index].text != name.text)
        index++;
    totals->names[index] = name;
    totals->name_count += index == totals->name_count;
    return COUNT_NAMED + index;
}

static struct counts snapshot(struct totals *totals)
{
    struct count all[COUNTER_LIMIT];
    size_t count = 0;
    for (uint32_t i = 0; i < COUNT_NAMED + totals->name_count; i++)
        if (totals->counts[i])
            all[count++] = (struct count){totals->counts[i], i};
    size_t size = count * sizeof *all;
    return (struct counts){memcpy(arena_alloc(totals->arena, size), all, size), count};
}

struct user *totals_finish_user(struct totals *totals, uint32_t user)
{
    struct user *node = &totals->users.items[user];
    node->is_known = true;
    node->own = snapshot(totals);
    node->callee_count = (uint32_t)totals->callees.count;
    node->callees = arena_calloc(totals->arena, node->callee_count, sizeof *node->callees);
    for (size_t i = 0; i < node->callee_count; i++)
        node->callees[i] = totals->callees.items[i];
    totals->callees.count = 0;
    memset(totals->counts, 0, (COUNT_NAMED + totals->name_count) * sizeof *totals->counts);
    return node;
}

void totals_add_variable(struct totals *totals, const void *key, uint64_t size, uint32_t align,
                         uint64_t rank)
{
    uint32_t user = totals_user(totals, key);
    totals_add_callee(totals, user);
    if (totals->users.items[user].is_known)
        return;
    struct count *bytes = ARENA_NEW(totals->arena, struct count);
    *bytes = (struct count){bounded(size), COUNT_SHARED_BYTES};
    totals->users.items[user] = (struct user){.is_known = true,
                                              .own = {bytes, 1},
                                              .needs = NO_NEEDS,
                                              .align = align + !align,
                                              .rank = rank};
}

uint64_t stack_bytes(const struct user *user)
{
    return round_up(user->local_bytes, larger_of(user->local_align, 8));
}

uint64_t counted(struct counts counts, enum counter counter)
{
    for (size_t i = 0; i < counts.count; i++)
        if (counts.items[i].counter == counter)
            return counts.items[i].value;
    return 0;
}

/* ---- What the deepest chain decides: Tarjan's search for the groups that call each other ---- */

struct visit {
    uint32_t number,
        lowest; /* from 1, in the order of the search; and the lowest that it reaches */
    uint32_t next_callee, caller;
    uint32_t height; /* the length of the longest chain from it */
    bool is_done, is_recursive;

    /* For the second walk: a forest in which a node's `base` is a callee, and its parent. */
    uint32_t base, first_child, next_sibling;
    uint32_t reached_before; /* how many the walk had reached when it came here */
    bool is_reached;
};

struct walk {
    struct totals *totals;
    struct user *users;
    struct visit *visits;
    uint32_t visited;
    VECTOR(uint32_t) stack;
    VECTOR(const struct user *) variables; /* those on the stack, in the second walk */
};

static void set_base(struct walk *walk, uint32_t user, uint32_t base)
{
    walk->visits[user].base = base;
    if (base == NONE)
        return;
    walk->visits[user].next_sibling = walk->visits[base].first_child;
    walk->visits[base].first_child = user;
}

/* A group's frames count once each, however often it recurses. */
static void close_group(struct walk *walk, const uint32_t *members, size_t count)
{
    struct needs needs = NO_NEEDS;
    uint64_t depth = 0;
    uint64_t align = 0;
    uint32_t tallest = NONE;
    bool is_recursive = false;
    for (size_t i = 0; i < count; i++) {
        const struct user *member = &walk->users[members[i]];
        needs = needs_of_both(needs, member->needs);
        align = larger_of(align, member->local_align);
        for (size_t j = 0; j < member->callee_count; j++) {
            uint32_t callee = member->callees[j];
            is_recursive |= !walk->visits[callee].is_done;
            if (!walk->visits[callee].is_done)
                continue;
            needs = needs_of_both(needs, walk->users[callee].needs);
            depth = larger_of(depth, walk->users[callee].local_bytes);
            align = larger_of(align, walk->users[callee].local_align);
            if (tallest == NONE || walk->visits[callee].height > walk->visits[tallest].height)
                tallest = callee;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const struct user *member = &walk->users[members[i]];
        depth = round_up(depth, member->local_align) + bounded(member->local_bytes);
    }
    uint32_t height = tallest == NONE ? 0 : walk->visits[tallest].height;
    for (size_t i = 0; i < count; i++) {
        walk->users[members[i]].needs = needs;
        walk->users[members[i]].local_bytes = depth;
        walk->users[members[i]].local_align = (uint32_t)align;
        walk->visits[members[i]].height = height + (uint32_t)count;
        walk->visits[members[i]].is_done = true;
        walk->visits[members[i]].is_recursive = is_recursive;
        set_base(walk, members[i], i ? members[0] : tallest);
    }
}

static uint32_t enter(struct walk *walk, uint32_t user, uint32_t caller)
{
    walk->visited++;
    walk->visits[user] = (struct visit){walk->visited, walk->visited,       0,
                                        caller,        .first_child = NONE, .next_sibling = NONE};
    VECTOR_PUSH(walk->totals->arena, &walk->stack, user);
    return user;
}

static void lower(struct visit *visit, uint32_t number)
{
    visit->lowest = number < visit->lowest ? number : visit->lowest;
}

static void find_groups_from(struct walk *walk, uint32_t user)
{
    for (enter(walk, user, NONE); user != NONE;) {
        struct visit *visit = &walk->visits[user];
        if (visit->next_callee < walk->users[user].callee_count) {
            uint32_t callee = walk->users[user].callees[visit->next_callee++];
            if (!walk->visits[callee].number)
                user = enter(walk, callee, user);
            else if (!walk->visits[callee].is_done)
                lower(visit, walk->visits[callee].number);
            continue;
        }
        if (visit->lowest == visit->number) {
            size_t end = walk->stack.count;
            while (walk->stack.items[--walk->stack.count] != user)
                continue;
            close_group(walk, walk->stack.items + walk->stack.count, end - walk->stack.count);
        } else {
            lower(&walk->visits[visit->caller], visit->lowest);
        }
        user = visit->caller;
    }
}

/* ---- What is summed over all that a function reaches ----
 *
 * A function reaches all that its base does. So the walk goes from a base to its callers, and adds
 * only what each of them reaches besides; on the way back it takes that off again. */

/* `times` is 1, or -1 in modular arithmetic. */
static void count_user(struct walk *walk, uint32_t user, uint64_t times)
{
    uint64_t *sums = walk->totals->counts;
    struct counts own = walk->users[user].own;
    for (size_t i = 0; i < own.count; i++)
        sums[own.items[i].counter] += times * own.items[i].value;
    sums[COUNT_RECURSION] += times * walk->visits[user].is_recursive;
    sums[COUNT_EXTERNAL_CALLS] += times * !walk->users[user].is_known;
    walk->visits[user].is_reached = times == 1;
}

static void reach(struct walk *walk, uint32_t user)
{
    if (walk->visits[user].is_reached)
        return;
    count_user(walk, user, 1);
    VECTOR_PUSH(walk->totals->arena, &walk->stack, user);
    if (walk->users[user].align)
        VECTOR_PUSH(walk->totals->arena, &walk->variables, &walk->users[user]);
}

static int by_rank(const void *left, const void *right)
{
    const struct user *a = *(const struct user *const *)left;
    const struct user *b = *(const struct user *const *)right;
    return a->rank < b->rank ? -1 : a->rank > b->rank;
}

static uint64_t lay_out_shared(const struct walk *walk)
{
    const struct user *sorted[MAX_LAID_OUT];
    size_t count = walk->variables.count;
    for (size_t i = 0; i < count; i++)
        sorted[i] = walk->variables.items[i];
    qsort(sorted, count, sizeof(void *), by_rank);
    uint64_t end = 0;
    for (size_t i = 0; i < count; i++)
        end = round_up(end, sorted[i]->align) + sorted[i]->own.items->value;
    return end;
}

static void arrive(struct walk *walk, uint32_t user)
{
    size_t next = walk->visits[user].reached_before = (uint32_t)walk->stack.count;
    for (reach(walk, user); next < walk->stack.count; next++) {
        const struct user *caller = &walk->users[walk->stack.items[next]];
        for (size_t i = 0; i < caller->callee_count; i++)
            reach(walk, caller->callees[i]);
    }
    uint64_t *shared = &walk->totals->counts[COUNT_SHARED_BYTES];
    uint64_t unpadded = *shared;
    if (walk->variables.count <= MAX_LAID_OUT)
        *shared = lay_out_shared(walk);
    walk->users[user].total = snapshot(walk->totals);
    *shared = unpadded;
}

static void leave(struct walk *walk, uint32_t user)
{
    while (walk->stack.count > walk->visits[user].reached_before) {
        uint32_t reached = walk->stack.items[--walk->stack.count];
        count_user(walk, reached, UINT64_MAX);
        walk->variables.count -= walk->users[reached].align != 0;
    }
}

static void sum_up_from(struct walk *walk, uint32_t user)
{
    for (arrive(walk, user); user != NONE;) {
        struct visit *visit = &walk->visits[user];
        uint32_t child = visit->first_child;
        if (child == NONE) {
            leave(walk, user);
            user = visit->base;
        } else {
            visit->first_child = walk->visits[child].next_sibling;
            arrive(walk, user = child);
        }
    }
}

void totals_work_out(struct totals *totals)
{
    size_t count = totals->users.count;
    struct walk walk = {totals, totals->users.items,
                        .visits = arena_calloc(totals->arena, count, sizeof(struct visit))};
    for (uint32_t user = 0; user < count; user++)
        if (!walk.visits[user].number)
            find_groups_from(&walk, user);
    for (uint32_t user = 0; user < count; user++)
        if (walk.visits[user].base == NONE)
            sum_up_from(&walk, user);
}
