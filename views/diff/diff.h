/* A diff of two sets of modules. digest.c turns each module into lines of text, match.c
 * finds which lines correspond, and diff.c pairs the items and writes the result. */
#ifndef VIEWS_DIFF_DIFF_H
#define VIEWS_DIFF_DIFF_H

#include "ast/module.h"
#include "support/alignment.h"
#include "support/output.h"

/* A register, label, parameter or variable of one function. Its name means nothing outside. */
struct local {
    const char *name;
    const char *type; /* of a register: ".b32"; else "" */
    uint64_t sort;    /* equal for two that could stand for each other */
};

struct line {
    const char *text; /* with a NUL in place of each local name */
    uint32_t length;
    uint32_t number;                 /* in the source */
    uint32_t first_slot, slot_count; /* those names, in the item's `slots` */
    uint64_t shape;                  /* a hash of the text and of their sorts */
};

enum item_kind { ITEM_HEADER, ITEM_VARIABLE, ITEM_FUNCTION, ITEM_ALIAS };

/* What is matched by name: the header, a variable or a function. */
struct item {
    enum item_kind kind;
    const char *name, *module, *target;
    uint64_t hash; /* equal for two that differ only in their local names */
    const struct line *lines;
    const uint32_t *slots; /* each an index in `locals` */
    const struct local *locals;
    uint32_t line_count, local_count;

    const struct item *partner;
    bool is_repeat; /* another module of its side has the same */
};

typedef VECTOR(struct item) item_list;

/* views/diff/digest.c. The module must be bound. The items do not point into it. */
void digest_module(struct arena *arena, struct arena *scratch, const ptxfe_module *module,
                   item_list *items);

/* One item of a pair. */
struct side {
    const struct item *item;
    VECTOR(uint32_t) counterparts; /* for each local: that of the other side, or NO_PARTNER */
    VECTOR(uint64_t) keys;         /* for each line */
    VECTOR(uint64_t) origins;      /* for each local: what its first line looks like */
};

/* It starts zeroed but for the aligner's arena, and serves one pair after another. */
struct comparison {
    struct aligner aligner;
    struct side old, new;
    uint32_t *partners; /* for each new line: the old one that says the same, or NO_PARTNER */
    VECTOR(struct vote) votes;
};

/* views/diff/match.c */
void compare_items(struct comparison *comparison, const struct item *old, const struct item *new);

#endif
