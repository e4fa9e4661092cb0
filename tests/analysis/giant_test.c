/* One function so large that recursion would overflow a small stack, and a matrix of blocks by
 * registers would take gigabytes. */
#include "tests/analysis/kit.h"

#include <pthread.h>

enum { BLOCKS = 150000, STACK_SIZE = 256 << 10 };

/* Each block of a loop sets a register that is read only after the loop, and one that never is. */
static char *giant_function(void)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    fprintf(stream, HEADER ".entry f() {\n.reg .pred p; .reg .b64 w; .reg .b32 r<%d>, d<%d>;\n",
            BLOCKS, BLOCKS + 1);
    for (int i = 0; i < BLOCKS; i++)
        fprintf(stream, "L%d: mov.b32 r%d, 1; mov.b32 d%d, d%d; @p bra L%d;\n", i, i, i + 1, i,
                i ? i - 1 : 0);
    for (int i = 0; i < BLOCKS; i++)
        fprintf(stream, "st.b32 [w], r%d;\n", i);
    fputs("}\n", stream);
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

static void *analyse_giant(void *text)
{
    struct subject subject = analyse(text, true);
    ck_assert_uint_eq(subject.block_count, BLOCKS + 2);
    size_t number;
    ASSERT_OK(ptxfe_flow_dominator(subject.flow, PTXFE_DOMINATORS, BLOCKS, &number));
    ck_assert_uint_eq(number, BLOCKS - 1);
    ASSERT_OK(ptxfe_flow_dominator(subject.flow, PTXFE_POST_DOMINATORS, 0, &number));
    ck_assert_uint_eq(number, 1);

    const ptxfe_symbol *const *live;
    ASSERT_OK(ptxfe_flow_live_registers(subject.flow, BLOCKS, PTXFE_BLOCK_START, &live, &number));
    ck_assert_uint_eq(number, BLOCKS + 1); /* each r, and w */
    ptxfe_node *const *dead;
    ASSERT_OK(ptxfe_flow_dead_instructions(subject.flow, &dead, &number));
    ck_assert_uint_eq(number, BLOCKS);

    ptxfe_uniformity level;
    ptxfe_origin origin;
    ASSERT_OK(ptxfe_flow_loop_count(subject.flow, &number));
    ck_assert_uint_eq(number, BLOCKS - 1);
    ASSERT_OK(ptxfe_flow_block_uniformity(subject.flow, BLOCKS - 1, &level));
    ck_assert_int_eq(level, PTXFE_VARYING);
    ASSERT_OK(ptxfe_flow_value_origin(subject.flow, 0, &origin));
    ck_assert(origin.is_constant);
    subject_free(&subject);
    return NULL;
}

START_TEST(on_a_small_stack)
{
    char *text = giant_function();
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, analyse_giant, text), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    free(text);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("a giant function", &tests);
    tcase_add_test(tests, on_a_small_stack);
    return suite;
}
