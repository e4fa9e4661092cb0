/* Seeded random edits of every kind. They allocate nothing themselves, and many are refused. */
#ifndef TESTS_EDIT_RANDOM_EDITS_H
#define TESTS_EDIT_RANDOM_EDITS_H

#include "tests/harness.h"

struct editor {
    ptxfe_module *module, *donor; /* code is copied from both */
    ptxfe_symbol_map *map;
    uint64_t seed;
    ptxfe_node *removed[4];   /* statements that may come back */
    ptxfe_symbol *old_symbol; /* from an earlier step, so it may be dead */
    const struct edit *latest;
};

struct edit {
    const char *name;
    ptxfe_status (*make)(struct editor *editor);
    unsigned weight;
    bool keeps_meanings; /* no name in the tree comes to mean another symbol */
    bool is_several;     /* so a failure may leave some of them made */
};

/* Starts on one of the sample modules, which may not be bound yet. */
struct editor editor_new(uint64_t seed);
void editor_free(struct editor *editor);

ptxfe_status edit_at_random(struct editor *editor);

/* Runs a test for so many seeds from 0, unless EDIT_SEEDS and EDIT_FIRST_SEED say otherwise. */
void add_seeded_test(TCase *tests, const TTest *test, int count);

/* All the kinds. */
extern const struct edit random_edits[];
extern const size_t random_edit_count;

#endif
