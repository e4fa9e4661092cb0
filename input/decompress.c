#include "input/decompress.h"

#include <string.h>

#define BUILT_WITHOUT(library)                                                                     \
    "this ptxfe was built without " library ", which it needs to decompress this module; build "   \
    "it again, or read the output of 'cuobjdump -all -ptx'"

struct codec {
    const char *refusal; /* if it cannot be used */
    uint32_t best_ratio; /* that its format allows, which bounds a claimed size */

    /* Whether the packed bytes give just that much text. */
    bool (*unpack)(struct arena *arena, const char *packed, size_t packed_size, char *text,
                   size_t size);
};

#ifdef WITHOUT_LIBLZ4
static const struct codec lz4 = {.refusal = BUILT_WITHOUT("liblz4")};
#else
#include <lz4.h>

static bool unpack_lz4(struct arena *arena, const char *packed, size_t packed_size, char *text,
                       size_t size)
{
    (void)arena;
    return LZ4_decompress_safe(packed, text, (int)packed_size, (int)size) == (int)size;
}

/* Each further byte of a match's length stands for 255 bytes. */
static const struct codec lz4 = {NULL, 255, unpack_lz4};
#endif

#ifdef WITHOUT_LIBZSTD
static const struct codec zstd = {.refusal = BUILT_WITHOUT("libzstd")};
#else
#include <zstd.h>
#include <zstd_errors.h>

static bool unpack_zstd(struct arena *arena, const char *packed, size_t packed_size, char *text,
                        size_t size)
{
    size_t result = ZSTD_decompress(text, size, packed, packed_size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        arena_out_of_memory(arena);
    return result == size;
}

/* A block of 4 bytes can repeat one byte 128 K times. */
static const struct codec zstd = {NULL, 32 << 10, unpack_zstd};
#endif

static const struct codec plain = {NULL, 1, NULL};
static const struct codec unknown = {
    .refusal = "this module is obfuscated, or compressed in a way that ptxfe does not know; try "
               "'cuobjdump -all -ptx'"};

static const struct codec *const codecs[] = {[COMPRESSION_NONE] = &plain,
                                             [COMPRESSION_LZ4] = &lz4,
                                             [COMPRESSION_ZSTD] = &zstd,
                                             [COMPRESSION_UNKNOWN] = &unknown};

/* Real PTX shrinks less than this. Pages for a larger claim are taken only as it comes true. */
enum { LIKELY_RATIO = 64 };

static const char *judge_sizes(const struct entry *entry, const struct codec *codec)
{
    if (entry->size > entry->stored_size * codec->best_ratio)
        return "this module is corrupt: it claims more text than its compressed data can hold";
    if (entry->size > PTXFE_MAX_INPUT || entry->stored_size > PTXFE_MAX_INPUT)
        return "this module is too large: the limit is 2,000,000,000 bytes";
    return NULL;
}

bool decompress_module(struct arena *arena, const struct storage *storage,
                       const struct entry *entry, struct source *source, const char **refusal)
{
    const struct codec *codec = codecs[entry->compression];
    *refusal = codec->refusal ? codec->refusal : judge_sizes(entry, codec);
    if (*refusal)
        return true;
    size_t size = (size_t)entry->size;
    size_t stored_size = (size_t)entry->stored_size;
    char *text = arena_resize(arena, NULL, size + SOURCE_PADDING);
    if (size / LIKELY_RATIO <= stored_size)
        arena_will_fill(text, size);
    char *stored = codec->unpack ? arena_resize(arena, NULL, stored_size) : text;
    if (!storage_read(storage, entry->offset, stored, stored_size))
        return false;
    if (codec->unpack) {
        bool is_whole = codec->unpack(arena, stored, stored_size, text, size);
        arena_release(stored);
        if (!is_whole) {
            arena_release(text);
            *refusal = "this module is corrupt: it does not decompress to the size that it claims";
            return true;
        }
    }
    while (size && !text[size - 1])
        size--;
    memset(text + size, 0, SOURCE_PADDING);
    *source = source_of("", text, size);
    return true;
}
