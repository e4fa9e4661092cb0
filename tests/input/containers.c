#include "tests/input/containers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef WITHOUT_LIBLZ4
#include <lz4.h>
#endif
#ifndef WITHOUT_LIBZSTD
#include <zstd.h>
#endif

static char *add_zeros(struct blob *out, size_t size)
{
    char *larger = realloc(out->data, out->size + size + 1);
    if (!larger)
        abort();
    out->data = larger;
    out->size += size;
    return memset(larger + out->size - size, 0, size + 1);
}

void add_bytes(struct blob *out, const void *bytes, size_t size)
{
    char *room = add_zeros(out, size);
    if (size)
        memcpy(room, bytes, size);
}

static void pad(struct blob *out, size_t start)
{
    add_zeros(out, (8 - (out->size - start) % 8) % 8);
}

void set_number(struct blob *blob, size_t offset, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++)
        blob->data[offset + i] = (char)(value >> 8 * i);
}

/* ---- Fatbins ---- */

static void add_payload(struct blob *out, const struct image *image)
{
    size_t size = strlen(image->text) + 1;
    size_t room = 2 * size + 64;
    char *payload = memcpy(add_zeros(out, room), image->text, size);
#ifndef WITHOUT_LIBLZ4
    if (image->code == LZ4_PTX)
        size = (size_t)LZ4_compress_default(image->text, payload, (int)size, (int)room);
#endif
#ifndef WITHOUT_LIBZSTD
    if (image->code == ZSTD_PTX)
        size = ZSTD_compress(payload, room, image->text, size, 1);
#endif
    out->size = (size_t)(payload - out->data) + size;
}

static void add_entry(struct blob *out, const struct image *image)
{
    static const uint64_t kinds[] = {1, 1, 1, [CUBIN] = 2, [LTO_IR] = 8};
    static const uint64_t flags[] = {[LZ4_PTX] = 0x2000, [ZSTD_PTX] = 0x8000, [LTO_IR] = 0};
    size_t start = out->size;
    size_t header_size = FIRST_PAYLOAD - FIRST_ENTRY;
    add_zeros(out, header_size);
    add_payload(out, image);
    if (flags[image->code]) {
        set_number(out, start + 16, 4, out->size - start - header_size);
        set_number(out, start + 56, 8, strlen(image->text) + 1);
    }
    pad(out, start);
    char *suffix = NULL;
    set_number(out, start, 4, 0x01010000 | kinds[image->code]);
    set_number(out, start + 4, 4, header_size);
    set_number(out, start + 8, 8, out->size - start - header_size);
    set_number(out, start + 24, 4, 8 << 16 | 7);
    set_number(out, start + 28, 4, strtoul(image->target, &suffix, 10));
    uint64_t suffix_flag = *suffix == 'a' ? 0x100000 : *suffix == 'f' ? 0x200000 : 0;
    set_number(out, start + 40, 8, 0x11 | flags[image->code] | suffix_flag);
}

void add_fatbin(struct blob *out, const struct image *images, size_t count)
{
    size_t start = out->size;
    add_bytes(out, "\x50\xED\x55\xBA\1\0\x10\0\0\0\0\0\0\0\0\0", FIRST_ENTRY);
    for (size_t i = 0; i < count; i++)
        add_entry(out, &images[i]);
    set_number(out, start + 8, 8, out->size - start - FIRST_ENTRY);
}

/* ---- ELF files ---- */

static void add_field(struct blob *out, struct elf_style style, size_t size, uint64_t value)
{
    char *field = add_zeros(out, size);
    for (size_t i = 0; i < size; i++)
        field[style.is_big_endian ? size - 1 - i : i] = (char)(value >> 8 * i);
}

static size_t address_size(struct elf_style style)
{
    return style.is_32_bit ? 4 : 8;
}

/* Adds its bytes to `body` and its header to `table`. */
static void add_section(struct blob *body, struct blob *table, struct elf_style style, size_t name,
                        uint32_t type, struct blob contents)
{
    add_field(table, style, 4, name);
    add_field(table, style, 4, type);
    add_zeros(table, 2 * address_size(style));
    add_field(table, style, address_size(style), ELF_HEADER_SIZE + style.gap + body->size);
    add_field(table, style, address_size(style), contents.size);
    add_zeros(table, 8 + 2 * address_size(style));
    add_bytes(body, contents.data, contents.size);
    pad(body, 0);
}

void add_elf(struct blob *out, struct elf_style style, const struct part *sections, size_t count)
{
    enum { PROGBITS = 1, STRTAB = 3, RELOCATABLE = 1, X86_64 = 62 };
    struct blob body = {0};
    struct blob table = {0};
    struct blob names = {0};
    size_t row_size = style.is_32_bit ? 40 : 64;
    add_zeros(&table, row_size);
    add_zeros(&names, 1);
    for (size_t i = 0; i < count; i++) {
        add_section(&body, &table, style, names.size, PROGBITS, sections[i].contents);
        add_bytes(&names, sections[i].name, strlen(sections[i].name) + 1);
    }
    add_section(&body, &table, style, 0, STRTAB, names);

    size_t start = out->size;
    char identity[16] = {0x7F, 'E', 'L', 'F', style.is_32_bit ? 1 : 2, style.is_big_endian ? 2 : 1,
                         1};
    add_bytes(out, identity, sizeof identity);
    add_field(out, style, 2, RELOCATABLE);
    add_field(out, style, 2, X86_64);
    add_field(out, style, 4, 1);
    add_zeros(out, 2 * address_size(style));
    add_field(out, style, address_size(style), ELF_HEADER_SIZE + style.gap + body.size);
    add_zeros(out, 4);
    add_field(out, style, 2, style.is_32_bit ? 52 : 64);
    add_zeros(out, 4);
    add_field(out, style, 2, row_size);
    add_field(out, style, 2, count + 2);
    add_field(out, style, 2, count + 1);
    add_zeros(out, start + ELF_HEADER_SIZE - out->size);
    add_bytes(out, body.data, body.size);
    add_bytes(out, table.data, table.size);
    free(body.data);
    free(table.data);
    free(names.data);
}

/* ---- Archives ---- */

static void add_member(struct blob *out, const char *name, struct blob contents)
{
    char header[128];
    snprintf(header, sizeof header, "%-16s%-12d%-6d%-6d%-8d%-10zu`\n", name, 0, 0, 0, 644,
             contents.size);
    add_bytes(out, header, strlen(header));
    add_bytes(out, contents.data, contents.size);
    add_bytes(out, "\n", contents.size % 2);
}

void add_archive(struct blob *out, const struct part *members, size_t count)
{
    struct blob long_names = {0};
    struct blob rest = {0};
    for (size_t i = 0; i < count; i++) {
        char name[32];
        if (strlen(members[i].name) < 16) {
            snprintf(name, sizeof name, "%s/", members[i].name);
        } else {
            snprintf(name, sizeof name, "/%zu", long_names.size);
            add_bytes(&long_names, members[i].name, strlen(members[i].name));
            add_bytes(&long_names, "/\n", 2);
        }
        add_member(&rest, name, members[i].contents);
    }
    char no_symbols[4] = {0};
    add_bytes(out, "!<arch>\n", 8);
    add_member(out, "/", (struct blob){no_symbols, sizeof no_symbols});
    if (long_names.size)
        add_member(out, "//", long_names);
    add_bytes(out, rest.data, rest.size);
    free(long_names.data);
    free(rest.data);
}
