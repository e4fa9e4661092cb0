/* The PTX in programs, libraries, archives and fatbins. */
#include "support/arena.h"
#include "tests/exercise.h"
#include "tests/harness.h"
#include "tests/input/containers.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define KERNEL(name)                                                                               \
    ".version 8.7\n.target sm_80\n.entry " name "()\n{\nret;\nret;\nret;\nret;\n}\n"

static const struct image one[] = {{PLAIN_PTX, "80", KERNEL("a")}};
static const struct image mixed[] = {{CUBIN, "80", "machine code"},
                                     {PLAIN_PTX, "90a", KERNEL("b")},
                                     {LTO_IR, "90", "bitcode"},
                                     {PLAIN_PTX, "100f", KERNEL("c")}};

static struct blob fatbin_of(const struct image *images, size_t count)
{
    struct blob fatbin = {0};
    add_fatbin(&fatbin, images, count);
    return fatbin;
}

static FILE *file_of(struct blob blob)
{
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(blob.data, 1, blob.size, file), blob.size);
    rewind(file);
    return file;
}

static ptxfe_input *read_and_close(FILE *stream)
{
    ptxfe_input *input = NULL;
    ck_assert_int_eq(ptxfe_input_read(stream, &input), PTXFE_OK);
    ck_assert_int_eq(getc(stream), EOF);
    fclose(stream);
    return input;
}

enum way { FROM_MEMORY, FROM_FILE, FROM_MIDDLE_OF_FILE, FROM_PIPE, WAY_COUNT };

static ptxfe_input *input_of(struct blob blob, enum way way)
{
    if (way == FROM_FILE)
        return read_and_close(file_of(blob));
    if (way == FROM_MIDDLE_OF_FILE) {
        FILE *file = tmpfile();
        fputs("!<a", file);
        fwrite(blob.data, 1, blob.size, file);
        fseek(file, 3, SEEK_SET);
        return read_and_close(file);
    }
    if (way == FROM_PIPE) {
        int ends[2];
        ck_assert_int_eq(pipe(ends), 0);
        ck_assert_int_eq(write(ends[1], blob.data, blob.size), (ssize_t)blob.size);
        close(ends[1]);
        return read_and_close(fdopen(ends[0], "rb"));
    }
    ptxfe_input *input = NULL;
    ck_assert_int_eq(ptxfe_input_new(blob.data, blob.size, &input), PTXFE_OK);
    return input;
}

static void add_text(struct text *out, const char *text)
{
    text_writer(out, text, strlen(text));
}

/* Each module's name, with its kernel's or else its error. Frees the input. */
static void assert_input_gives(ptxfe_input *input, const char *expected)
{
    struct text found = {0};
    add_text(&found, "");
    while (ptxfe_input_has_next(input)) {
        ptxfe_module *module = NULL;
        ptxfe_status status = ptxfe_input_next(input, &(ptxfe_parse_options){.name = "f"}, &module);
        ck_assert_int_le(status, PTXFE_INVALID);
        add_text(&found, ptxfe_module_name(module));
        add_text(&found, " ");
        add_text(&found, status == PTXFE_OK ? ptxfe_name(ptxfe_last(ptxfe_module_root(module)))
                                            : ptxfe_diagnostic_at(module, 0).message);
        add_text(&found, "\n");
        ptxfe_module_free(module);
    }
    bool is_whole = expected[strlen(expected) - 1] == '\n';
    ck_assert_msg(is_whole ? strcmp(found.bytes, expected) == 0 : !!strstr(found.bytes, expected),
                  "wanted %s, found %s", expected, found.bytes);
    free(found.bytes);
    ptxfe_input_free(input);
}

/* An expectation that ends in no newline may be a part of the whole. Frees the blob. */
static void assert_gives(struct blob blob, const char *expected)
{
    for (enum way way = FROM_MEMORY; way < WAY_COUNT; way++)
        assert_input_gives(input_of(blob, way), expected);
    free(blob.data);
}

/* ---- Fatbins ---- */

START_TEST(fatbins_give_their_ptx_in_order_whatever_zeros_lie_between)
{
    static const char zeros[1500];
    struct blob file = fatbin_of(one, 1);
    add_bytes(&file, zeros, sizeof zeros);
    add_fatbin(&file, NULL, 0);
    add_fatbin(&file, mixed, COUNT_OF(mixed));
    add_bytes(&file, zeros, 3);
    assert_gives(file, "f#1@sm_80 a\nf#2@sm_90a b\nf#3@sm_100f c\n");
}
END_TEST

static const struct {
    enum encoding code;
    const char *lack;
} codecs[] = {
    {PLAIN_PTX, NULL},
#ifdef WITHOUT_LIBLZ4
    {LZ4_PTX, "built without liblz4"},
#else
    {LZ4_PTX, NULL},
#endif
#ifdef WITHOUT_LIBZSTD
    {ZSTD_PTX, "built without libzstd"},
#else
    {ZSTD_PTX, NULL},
#endif
};

/* The blank lines bring each codec near its best ratio. */
START_TEST(extraction_gives_the_text_without_its_nuls_or_says_what_is_lacking)
{
    enum { SIZE = 3 << 20 };
    char *text = memset(calloc(SIZE + 1, 1), '\n', SIZE);
    memcpy(text, KERNEL("a"), sizeof KERNEL("a") - 1);
    struct blob file = fatbin_of(&(struct image){codecs[_i].code, "90a", text}, 1);
    ptxfe_input *input = input_of(file, FROM_FILE);
    ck_assert_int_eq(ptxfe_input_kind_of(input), PTXFE_INPUT_BINARY);
    ck_assert_uint_eq(ptxfe_input_count(input), 1);
    ck_assert_str_eq(ptxfe_input_entry_at(input, 0)->target, "sm_90a");
    ck_assert_str_eq(ptxfe_input_entry_at(input, 0)->ptx_version, "8.7");
    ck_assert_ptr_null(ptxfe_input_entry_at(input, 0)->member);
    ck_assert_ptr_null(ptxfe_input_entry_at(input, 1));

    ptxfe_input *part = NULL;
    ck_assert_int_eq(ptxfe_input_extract(input, 1, &part), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_input_extract(input, 0, &part),
                     codecs[_i].lack ? PTXFE_INVALID : PTXFE_OK);
    ptxfe_input_free(input);
    size_t length = 0;
    const char *found = ptxfe_input_text(part, &length);
    ck_assert(codecs[_i].lack || (length == SIZE && memcmp(found, text, SIZE) == 0));
    ck_assert_str_eq(ptxfe_input_name_suffix(part), "#1@sm_90a");
    assert_input_gives(part, codecs[_i].lack ? codecs[_i].lack : "f#1@sm_90a a\n");
    free(file.data);
    free(text);
}
END_TEST

START_TEST(a_binary_with_no_ptx_says_what_it_has)
{
    const struct image images[] = {
        {CUBIN, "100", ""}, {CUBIN, "90a", ""}, {CUBIN, "90", ""}, {CUBIN, "100", ""}, mixed[2]};
    assert_gives(fatbin_of(images, 4), "no PTX, only cubins for sm_90, sm_90a, sm_100; build");
    assert_gives(fatbin_of(images + 3, 2), "only cubins for sm_100 and LTO IR for sm_90; build");
    assert_gives(fatbin_of(NULL, 0), "has no GPU code");

    struct blob many = {0};
    for (int number = 10; number < 50; number++) {
        char target[16];
        snprintf(target, sizeof target, "%d", number);
        add_fatbin(&many, &(struct image){CUBIN, target, ""}, 1);
    }
    assert_gives(many, "sm_40, sm_41 and others; build");
}
END_TEST

static const struct {
    enum encoding code;
    size_t offset, size;
    uint64_t value;
    const char *message;
} lies[] = {
    {PLAIN_PTX, 4, 2, 2, "f the fatbin at byte 0 has version 2"},
    {PLAIN_PTX, 6, 2, 0, "cut short or corrupt: the fatbin at byte 0 does not fit"},
    {PLAIN_PTX, 8, 8, UINT64_MAX - 15, "the fatbin at byte 0 does not fit"},
    {PLAIN_PTX, 8, 8, 0, "a fatbin should start at byte 16"},
    {PLAIN_PTX, FIRST_ENTRY + 4, 4, 0, "the entry at byte 16 does not fit"},
    {PLAIN_PTX, FIRST_ENTRY + 4, 4, UINT32_MAX, "the entry at byte 16 does not fit"},
    {PLAIN_PTX, FIRST_ENTRY + 8, 8, UINT64_MAX - 79, "the entry at byte 16 does not fit"},
    {PLAIN_PTX, FIRST_ENTRY + 16, 4, 4000, "the entry at byte 16 does not fit"},
    {PLAIN_PTX, FIRST_ENTRY + 16, 4, 8, "f#1@sm_80 this module is obfuscated, or compressed in"},
    {PLAIN_PTX, FIRST_ENTRY + 48, 8, 1, "f#1@sm_80 this module is obfuscated"},
#ifndef WITHOUT_LIBLZ4
    {LZ4_PTX, FIRST_ENTRY + 56, 8, 1000000, "claims more text than its compressed data can hold"},
    {LZ4_PTX, FIRST_ENTRY + 56, 8, 1000, "does not decompress to the size that it claims"},
    {LZ4_PTX, FIRST_ENTRY + 56, 8, 10, "does not decompress"},
    {LZ4_PTX, FIRST_PAYLOAD, 4, UINT32_MAX, "does not decompress"},
#endif
#ifndef WITHOUT_LIBZSTD
    {ZSTD_PTX, FIRST_ENTRY + 56, 8, UINT64_MAX, "claims more text"},
    {ZSTD_PTX, FIRST_ENTRY + 56, 8, 1000, "does not decompress"},
    {ZSTD_PTX, FIRST_ENTRY + 56, 8, 0, "does not decompress"},
    {ZSTD_PTX, FIRST_PAYLOAD, 1, 0, "claims\nf#2@sm_80 a"},
#endif
};

START_TEST(no_size_in_a_fatbin_is_trusted)
{
    struct blob file = fatbin_of(&(struct image){lies[_i].code, "80", KERNEL("a")}, 1);
    add_fatbin(&file, one, 1);
    set_number(&file, lies[_i].offset, lies[_i].size, lies[_i].value);
    assert_gives(file, lies[_i].message);
}
END_TEST

/* The first entry is as large as a library, but only a hole in the file. */
static ptxfe_input *input_with_huge_entry(enum encoding code)
{
    const uint64_t huge = 5ULL << 30;
    struct blob start = fatbin_of(&(struct image){code, "80", ""}, 1);
    struct blob end = fatbin_of(one, 1);
    set_number(&start, 8, 8, FIRST_PAYLOAD - FIRST_ENTRY + huge);
    set_number(&start, FIRST_ENTRY + 8, 8, huge);
    FILE *file = file_of(start);
    ck_assert_int_eq(pwrite(fileno(file), end.data, end.size, (off_t)(FIRST_PAYLOAD + huge)),
                     (ssize_t)end.size);
    free(start.data);
    free(end.data);
    return read_and_close(file);
}

START_TEST(the_limit_on_size_is_for_one_module)
{
    assert_input_gives(input_with_huge_entry(CUBIN), "f#1@sm_80 a\n");
    assert_input_gives(input_with_huge_entry(PLAIN_PTX),
                       "f#1@sm_80 this module is too large: the limit is 2,000,000,000 bytes\n"
                       "f#2@sm_80 a\n");
}
END_TEST

START_TEST(a_file_that_shrinks_is_a_failed_read)
{
    struct blob blob = fatbin_of(one, 1);
    FILE *file = file_of(blob);
    ptxfe_input *input = NULL;
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_input_read(file, &input), PTXFE_OK);
    ck_assert_int_eq(ftruncate(fileno(file), FIRST_PAYLOAD + 5), 0);
    ck_assert_int_eq(ptxfe_input_parse(input, 0, NULL, &module), PTXFE_IO_ERROR);
    ck_assert_int_eq(errno, EIO);
    ptxfe_input_free(input);
    fclose(file);
    free(blob.data);
}
END_TEST

START_TEST(a_plain_parse_takes_a_binary_only_if_it_has_one_module)
{
    struct blob file = fatbin_of(one, 1);
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_parse(file.data, file.size, NULL, &module), PTXFE_OK);
    ck_assert_str_eq(ptxfe_module_name(module), "<input>#1@sm_80");
    ptxfe_module_free(module);
    add_fatbin(&file, one, 1);
    ck_assert_int_eq(ptxfe_parse(file.data, file.size, NULL, &module), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "several modules"));
    ptxfe_module_free(module);
    free(file.data);
}
END_TEST

/* ---- ELF files and archives ---- */

/* Its relocatable code comes first in the file, and one section only looks like a fatbin's. */
static struct blob object(struct elf_style style)
{
    struct part sections[] = {{"__nv_relfatbin", fatbin_of(one, 1)},
                              {".nv_fatbin.not", fatbin_of(one, 1)},
                              {".nv_fatbin", fatbin_of(mixed, COUNT_OF(mixed))}};
    struct blob file = {0};
    add_elf(&file, style, sections, COUNT_OF(sections));
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        free(sections[i].contents.data);
    return file;
}

static struct blob archive(void)
{
    char note[] = "odd size.";
    struct part members[] = {{"note", {note, strlen(note)}},
                             {"host.o", {0}},
                             {"a_name_too_long_for_the_header.o", object((struct elf_style){0})},
                             {"\x1B[2J\xC2\x9B\xC3\xA9", fatbin_of(one, 1)}};
    add_elf(&members[1].contents, (struct elf_style){0}, NULL, 0);
    struct blob file = {0};
    add_archive(&file, members, COUNT_OF(members));
    for (size_t i = 1; i < COUNT_OF(members); i++)
        free(members[i].contents.data);
    return file;
}

#ifdef WITHOUT_LIBELF

START_TEST(a_build_without_libelf_says_so)
{
    assert_gives(object((struct elf_style){0}), "built without libelf");
    assert_gives(archive(), "built without libelf");
}
END_TEST

#else

#define OBJECT_MODULES "f#1@sm_90a b\nf#2@sm_100f c\nf#3@sm_80 a\n"

START_TEST(an_elf_file_gives_linked_code_then_relocatable_code)
{
    assert_gives(object((struct elf_style){_i & 1, _i & 2, 0}), OBJECT_MODULES);
}
END_TEST

START_TEST(sections_may_lie_past_4_gb)
{
    struct elf_style style = {.gap = 5ULL << 30};
    struct blob blob = object(style);
    FILE *file = file_of((struct blob){blob.data, ELF_HEADER_SIZE});
    ck_assert_int_gt(pwrite(fileno(file), blob.data + ELF_HEADER_SIZE, blob.size - ELF_HEADER_SIZE,
                            (off_t)(ELF_HEADER_SIZE + style.gap)),
                     0);
    assert_input_gives(read_and_close(file), OBJECT_MODULES);
    free(blob.data);
}
END_TEST

START_TEST(an_archive_names_its_members)
{
    assert_gives(archive(), "f(a_name_too_long_for_the_header.o)#1@sm_90a b\n"
                            "f(a_name_too_long_for_the_header.o)#2@sm_100f c\n"
                            "f(a_name_too_long_for_the_header.o)#3@sm_80 a\n"
                            "f(?[2J??\xC3\xA9)#4@sm_80 a\n");
    struct blob file = archive();
    char *elf = memmem(file.data, file.size, "\177ELF", 4);
    set_number(&file, (size_t)(elf - file.data) + 40, 8, 1U << 30);
    assert_gives(file, "the member 'host.o' is cut short or corrupt");
    file = archive();
    memcpy(memmem(file.data, file.size, "note/", 5), "#1/4 ", sizeof "#1/4 " - 1);
    assert_gives(file, "in the format of BSD");
}
END_TEST

/* From the end of object(): the rows of its sections .nv_fatbin and of names. */
enum { FATBIN_ROW = 128, NAMES_ROW = 64, ROW_TYPE = 4, ROW_OFFSET = 24, ROW_SIZE = 32 };

static const struct {
    size_t from_end, size;
    uint64_t value;
    const char *message;
} section_lies[] = {
    {FATBIN_ROW - ROW_OFFSET, 8, UINT64_MAX - 7, "its section .nv_fatbin does not fit"},
    {FATBIN_ROW - ROW_SIZE, 8, UINT64_MAX, "its section .nv_fatbin does not fit"},
    {FATBIN_ROW - ROW_SIZE, 8, 24, "does not fit the 24 bytes that are left"},
    {FATBIN_ROW, 4, UINT32_MAX, "f#1@sm_80 a\n"},
    {FATBIN_ROW - ROW_TYPE, 4, 8, "f#1@sm_80 a\n"}, /* no bytes, as in a file of debug data */
    {NAMES_ROW - ROW_SIZE, 8, 1ULL << 40, "its table of sections cannot be read"},
};

START_TEST(no_size_in_an_elf_file_is_trusted)
{
    struct blob file = object((struct elf_style){0});
    set_number(&file, file.size - section_lies[_i].from_end, section_lies[_i].size,
               section_lies[_i].value);
    assert_gives(file, section_lies[_i].message);
}
END_TEST

START_TEST(sections_cannot_give_the_same_bytes_over_and_over)
{
    struct part sections[8] = {{".nv_fatbin", fatbin_of(mixed, COUNT_OF(mixed))}};
    for (size_t i = 1; i < COUNT_OF(sections); i++)
        sections[i].name = sections[0].name;
    struct blob file = {0};
    add_elf(&file, (struct elf_style){0}, sections, COUNT_OF(sections));
    char *first_row = file.data + file.size - (COUNT_OF(sections) + 1) * 64;
    for (size_t i = 1; i < COUNT_OF(sections); i++)
        memcpy(first_row + i * 64, first_row, 64);
    assert_gives(file, "its section .nv_fatbin does not fit");
    free(sections[0].contents.data);
}
END_TEST

/* An archive that ends with a whole member is a shorter archive, and nothing in it tells. */
START_TEST(a_binary_that_is_cut_anywhere_is_refused)
{
    struct blob file = _i == 2 ? archive()
                       : _i ? object((struct elf_style){0})
                            : fatbin_of(mixed, 4);
    for (size_t size = PTXFE_MAGIC_SIZE; size < file.size; size++) {
        const char *next = file.data + size + (file.data[size] == '\n');
        if (_i == 2 && next + 60 <= file.data + file.size && memcmp(next + 58, "`\n", 2) == 0)
            continue;
        for (enum way way = FROM_MEMORY; way <= FROM_FILE; way++)
            assert_input_gives(input_of((struct blob){file.data, size}, way), "cut short");
    }
    free(file.data);
}
END_TEST

#endif

/* ---- Any binary ---- */

START_TEST(changed_bytes_break_no_promise)
{
    uint64_t seed = 15;
    for (int round = 0; round < 1000; round++) {
        struct blob file = archive();
        for (int change = 0; change < 4; change++)
            file.data[random_below(&seed, (unsigned)file.size)] = (char)random_below(&seed, 256);
        const char *broken_promise = exercise_binary(file.data, file.size).broken_promise;
        ck_assert_msg(!broken_promise, "round %d: %s", round, broken_promise);
        free(file.data);
    }
}
END_TEST

enum { THREADS = 4, SHARED_MODULES = 50 };

/* Returns NULL if each module was the right one. */
static void *parse_all_backwards(void *input)
{
    bool is_right = true;
    for (size_t i = SHARED_MODULES; i-- && is_right;) {
        ptxfe_module *module = NULL;
        is_right = ptxfe_input_parse(input, i, NULL, &module) == PTXFE_OK &&
                   strtoul(ptxfe_name(ptxfe_last(ptxfe_module_root(module))) + 1, NULL, 10) == i;
        ptxfe_module_free(module);
    }
    return is_right ? NULL : input;
}

START_TEST(threads_share_one_input)
{
    struct blob file = {0};
    for (int i = 0; i < SHARED_MODULES; i++) {
        char text[200];
        snprintf(text, sizeof text, KERNEL("k%d"), i);
        add_fatbin(&file, &(struct image){PLAIN_PTX, "80", text}, 1);
    }
    ptxfe_input *input = input_of(file, FROM_FILE);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, parse_all_backwards, input), 0);
    for (int i = 0; i < THREADS; i++) {
        void *fault = NULL;
        pthread_join(threads[i], &fault);
        ck_assert_ptr_null(fault);
    }
    ptxfe_input_free(input);
    free(file.data);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("binary", &tests);
    tcase_add_test(tests, fatbins_give_their_ptx_in_order_whatever_zeros_lie_between);
    tcase_add_loop_test(tests, extraction_gives_the_text_without_its_nuls_or_says_what_is_lacking,
                        0, COUNT_OF(codecs));
    tcase_add_test(tests, a_binary_with_no_ptx_says_what_it_has);
    tcase_add_loop_test(tests, no_size_in_a_fatbin_is_trusted, 0, COUNT_OF(lies));
    tcase_add_test(tests, the_limit_on_size_is_for_one_module);
    tcase_add_test(tests, a_file_that_shrinks_is_a_failed_read);
    tcase_add_test(tests, a_plain_parse_takes_a_binary_only_if_it_has_one_module);
#ifdef WITHOUT_LIBELF
    tcase_add_test(tests, a_build_without_libelf_says_so);
#else
    tcase_add_loop_test(tests, an_elf_file_gives_linked_code_then_relocatable_code, 0, 4);
    tcase_add_test(tests, sections_may_lie_past_4_gb);
    tcase_add_test(tests, an_archive_names_its_members);
    tcase_add_loop_test(tests, no_size_in_an_elf_file_is_trusted, 0, COUNT_OF(section_lies));
    tcase_add_test(tests, sections_cannot_give_the_same_bytes_over_and_over);
    tcase_add_loop_test(tests, a_binary_that_is_cut_anywhere_is_refused, 0, 3);
#endif
    tcase_add_test(tests, changed_bytes_break_no_promise);
    tcase_add_test(tests, threads_share_one_input);
    return suite;
}
