/* Where a module lies in its input. Finding this out reads none of a binary's PTX. */
#ifndef INPUT_ENTRY_H
#define INPUT_ENTRY_H

#include "support/arena.h"

#include <ptxfe/parse.h>

enum compression { COMPRESSION_NONE, COMPRESSION_LZ4, COMPRESSION_ZSTD, COMPRESSION_UNKNOWN };

struct entry {
    ptxfe_input_entry facts;
    const char *path;             /* of the member of a thin archive that has it; else NULL */
    uint64_t offset, stored_size; /* these lie within that file, or the input */
    uint64_t size;                /* once decompressed; only a claim */
    enum compression compression;
};

typedef VECTOR(struct entry) entry_list;

/* The name of an archive's member, made fit to show. It is clipped, or a small archive whose
 * members share one huge name could fill the memory. */
const char *copy_member_name(struct arena *arena, const char *name, size_t length);

enum { MAX_MEMBER_NAME = 255 };

#endif
