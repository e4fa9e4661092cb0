#include "input/thin.h"

#include "input/fatbin.h"
#include "input/objects.h"

#include <ar.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

struct member {
    struct scan *scan;
    struct storage storage;
    bool is_scanned;
};

/* What is neither an object nor a fatbin is passed over. */
static void scan_member(void *context)
{
    struct member *member = context;
    char magic[sizeof FATBIN_MAGIC] = "";
    struct extent whole = {0, member->storage.size};
    if (whole.size >= sizeof magic && !storage_read(&member->storage, 0, magic, sizeof magic - 1))
        return;
    if (strcmp(magic, FATBIN_MAGIC) == 0)
        member->is_scanned = scan_fatbins(member->scan, whole);
    else
        member->is_scanned = strcmp(magic, ELF_MAGIC) != 0 || scan_objects(member->scan);
}

static bool scan_file(struct scan *scan, const char *path)
{
    struct member member = {.scan = scan};
    if (!storage_open_file(&member.storage, path))
        return scan_refuse(
            scan, arena_format(scan->arena, "cannot read the member '%s' of this thin archive: %s",
                               scan->member, strerror(errno)));
    const struct storage *archive = scan->storage;
    size_t first = scan->entries->count;
    scan->storage = &member.storage;
    bool had_memory = arena_try(scan->arena, NULL, scan_member, &member);
    scan->storage = archive;
    storage_close(&member.storage);
    if (!had_memory)
        arena_out_of_memory(scan->arena);
    const char *kept = first < scan->entries->count ? arena_format(scan->arena, "%s", path) : NULL;
    for (size_t i = first; i < scan->entries->count; i++)
        scan->entries->items[i].path = kept;
    return member.is_scanned;
}

/* A member is called "/OFFSET", and its path lies at that offset among `names`, ended by "/\n". */
static bool scan_member_named(struct scan *scan, const char *archive, struct extent names,
                              const char *reference)
{
    char *end = NULL;
    uint64_t offset = strtoumax(reference + 1, &end, 10);
    if (*end == ':')
        return scan_refuse(scan, "this thin archive refers into another archive; name that one");
    char name[PATH_MAX] = "";
    uint64_t rest = *reference == '/' && offset < names.size ? names.size - offset : 0;
    if (!storage_read(scan->storage, names.start + (rest ? offset : 0), name,
                      rest < sizeof name ? (size_t)rest : sizeof name - 1))
        return false;
    if (!(end = strstr(name, "/\n")))
        return scan_found_damage(scan, "a member has no path");
    *end = '\0';

    const char *slash = name[0] == '/' ? NULL : strrchr(archive, '/');
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - archive) : 0, archive, name);
    scan->member = copy_member_name(scan->arena, name, strlen(name));
    if (!scan_file(scan, path))
        return false;
    scan->member = NULL;
    return true;
}

bool scan_thin_archive(struct scan *scan, const char *path)
{
    struct extent whole = {0, scan->storage->size};
    struct extent names = {0};
    for (uint64_t at = SARMAG; at < whole.size;) {
        char name[sizeof((struct ar_hdr *)0)->ar_name + 1] = "";
        struct extent data = {at + sizeof(struct ar_hdr), 0};
        if (data.start <= whole.size && !(storage_read(scan->storage, at, name, sizeof name - 1) &&
                                          read_member_size(scan, at, &data.size)))
            return false;
        /* Only the table of paths and the index of symbols lie in the archive itself. */
        bool is_table = name[0] == '/' && (name[1] < '0' || name[1] > '9');
        if (!extent_holds(whole, data.start, is_table ? data.size : 0))
            return scan_found_damage(scan, "the member at byte %" PRIu64 " does not fit", at);
        if (is_table && name[1] == '/')
            names = data;
        if (!is_table && !scan_member_named(scan, path, names, name))
            return false;
        at = data.start + (is_table ? data.size + data.size % 2 : 0);
    }
    return true;
}
