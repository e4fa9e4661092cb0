#include "input/objects.h"

#ifdef WITHOUT_LIBELF

bool scan_objects(struct scan *scan)
{
    return scan_refuse(scan, "this ptxfe was built without libelf, which it needs for ELF files "
                             "and archives; build it again, or read the output of 'cuobjdump -all "
                             "-ptx'");
}

#else

#include "input/fatbin.h"

#include <ar.h>
#include <errno.h>
#include <gelf.h>
#include <inttypes.h>
#include <string.h>

/* The handles lie here, and not on the stack, so that they are closed when memory runs out. */
struct objects {
    struct scan *scan;
    Elf *file, *member;
    bool is_scanned;
};

/* libelf tells a bad file from a failure of the system only through errno. */
static bool libelf_failed(struct scan *scan, const char *part)
{
    if (errno == ENOMEM)
        arena_out_of_memory(scan->arena);
    return errno != EIO && scan_found_damage(scan, "%s cannot be read", part);
}

/* ---- ELF files ---- */

struct object {
    Elf *elf;
    struct extent extent;
    const Elf_Data *section_names;
    uint64_t unscanned; /* sections that overlap could make the time quadratic */
};

static bool is_named(const struct object *object, const GElf_Shdr *section, const char *name)
{
    const Elf_Data *names = object->section_names;
    size_t size = strlen(name) + 1;
    return extent_holds((struct extent){0, names->d_size}, section->sh_name, size) &&
           memcmp((const char *)names->d_buf + section->sh_name, name, size) == 0;
}

static bool scan_sections_named(struct scan *scan, struct object *object, const char *name)
{
    for (Elf_Scn *each = NULL; (each = elf_nextscn(object->elf, each));) {
        GElf_Shdr section;
        if (!gelf_getshdr(each, &section))
            return libelf_failed(scan, "its table of sections");
        if (section.sh_type == SHT_NOBITS || !is_named(object, &section, name))
            continue;
        if (!extent_holds(object->extent, section.sh_offset, section.sh_size) ||
            section.sh_size > object->unscanned)
            return scan_found_damage(scan, "its section %s does not fit", name);
        object->unscanned -= section.sh_size;
        struct extent fatbins = {object->extent.start + section.sh_offset, section.sh_size};
        if (!scan_fatbins(scan, fatbins))
            return false;
    }
    return true;
}

static bool scan_elf(struct scan *scan, Elf *elf, struct extent extent)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return libelf_failed(scan, "its ELF header");
    if (!header.e_shoff)
        return scan_found_damage(scan, "it has no table of sections");
    size_t names_index = 0;
    Elf_Scn *names =
        elf_getshdrstrndx(elf, &names_index) == 0 ? elf_getscn(elf, names_index) : NULL;
    struct object object = {elf, extent, names ? elf_rawdata(names, NULL) : NULL, extent.size};
    if (!object.section_names || !object.section_names->d_buf)
        return libelf_failed(scan, "its table of sections");

    /* Linked code, then relocatable code: in this order modules get the numbers of cuobjdump. */
    return scan_sections_named(scan, &object, ".nv_fatbin") &&
           scan_sections_named(scan, &object, "__nv_relfatbin");
}

/* ---- Archives ---- */

/* What is neither an object nor a fatbin, such as the index of symbols, is passed over. */
static bool scan_member(struct scan *scan, Elf *member, const char *name, struct extent extent)
{
    char magic[SELFMAG] = {0};
    if (extent.size >= SELFMAG && !storage_read(scan->storage, extent.start, magic, SELFMAG))
        return false;
    bool is_elf = memcmp(magic, ELFMAG, SELFMAG) == 0;
    if (!is_elf && memcmp(magic, FATBIN_MAGIC, SELFMAG) != 0)
        return true;
    scan->member = copy_member_name(scan->arena, name, strnlen(name, MAX_MEMBER_NAME));
    if (!(is_elf ? scan_elf(scan, member, extent) : scan_fatbins(scan, extent)))
        return false;
    scan->member = NULL;
    return true;
}

/* libelf shortens a member that is cut, in silence, so the size that was written is read again. */
static bool scan_archive(struct objects *objects)
{
    struct scan *scan = objects->scan;
    struct extent whole = {0, scan->storage->size};
    Elf_Cmd command = scan->storage->descriptor < 0 ? ELF_C_READ_MMAP : ELF_C_READ;
    for (uint64_t at = SARMAG; at < whole.size;) {
        struct extent extent = {at + sizeof(struct ar_hdr), 0};
        if (extent.start <= whole.size && !read_member_size(scan, at, &extent.size))
            return false;
        if (!extent_holds(whole, extent.start, extent.size))
            return scan_found_damage(scan, "the member at byte %" PRIu64 " does not fit", at);
        objects->member = elf_begin(scan->storage->descriptor, command, objects->file);
        const Elf_Arhdr *header = objects->member ? elf_getarhdr(objects->member) : NULL;
        if (!header || elf_getbase(objects->member) != (int64_t)extent.start)
            return libelf_failed(scan,
                                 arena_format(scan->arena, "the member at byte %" PRIu64, at));
        if (strncmp(header->ar_rawname, "#1/", 3) == 0)
            return scan_refuse(scan, "this archive is in the format of BSD, which libelf does not "
                                     "read; unpack it with 'ar x'");
        if (!scan_member(scan, objects->member, header->ar_name, extent))
            return false;
        if (elf_next(objects->member) == ELF_C_NULL)
            command = ELF_C_NULL;
        elf_end(objects->member);
        objects->member = NULL;
        at = extent.start + extent.size + extent.size % 2;
    }
    return true;
}

static void scan_file(void *context)
{
    struct objects *objects = context;
    struct scan *scan = objects->scan;
    const struct storage *storage = scan->storage;
    elf_version(EV_CURRENT);
    errno = 0;
    objects->file = storage->descriptor < 0 ? elf_memory(storage->memory, (size_t)storage->size)
                                            : elf_begin(storage->descriptor, ELF_C_READ, NULL);
    objects->is_scanned = elf_kind(objects->file) == ELF_K_AR
                              ? scan_archive(objects)
                              : scan_elf(scan, objects->file, (struct extent){0, storage->size});
}

bool scan_objects(struct scan *scan)
{
    struct objects objects = {.scan = scan};
    bool had_memory = arena_try(scan->arena, NULL, scan_file, &objects);
    elf_end(objects.member);
    elf_end(objects.file);
    if (!had_memory)
        arena_out_of_memory(scan->arena);
    return objects.is_scanned;
}

#endif
