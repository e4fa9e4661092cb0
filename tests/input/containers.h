/* Writes small fatbins, ELF files and archives, so that the tests need no CUDA. Each call adds to
 * the end of `out`. */
#ifndef TESTS_INPUT_CONTAINERS_H
#define TESTS_INPUT_CONTAINERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It starts zeroed, and its owner frees `data`. */
struct blob {
    char *data;
    size_t size;
};

void add_bytes(struct blob *out, const void *bytes, size_t size);

/* Overwrites a little-endian number. */
void set_number(struct blob *blob, size_t offset, size_t size, uint64_t value);

enum encoding { PLAIN_PTX, LZ4_PTX, ZSTD_PTX, CUBIN, LTO_IR };

struct image {
    enum encoding code;
    const char *target; /* such as "90a" */
    const char *text;
};

/* From the start of a fatbin to that of its first entry, and on to that entry's payload. */
enum { FIRST_ENTRY = 16, FIRST_PAYLOAD = FIRST_ENTRY + 80 };

/* A build that lacks a library only marks the text as compressed. */
void add_fatbin(struct blob *out, const struct image *images, size_t count);

/* A section or a member. */
struct part {
    const char *name;
    struct blob contents;
};

struct elf_style {
    bool is_32_bit, is_big_endian;
    uint64_t gap; /* offsets are written as if so many bytes followed the header */
};

enum { ELF_HEADER_SIZE = 64 };

/* The table of sections comes last, and the section of names is the last in it. */
void add_elf(struct blob *out, struct elf_style style, const struct part *sections, size_t count);

/* In the format of GNU ar, with an index and a table of long names. */
void add_archive(struct blob *out, const struct part *members, size_t count);

#endif
