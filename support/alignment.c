/* Myers's greedy search for the shortest edit script. To stay linear, it settles for the path that
 * has come furthest after so many edits, and starts again from its end. */
#include "support/alignment.h"

enum { MAX_EDITS = 1024, UNREACHED = -1 };

/* The items that are still to be aligned. A point (x, y) has passed x old ones and y new ones. */
struct search {
    struct aligner *aligner;
    const uint64_t *old, *new;
    int32_t old_count, new_count;
    uint32_t old_first, new_first; /* where they start in the whole sequences */
};

/* The end of a path: it has made so many edits, of which so many are deletions. */
struct path {
    int32_t edits, deletions;
};

/* The furthest x that such a path reaches. */
static int32_t *reach_of(const struct search *search, struct path path)
{
    return &search->aligner->trace.items[path.edits * (path.edits + 1) / 2 + path.deletions];
}

static int32_t y_of(struct path path, int32_t x)
{
    return x - path.deletions + (path.edits - path.deletions);
}

/* The x right after a path's last edit, and the path before that edit. */
static int32_t last_edit(const struct search *search, struct path path, struct path *before)
{
    struct path deleting = {path.edits - 1, path.deletions - 1};
    struct path inserting = {path.edits - 1, path.deletions};
    int32_t deleted = path.deletions ? *reach_of(search, deleting) : UNREACHED;
    int32_t inserted = path.deletions < path.edits ? *reach_of(search, inserting) : UNREACHED;
    deleted = deleted == UNREACHED || deleted == search->old_count ? UNREACHED : deleted + 1;
    if (y_of(path, inserted) > search->new_count)
        inserted = UNREACHED;
    *before = deleted > inserted ? deleting : inserting;
    if (!path.edits)
        return 0;
    return deleted > inserted ? deleted : inserted;
}

/* Returns how many items the path has passed, on both sides together. */
static int64_t extend(const struct search *search, struct path path)
{
    struct path before;
    int32_t x = last_edit(search, path, &before);
    int32_t y = y_of(path, x);
    for (; x != UNREACHED && x < search->old_count && y < search->new_count; x++, y++)
        if (search->old[x] != search->new[y])
            break;
    *reach_of(search, path) = x;
    return x == UNREACHED ? UNREACHED : (int64_t)x + y;
}

static struct path find_best_path(const struct search *search)
{
    struct aligner *aligner = search->aligner;
    struct path best = {0, 0};
    int64_t furthest = UNREACHED;
    int64_t goal = (int64_t)search->old_count + search->new_count;
    aligner->trace.count = 0;
    for (int32_t edits = 0; edits <= MAX_EDITS && furthest < goal; edits++) {
        VECTOR_RESERVE(aligner->arena, &aligner->trace, (size_t)edits + 1);
        aligner->trace.count += (size_t)edits + 1;
        for (struct path path = {edits, 0}; path.deletions <= edits; path.deletions++) {
            int64_t passed = extend(search, path);
            if (passed > furthest) {
                furthest = passed;
                best = path;
            }
        }
    }
    return best;
}

static void follow(struct search *search, struct path path)
{
    int32_t end_x = *reach_of(search, path);
    int32_t end_y = y_of(path, end_x);
    uint32_t *partners = search->aligner->partners.items + search->new_first;
    for (struct path before; path.edits >= 0; path = before)
        for (int32_t x = last_edit(search, path, &before); x < *reach_of(search, path); x++)
            partners[y_of(path, x)] = search->old_first + (uint32_t)x;
    search->old += end_x;
    search->old_count -= end_x;
    search->old_first += (uint32_t)end_x;
    search->new += end_y;
    search->new_count -= end_y;
    search->new_first += (uint32_t)end_y;
}

uint32_t *align_sequences(struct aligner *aligner, struct sequence old, struct sequence new)
{
    VECTOR_RESERVE(aligner->arena, &aligner->partners, new.count + 1);
    uint32_t *partners = aligner->partners.items;
    for (size_t i = 0; i < new.count; i++)
        partners[i] = NO_PARTNER;

    /* The common start comes first, so that what is added to a run of equals comes last in it. */
    uint32_t same = 0;
    for (; same < old.count && same < new.count &&old.items[same] == new.items[same]; same++)
        partners[same] = same;
    while (old.count > same && new.count > same &&
           old.items[old.count - 1] == new.items[new.count - 1])
        partners[--new.count] = (uint32_t)--old.count;

    struct search search = {aligner,
                            old.items + same,
                            new.items + same,
                            (int32_t)(old.count - same),
                            (int32_t)(new.count - same),
                            same,
                            same};
    while (search.old_count && search.new_count)
        follow(&search, find_best_path(&search));
    return partners;
}
