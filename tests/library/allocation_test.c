/* Fails each allocation in turn. The linker sends the library's calls to the wrappers here.
 * tests/json/allocation_test.c does the same for Jansson's. */
#include "ast/module.h"
#include "tests/edit/meaning.h"
#include "tests/edit/random_edits.h"
#include "tests/exercise.h"
#include "tests/harness.h"
#include "tests/input/containers.h"

#include <errno.h>
#include <stdlib.h>

#pragma GCC visibility push(default) /* on musl, ld refuses hidden wrappers */
/* NOLINTBEGIN(bugprone-reserved-identifier): these names are the linker's. */
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

static long until_failure = -1;
static bool is_watching;
static struct {
    void *memory;
    size_t size;
} live[1 << 16];
static size_t live_count;

static void forget(const void *memory)
{
    for (size_t i = live_count; memory && i--;) {
        if (live[i].memory == memory) {
            live[i] = live[--live_count];
            return;
        }
    }
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (until_failure >= 0 && until_failure-- == 0) {
        errno = ENOMEM;
        return NULL;
    }
    forget(memory);
    memory = __real_realloc(memory, size);
    if (is_watching && live_count < COUNT_OF(live)) {
        live[live_count].memory = memory;
        live[live_count++].size = size;
    }
    return memory;
}

void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *memory = __wrap_realloc(NULL, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void __wrap_free(void *memory)
{
    forget(memory);
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */
#pragma GCC visibility pop

static const char *const texts[] = {
    ".version 8.0 .target sm_80 .file 1 \"k\" .global .u32 g[] = {1, 2}; // a\n"
    ".entry k(.param .u64 p) { .reg .b32 r<2>; .loc 1 2 3\n l: ld .global.u32 r0, [g]; mov.b32 r1, "
    "(1); bra l; }",
    ".version 8.0 .target sm_80 .entry k() { .reg .b32 r; add.sta.s32 r; mov.b32 r, q; ld.u32 r, "
    "[r-4];\n.globl"};

static void sweep(struct outcome (*exercise)(const char *, size_t), const char *bytes,
                  size_t length)
{
    struct outcome expected = exercise(bytes, length);
    long failing = 0;
    for (bool has_failed = true; has_failed; failing++) {
        is_watching = true;
        until_failure = failing;
        struct outcome outcome = exercise(bytes, length);
        has_failed = until_failure < 0;
        until_failure = -1;
        is_watching = false;
        ck_assert_msg(!live_count, "allocation %ld: %zu leaked", failing, live_count);
        ck_assert_msg(!outcome.broken_promise, "allocation %ld: %s", failing,
                      outcome.broken_promise);
        ck_assert_msg(outcome.ran_out_of_memory ||
                          (outcome.digest == expected.digest && outcome.check == expected.check),
                      "allocation %ld: a wrong result in place of an error", failing);
    }
    ck_assert_int_gt(failing, 20);
}

START_TEST(each_failed_allocation_is_reported_and_leaks_nothing)
{
    sweep(exercise_text, texts[_i], strlen(texts[_i]));
}
END_TEST

START_TEST(the_same_holds_for_each_warning_of_lint)
{
    size_t length = 0;
    char *text = source_file("tests/golden/lint/notes.ptx", &length);
    ck_assert_uint_gt(exercise_lint(text, length).digest, 30);
    sweep(exercise_lint, text, length);
    free(text);
}
END_TEST

START_TEST(the_same_holds_for_a_binary)
{
    const struct image images[] = {{ZSTD_PTX, "80", "ret;"}, {LZ4_PTX, "90", "ret"}};
    struct part section = {".nv_fatbin", {0}};
    struct part member = {"k.o", {0}};
    struct blob archive = {0};
    add_fatbin(&section.contents, images, COUNT_OF(images));
    add_elf(&member.contents, (struct elf_style){0}, &section, 1);
    add_archive(&archive, &member, 1);
    sweep(exercise_binary, section.contents.data, section.contents.size);
#ifndef WITHOUT_LIBELF
    sweep(exercise_binary, archive.data, archive.size);
#endif
    free(section.contents.data);
    free(member.contents.data);
    free(archive.data);
}
END_TEST

/* Makes the edits of a seed, with one allocation failing in the last. Returns whether one did. */
static bool fail_in_edit(uint64_t seed, int step, long failing)
{
    struct editor editor = editor_new(seed);
    const ptxfe_node *root = ptxfe_module_root(editor.module);
    for (int i = 0; i < step; i++)
        edit_at_random(&editor);
    char *before = ptxfe_to_string(root, 0);
    /* With no room left in its block, the arena has to ask for more. */
    editor.module->arena.next = editor.module->arena.limit;
    until_failure = failing;
    ptxfe_status status = edit_at_random(&editor);
    bool has_failed = until_failure < 0;
    until_failure = -1;

    char when[128];
    snprintf(when, sizeof when, "step %d, %s, allocation %ld", step, editor.latest->name, failing);
    char *after = ptxfe_to_string(root, 0);
    ck_assert_msg(status == PTXFE_OK || editor.latest->is_several || strcmp(before, after) == 0,
                  "%s: it failed, but changed the module", when);
    if (has_failed) {
        assert_agrees_with_fresh_parse(editor.module, true, when);
        edit_at_random(&editor);
        assert_agrees_with_fresh_parse(editor.module, true, when);
    }
    free(before);
    free(after);
    editor_free(&editor);
    return has_failed;
}

START_TEST(an_edit_that_runs_out_of_memory_changes_nothing)
{
    for (int step = 0; step < 10; step++)
        for (long failing = 0; fail_in_edit((uint64_t)_i, step, failing);)
            failing += 1 + failing / 16; /* binding a module takes hundreds, all alike */
}
END_TEST

/* The free part of the arena's block does not count. */
static size_t heap_of(const ptxfe_module *module)
{
    size_t size = 0;
    ck_assert_uint_lt(live_count, COUNT_OF(live));
    for (size_t i = 0; i < live_count; i++)
        size += live[i].size;
    return size - (size_t)(module->arena.limit - module->arena.next);
}

enum { ROUNDS = 1000, WARM_UP = 2 };

/* Edits that the binder follows, that make it bind the function again, and that bring an error. */
static const char *const round_edits[] = {"add.s32 r1, r2, 1;", "{ .reg .b32 x; l: bra l; }",
                                          ".reg .b32 more<2>;", "mov.b32 r1, nowhere;"};

static size_t growth_over_rounds(const char *text, bool checks)
{
    is_watching = true;
    ptxfe_module *module = parsed_file("tests/data/scopes.ptx");
    ptxfe_node *kernel = ptxfe_find_function(module, "k");
    size_t start = 0;
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
    ck_assert_int_eq(ptxfe_append(module, kernel, ptxfe_fragment(module, text)), PTXFE_OK);
    for (int round = -WARM_UP; round < ROUNDS; round++) {
        start = round ? start : heap_of(module);
        ck_assert_int_eq(ptxfe_replace(module, ptxfe_last(kernel), ptxfe_fragment(module, text)),
                         PTXFE_OK);
        if (checks || round == ROUNDS - 1 || round < 0)
            ck_assert_int_eq(ptxfe_check(module, NULL),
                             strstr(text, "nowhere") ? PTXFE_INVALID : PTXFE_OK);
    }
    size_t growth = heap_of(module) - start;
    ptxfe_module_free(module);
    is_watching = false;
    return growth;
}

START_TEST(checks_add_nothing_to_the_memory_of_edits)
{
    size_t growth = growth_over_rounds(round_edits[_i], true);
    ck_assert_uint_le(growth / ROUNDS, growth_over_rounds(round_edits[_i], false) / ROUNDS);
    ck_assert_uint_le(growth / ROUNDS, 1024);
}
END_TEST

START_TEST(replacing_a_use_adds_one_entry_to_the_index_of_uses)
{
    is_watching = true;
    ptxfe_module *module = parsed(".version 8.0 .target sm_80 .entry k { .reg .b32 r<4>; "
                                  ".reg .b64 p; ld.global.v4.b32 {r0, r1, r2, r3}, [p]; }");
    const ptxfe_node *vector = ptxfe_operand_at(ptxfe_last(ptxfe_find_function(module, "k")), 0);
    const ptxfe_symbol *symbol = ptxfe_symbol_of(ptxfe_child_at(vector, PTXFE_FIELD_NONE, 0));
    const ptxfe_node *name = ptxfe_new_name(module, symbol);
    size_t start = heap_of(module);
    for (int round = 0; round < ROUNDS; round++)
        ck_assert_int_eq(ptxfe_replace_uses(module, symbol, name), PTXFE_OK);
    ck_assert_uint_le((heap_of(module) - start) / ROUNDS, 4 * sizeof(void *));
    ptxfe_module_free(module);
    is_watching = false;
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("allocation", &tests);
    tcase_add_loop_test(tests, each_failed_allocation_is_reported_and_leaks_nothing, 0,
                        COUNT_OF(texts));
    tcase_add_test(tests, the_same_holds_for_each_warning_of_lint);
    tcase_add_test(tests, the_same_holds_for_a_binary);
    tcase_add_loop_test(tests, checks_add_nothing_to_the_memory_of_edits, 0, COUNT_OF(round_edits));
    tcase_add_test(tests, replacing_a_use_adds_one_entry_to_the_index_of_uses);
    add_seeded_test(tests, an_edit_that_runs_out_of_memory_changes_nothing, 6);
    return suite;
}
