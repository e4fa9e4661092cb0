/* The limits and hashing that the generator and the library must agree on. */
#ifndef ISA_LAYOUT_H
#define ISA_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

enum { ISA_BUCKET_COUNT = 4096, ISA_MAX_SLOTS = 32, ISA_MAX_PLACES = 24, ISA_MAX_TYPES = 4 };

/* As commas separate them, so a pair or a group is one, although it has several places. */
enum { ISA_MAX_OPERANDS = 16 };

/* The first bucket to try; the next ones follow it. */
static inline size_t isa_first_bucket(const char *text, size_t length)
{
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return (hash ^ hash >> 16) % ISA_BUCKET_COUNT;
}

/* The filter of a form or a slot is the union of these bits over the modifiers that it takes. */
static inline uint64_t isa_filter_bit(size_t word)
{
    return (uint64_t)1 << word % 64;
}

#endif
