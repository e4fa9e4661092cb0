/* JSON when an allocation or a write fails. */
#include "support/arena.h"
#include "tests/harness.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

/* The linker sends the library's allocations here, and json_set_alloc_funcs sends
 * Jansson's. */
static long allocations_left = -1;
static long jansson_blocks;

static bool is_refused(void)
{
    if (allocations_left < 0 || allocations_left-- > 0)
        return false;
    errno = ENOMEM;
    return true;
}

#pragma GCC visibility push(default) /* on musl, ld refuses hidden wrappers */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker names these */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    return is_refused() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    return is_refused() ? NULL : __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#pragma GCC visibility pop

/* Jansson's parser does not survive a failed allocation, so its own fail only in writing. */
static bool spares_jansson;

static void *counted_malloc(size_t size)
{
    void *memory = spares_jansson ? __real_malloc(size) : __wrap_malloc(size);
    jansson_blocks += memory != NULL;
    return memory;
}

static void counted_free(void *memory)
{
    jansson_blocks -= memory != NULL;
    free(memory);
}

static bool write_some(void *writes_left, const char *bytes, size_t length)
{
    (void)bytes;
    (void)length;
    return (*(int *)writes_left)-- > 0;
}

/* A module's document, with the first `old` overwritten by text of the same length. */
static char *json_with(const ptxfe_module *module, const char *old, const char *new)
{
    struct text text = {0};
    ck_assert_int_eq(ptxfe_write_json(ptxfe_module_root(module), 0, text_writer, &text), PTXFE_OK);
    char *at = strstr(text.bytes, old);
    ck_assert_ptr_nonnull(at);
    while (*new)
        *at++ = *new ++;
    return text.bytes;
}

START_TEST(each_allocation_may_fail)
{
    ptxfe_module *original = parsed(".entry k() { // caf\xe9\n"
                                    "@p ld.global.u32 r, /* c */ [a+4] /* d */; }");
    char *documents[] = {json_with(original, "u32", "u32"), json_with(original, "u32", "u33"),
                         json_with(original, "]}\n", "?  "), NULL};
    spares_jansson = documents[_i];
    json_set_alloc_funcs(counted_malloc, counted_free);
    ptxfe_status status = PTXFE_OUT_OF_MEMORY;
    long failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
        ptxfe_module *module = NULL;
        const char *json = documents[_i];
        allocations_left = failures;
        status = json ? ptxfe_read_json(json, strlen(json), NULL, &module)
                      : ptxfe_write_json(ptxfe_module_root(original), 0, write_some, &(int){9});
        has_failed = allocations_left < 0;
        allocations_left = -1;
        ck_assert_msg(has_failed == (status == PTXFE_OUT_OF_MEMORY), "allocation %ld", failures);
        ck_assert_int_eq(jansson_blocks, 0);
        ck_assert(!has_failed || !module);
        ptxfe_module_free(module);
    }
    ck_assert_int_gt(failures, 5);
    ck_assert_int_eq(status, _i == 1 || _i == 2 ? PTXFE_INVALID : PTXFE_OK);
    json_set_alloc_funcs(malloc, free);
    for (size_t i = 0; i < COUNT_OF(documents); i++)
        free(documents[i]);
    ptxfe_module_free(original);
}
END_TEST

START_TEST(a_refused_write_stops_the_output)
{
    struct text text = {0};
    for (int i = 0; i < 20000; i++)
        text_writer(&text, "ret;", 4);
    ptxfe_module *module = parsed(text.bytes);
    json_set_alloc_funcs(counted_malloc, counted_free);
    for (int writes = 0; writes < 20; writes++) {
        int left = writes;
        ck_assert_int_eq(ptxfe_write_json(ptxfe_module_root(module), 0, write_some, &left),
                         PTXFE_IO_ERROR);
        ck_assert_int_eq(left, -1);
        ck_assert_int_eq(jansson_blocks, 0);
    }
    json_set_alloc_funcs(malloc, free);
    ck_assert_int_eq(ptxfe_write_json(NULL, 0, text_writer, &text), PTXFE_BAD_ARGUMENT);
    ptxfe_module_free(module);
    free(text.bytes);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("json_allocation", &tests);
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, 4);
    tcase_add_test(tests, a_refused_write_stops_the_output);
    return suite;
}
