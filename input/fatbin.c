/* NVIDIA does not document the format. These fields were read off the output of nvcc 12 and 13, and
 * are all little-endian. */
#include "input/fatbin.h"

#include <inttypes.h>
#include <string.h>

struct field {
    uint8_t offset, size;
};

enum { FATBIN_HEADER_SIZE = 16 };
static const struct field fatbin_version = {4, 2};
static const struct field fatbin_header_size = {6, 2};
static const struct field fatbin_entries_size = {8, 8};

/* An entry's header may go on with names and options, which are not needed. */
enum { LEAST_ENTRY_HEADER_SIZE = 48, ENTRY_HEADER_SIZE = 64 };
static const struct field entry_kind = {0, 2};
static const struct field entry_header_size = {4, 4};
static const struct field entry_payload_size = {8, 8}; /* with its padding */
static const struct field entry_compressed_size = {16, 4};
static const struct field entry_minor_version = {24, 2};
static const struct field entry_major_version = {26, 2};
static const struct field entry_target = {28, 4};
static const struct field entry_flags = {40, 8};
static const struct field entry_obfuscation = {48, 8};
static const struct field entry_decompressed_size = {56, 8};

enum { KIND_PTX = 1, KIND_CUBIN = 2, KIND_LTO_IR = 8 };
enum { FLAG_LZ4 = 0x2000, FLAG_ZSTD = 0x8000, FLAG_SUFFIX_A = 0x100000, FLAG_SUFFIX_F = 0x200000 };

static uint64_t get(const unsigned char *header, struct field field)
{
    uint64_t value = 0;
    for (size_t i = field.size; i--;)
        value = value << 8 | header[field.offset + i];
    return value;
}

/* ---- Targets ---- */

/* The number above the letter of its suffix, so that keys sort as names should. */
static uint64_t target_key(const unsigned char *header)
{
    uint64_t flags = get(header, entry_flags);
    uint64_t suffix = flags & FLAG_SUFFIX_A ? 'a' : flags & FLAG_SUFFIX_F ? 'f' : 0;
    return get(header, entry_target) << 8 | suffix;
}

static const char *target_name(struct arena *arena, uint64_t key)
{
    char suffix[] = {(char)(key & 0xFF), '\0'};
    return arena_format(arena, "sm_%" PRIu64 "%s", key >> 8, suffix);
}

static void add_target(struct target_set *set, uint64_t key)
{
    size_t at = 0;
    while (at < set->count && set->keys[at] < key)
        at++;
    if (at < set->count && set->keys[at] == key)
        return;
    if (set->count == COUNT_OF(set->keys)) {
        set->has_more = true;
        return;
    }
    memmove(set->keys + at + 1, set->keys + at, (set->count++ - at) * sizeof key);
    set->keys[at] = key;
}

static const char *describe_targets(struct arena *arena, const char *code,
                                    const struct target_set *set)
{
    const char *text = set->count ? code : "";
    for (size_t i = 0; i < set->count; i++)
        text = arena_format(arena, "%s%s %s", text, i ? "," : " for",
                            target_name(arena, set->keys[i]));
    return arena_format(arena, "%s%s", text, set->has_more ? " and others" : "");
}

const char *describe_other_code(const struct scan *scan)
{
    const char *cubins = describe_targets(scan->arena, "cubins", &scan->cubin_targets);
    const char *lto_ir = describe_targets(scan->arena, "LTO IR", &scan->lto_targets);
    if (!*cubins && !*lto_ir)
        return "this binary has no GPU code; if it loads a library of kernels, name that library";
    return arena_format(scan->arena,
                        "this binary has no PTX, only %s%s%s; build it with a '-gencode' whose "
                        "code is compute_NN",
                        cubins, *cubins && *lto_ir ? " and " : "", lto_ir);
}

/* ---- Entries ---- */

static enum compression compression_of(const unsigned char *header)
{
    uint64_t flags = get(header, entry_flags);
    if (get(header, entry_obfuscation))
        return COMPRESSION_UNKNOWN;
    if (flags & (FLAG_ZSTD | FLAG_LZ4))
        return flags & FLAG_ZSTD ? COMPRESSION_ZSTD : COMPRESSION_LZ4;
    return get(header, entry_compressed_size) ? COMPRESSION_UNKNOWN : COMPRESSION_NONE;
}

static void add_module(struct scan *scan, const unsigned char *header, struct extent payload)
{
    struct entry entry = {.offset = payload.start, .compression = compression_of(header)};
    bool is_plain = entry.compression == COMPRESSION_NONE;
    entry.stored_size = is_plain ? payload.size : get(header, entry_compressed_size);
    entry.size = is_plain ? payload.size : get(header, entry_decompressed_size);
    entry.facts =
        (ptxfe_input_entry){.target = target_name(scan->arena, target_key(header)),
                            .ptx_version = arena_format(scan->arena, "%" PRIu64 ".%" PRIu64,
                                                        get(header, entry_major_version),
                                                        get(header, entry_minor_version)),
                            .member = scan->member,
                            .first_line = 1};
    VECTOR_PUSH(scan->arena, scan->entries, entry);
}

static void advance(struct extent *rest, uint64_t size)
{
    rest->start += size;
    rest->size -= size;
}

static bool read_start(const struct scan *scan, struct extent extent, unsigned char *bytes,
                       size_t size)
{
    memset(bytes, 0, size);
    return storage_read(scan->storage, extent.start, bytes,
                        extent.size < size ? (size_t)extent.size : size);
}

static bool scan_entry(struct scan *scan, struct extent *rest)
{
    unsigned char header[ENTRY_HEADER_SIZE];
    if (!read_start(scan, *rest, header, sizeof header))
        return false;
    uint64_t header_size = get(header, entry_header_size);
    struct extent payload = {rest->start + header_size, get(header, entry_payload_size)};
    if (header_size < LEAST_ENTRY_HEADER_SIZE || !extent_holds(*rest, header_size, payload.size) ||
        get(header, entry_compressed_size) > payload.size)
        return scan_found_damage(scan, "the entry at byte %" PRIu64 " does not fit its fatbin",
                                 rest->start);
    if (header_size < sizeof header)
        memset(header + header_size, 0, sizeof header - (size_t)header_size);

    uint64_t kind = get(header, entry_kind);
    if (kind == KIND_PTX)
        add_module(scan, header, payload);
    else if (kind == KIND_CUBIN || kind == KIND_LTO_IR)
        add_target(kind == KIND_CUBIN ? &scan->cubin_targets : &scan->lto_targets,
                   target_key(header));
    advance(rest, header_size + payload.size);
    return true;
}

/* ---- Fatbins ---- */

static bool scan_fatbin(struct scan *scan, struct extent *rest)
{
    unsigned char header[FATBIN_HEADER_SIZE];
    if (!read_start(scan, *rest, header, sizeof header))
        return false;
    if (memcmp(header, FATBIN_MAGIC, strlen(FATBIN_MAGIC)) != 0)
        return scan_found_damage(scan, "a fatbin should start at byte %" PRIu64, rest->start);
    uint64_t header_size = get(header, fatbin_header_size);
    struct extent entries = {rest->start + header_size, get(header, fatbin_entries_size)};
    if (header_size < sizeof header || !extent_holds(*rest, header_size, entries.size))
        return scan_found_damage(
            scan, "the fatbin at byte %" PRIu64 " does not fit the %" PRIu64 " bytes that are left",
            rest->start, rest->size);
    if (get(header, fatbin_version) != 1)
        return scan_refuse(scan, arena_format(scan->arena,
                                              "the fatbin at byte %" PRIu64 " has version %" PRIu64
                                              ", and ptxfe knows only 1; try 'cuobjdump -ptx'",
                                              rest->start, get(header, fatbin_version)));
    advance(rest, header_size + entries.size);
    while (entries.size)
        if (!scan_entry(scan, &entries))
            return false;
    return true;
}

static bool skip_padding(const struct scan *scan, struct extent *rest)
{
    unsigned char block[512];
    size_t zeros = sizeof block;
    while (rest->size && zeros == sizeof block) {
        if (!read_start(scan, *rest, block, sizeof block))
            return false;
        for (zeros = 0; zeros < sizeof block && zeros < rest->size && !block[zeros];)
            zeros++;
        advance(rest, zeros);
    }
    return true;
}

bool scan_fatbins(struct scan *scan, struct extent extent)
{
    while (skip_padding(scan, &extent)) {
        if (!extent.size)
            return true;
        if (!scan_fatbin(scan, &extent))
            break;
    }
    return false;
}
