/* The state of one pass over the headers of a binary. The pass stops at the first fault: each of
 * its functions returns false after one. */
#ifndef INPUT_SCAN_H
#define INPUT_SCAN_H

#include "input/entry.h"
#include "input/storage.h"
#include "support/diagnostics.h"

/* Bytes of the binary. Each one is checked to lie within the extent that it was found in. */
struct extent {
    uint64_t start, size;
};

/* The GPUs that a binary has code for, each once and in order. */
struct target_set {
    uint64_t keys[32]; /* as input/fatbin.c makes them */
    size_t count;
    bool has_more;
};

struct scan {
    struct arena *arena;
    const struct storage *storage;
    const char *member; /* of the archive, or NULL */
    entry_list *entries;
    struct target_set cubin_targets, lto_targets;
    const char *refusal; /* after a fault; if it is NULL, a read has failed */
};

static inline bool extent_holds(struct extent extent, uint64_t offset, uint64_t size)
{
    return offset <= extent.size && size <= extent.size - offset;
}

/* The size that the header of an archive's member gives. */
bool read_member_size(const struct scan *scan, uint64_t header_start, uint64_t *size);

/* These two return false. */
bool scan_refuse(struct scan *scan, const char *reason);
bool scan_found_damage(struct scan *scan, const char *format, ...) PRINTF_LIKE(2);

#endif
