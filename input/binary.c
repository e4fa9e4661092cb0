#include "input/binary.h"

#include "input/fatbin.h"
#include "input/objects.h"
#include "input/thin.h"

#include <string.h>

#define ARCHIVE_MAGIC "!<arch>\n"
#define THIN_ARCHIVE_MAGIC "!<thin>\n"

enum { ELF_MACHINE_OFFSET = 18, ELF_MACHINE_CUDA = 190 };

static bool has_magic(const char *bytes, size_t length, const char *magic)
{
    return length >= strlen(magic) && strncmp(bytes, magic, strlen(magic)) == 0;
}

bool ptxfe_is_binary(const char *bytes, size_t length)
{
    return has_magic(bytes, length, ELF_MAGIC) || has_magic(bytes, length, FATBIN_MAGIC) ||
           has_magic(bytes, length, ARCHIVE_MAGIC) || has_magic(bytes, length, THIN_ARCHIVE_MAGIC);
}

static bool scan_binary(struct scan *scan, const char *path)
{
    char head[ELF_MACHINE_OFFSET + 1] = {0};
    uint64_t size = scan->storage->size;
    if (!storage_read(scan->storage, 0, head, size < sizeof head ? (size_t)size : sizeof head))
        return false;
    if (has_magic(head, sizeof head, FATBIN_MAGIC))
        return scan_fatbins(scan, (struct extent){0, size});
    if (has_magic(head, sizeof head, THIN_ARCHIVE_MAGIC))
        return path ? scan_thin_archive(scan, path)
                    : scan_refuse(scan, "this is a thin archive, whose members lie beside it; give "
                                        "its path, or those that 'ar t' lists");
    if (has_magic(head, sizeof head, ELF_MAGIC) &&
        (unsigned char)head[ELF_MACHINE_OFFSET] == ELF_MACHINE_CUDA)
        return scan_refuse(scan, "this is a cubin, which holds machine code; compile with 'nvcc "
                                 "-ptx', or name the program that it came from");
    return scan_objects(scan);
}

bool find_binary_modules(struct arena *arena, const struct storage *storage, const char *path,
                         entry_list *entries, const char **refusal)
{
    struct scan scan = {.arena = arena, .storage = storage, .entries = entries};
    if (!scan_binary(&scan, path)) {
        *refusal = scan.refusal;
        return scan.refusal;
    }
    if (!entries->count)
        *refusal = describe_other_code(&scan);
    return true;
}
