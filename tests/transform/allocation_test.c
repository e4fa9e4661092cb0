/* Fails each allocation of each transform in turn. */
#include "support/arena.h"
#include "tests/analysis/kit.h"

static long until_failure = -1;

static bool fails(void)
{
    return until_failure >= 0 && until_failure-- == 0;
}

#pragma GCC visibility push(default) /* on musl, ld refuses hidden wrappers */
/* NOLINTBEGIN(bugprone-reserved-identifier): these names are the linker's. */
void *__real_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);

void *__wrap_realloc(void *memory, size_t size)
{
    return fails() ? NULL : __real_realloc(memory, size);
}

void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
#pragma GCC visibility pop

static ptxfe_status link_another(ptxfe_module *module)
{
    long saved = until_failure;
    until_failure = -1;
    ptxfe_module *other = parsed(HEADER ".file 1 \"o\" .visible .global .u32 total; .func odd() {"
                                        ".loc 1 1 1\n ret; } .section .debug_abbrev { .b8 0 }");
    until_failure = saved;
    ptxfe_status status = ptxfe_link(module, (const ptxfe_module *const *)&other, 1);
    ptxfe_module_free(other);
    return status;
}

static ptxfe_status inline_all(ptxfe_module *module)
{
    return ptxfe_inline(module, NULL);
}

static ptxfe_step stop_at_call(ptxfe_node *instruction, void *call)
{
    *(ptxfe_node **)call = instruction;
    return ptxfe_opcode_of(instruction) == PTXFE_OP_CALL ? PTXFE_STOP : PTXFE_SKIP;
}

static ptxfe_status inline_first(ptxfe_module *module)
{
    ptxfe_node *call = NULL;
    ptxfe_walk(ptxfe_find_function(module, "k"), &(ptxfe_visitor){.instruction = stop_at_call},
               (void *)&call);
    return ptxfe_inline_call(module, call);
}

static ptxfe_status list_calls(ptxfe_module *module)
{
    ptxfe_call_sites *sites = NULL;
    ptxfe_status status = ptxfe_call_sites_new(module, ptxfe_find_function(module, "k"), &sites);
    ptxfe_call_sites_free(sites);
    return status;
}

static ptxfe_status split_last(ptxfe_module *module)
{
    ptxfe_node *label = NULL;
    return ptxfe_split_block(module, ptxfe_last(ptxfe_find_function(module, "k")), &label);
}

static const struct {
    ptxfe_status (*run)(ptxfe_module *module);
    const char *path;
} cases[] = {{link_another, "tests/golden/transform/scopes.ptx"},
             {inline_all, "tests/golden/transform/scopes.ptx"},
             {inline_all, "tests/golden/transform/values.ptx"},
             {inline_first, "tests/golden/transform/values.ptx"},
             {list_calls, "tests/golden/transform/values.ptx"},
             {split_last, "tests/golden/transform/scopes.ptx"},
             {ptxfe_renumber, "tests/golden/transform/renumber.ptx"}};

START_TEST(a_transform_without_memory_changes_nothing_and_can_be_tried_again)
{
    size_t length = 0;
    char *source = source_file(cases[_i].path, &length);
    long failing = 0;
    for (bool has_failed = true; has_failed; failing++) {
        ptxfe_module *module = parsed(source);
        char *before = ptxfe_to_string(ptxfe_module_root(module), 0);
        until_failure = failing;
        ptxfe_status status = cases[_i].run(module);
        has_failed = until_failure < 0;
        until_failure = -1;
        if (status == PTXFE_OUT_OF_MEMORY) {
            ck_assert_uint_eq(ptxfe_diagnostic_count(module), 0);
            assert_same_texts(before, ptxfe_to_string(ptxfe_module_root(module), 0));
            status = cases[_i].run(module);
        } else {
            free(before);
        }
        ASSERT_OK(status);
        ASSERT_OK(ptxfe_check(module, NULL));
        ptxfe_module_free(module);
    }
    ck_assert_int_gt(failing, 1);
    free(source);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("transforms without memory", &tests);
    tcase_add_loop_test(tests, a_transform_without_memory_changes_nothing_and_can_be_tried_again, 0,
                        COUNT_OF(cases));
    return suite;
}
