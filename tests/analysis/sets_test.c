/* The shared sets of liveness, against plain arrays. */
#include "analysis/sets.h"
#include "tests/analysis/kit.h"

/* The members lie in few pages, far apart and close together, so that tries of all shapes arise. */
static const uint32_t pages[] = {0, 1, 7, 8, 9, 63, 64, 70, 511, 512, 4000, 4097};
enum { PER_PAGE = 3, MEMBERS = PER_PAGE * COUNT_OF(pages), SETS = 12, CHANGES = 3000 };

static uint32_t member_at(unsigned index)
{
    return pages[index / PER_PAGE] * PAGE_BITS + index % PER_PAGE * 127;
}

struct listing {
    uint32_t members[MEMBERS];
    size_t count;
};

static void list_member(void *context, uint32_t member)
{
    struct listing *listing = context;
    ck_assert_uint_lt(listing->count, MEMBERS);
    listing->members[listing->count++] = member;
}

/* Bit N of `model` stands for member_at(N). */
static void compare(const struct sets *sets, set_id set, uint64_t model)
{
    struct listing found = {0};
    struct listing expected = {0};
    set_visit(sets, set, list_member, &found);
    for (unsigned i = 0; i < MEMBERS; i++) {
        if (set_has(sets, set, member_at(i)) != (model >> i & 1))
            ck_abort_msg("wrong about %u", member_at(i));
        if (model >> i & 1)
            expected.members[expected.count++] = member_at(i);
    }
    ck_assert_mem_eq(&found, &expected, sizeof found);
    ck_assert((set == EMPTY_SET) == (model == 0));
}

static set_id change(struct sets *sets, set_id set, uint64_t *model, uint64_t *state)
{
    bool adds = random_below(state, 4) == 0;
    draft_start(sets, set);
    for (unsigned count = random_below(state, adds ? 4 : 40); count; count--) {
        unsigned index = random_below(state, MEMBERS);
        (adds ? draft_add : draft_remove)(sets, member_at(index));
        *model = (*model & ~((uint64_t)1 << index)) | (uint64_t)adds << index;
    }
    return draft_finish(sets);
}

START_TEST(random_changes_and_unions)
{
    struct arena arena = {0};
    struct sets sets;
    set_id ids[SETS] = {EMPTY_SET};
    uint64_t models[SETS] = {0};
    uint64_t state = (uint64_t)_i + 1;
    sets_init(&sets, &arena, member_at(MEMBERS - 1) + 1);
    for (int i = 0; i < CHANGES; i++) {
        unsigned a = random_below(&state, SETS);
        unsigned b = random_below(&state, SETS);
        if (random_below(&state, 2)) {
            set_id both = set_union(&sets, ids[a], ids[b]);
            ck_assert((both == ids[a]) == !(models[b] & ~models[a]));
            ids[a] = both;
            models[a] |= models[b];
        } else {
            ids[a] = change(&sets, ids[a], &models[a], &state);
        }
        compare(&sets, ids[a], models[a]);
        compare(&sets, ids[b], models[b]);
    }
    arena_free(&arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("sets", &tests);
    tcase_add_loop_test(tests, random_changes_and_unions, 0, 4);
    return suite;
}
