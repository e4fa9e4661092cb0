/* Interned text. Equal names are one atom, so they compare by address. */
#ifndef SUPPORT_ATOM_H
#define SUPPORT_ATOM_H

#include "support/arena.h"

#include <stdint.h>

struct atom {
    const void *meaning; /* what its text alone says, once a stage has worked that out */
    uint32_t length;
    uint32_t number; /* counts from 0 in its table, for notes that are kept in an array */
    uint8_t token; /* the scanner's: the kind of token that this text is, or 0 until it is known */
    uint8_t word;  /* the scanner's: which reserved word this is, or 0 */
    char text[];   /* NUL-terminated */
};

struct atom_index {
    struct atom_slot *slots;
    size_t count, capacity;
};

struct atom_table {
    /* Short names, long ones. The short ones are few and much used, and so stay in the cache. */
    struct atom_index indexes[2];
    struct atom_overflow *overflow; /* the names that found no slot */
    struct arena *arena;
    char *chunk; /* where the next atom goes */
    size_t room;
    uint32_t count;
};

struct atom *atom_intern(struct atom_table *table, const char *text, size_t length);

/* The same but faster, for a name, which is not empty and has no NUL, that is followed by at least
 * ATOM_PADDING readable bytes. */
struct atom *atom_intern_padded(struct atom_table *table, const char *text, size_t length);
enum { ATOM_PADDING = 8 };

/* NULL if the text was never interned. */
struct atom *atom_find(const struct atom_table *table, const char *text, size_t length);

#endif
