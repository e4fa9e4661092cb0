/* Threads with a module each or with one between them, and the deepest nesting on a small stack. */
#include "ast/node.h"
#include "tests/edit/meaning.h"
#include "tests/exercise.h"
#include "tests/harness.h"

#include <pthread.h>
#include <stdlib.h>

/* A sanitizer's frames are several times as large as real ones. */
#ifndef TEST_STACK_KB
#define TEST_STACK_KB 256
#endif

struct task {
    pthread_t thread;
    struct text text;
    struct outcome outcome;
};

static void *run(void *context)
{
    struct task *task = context;
    task->outcome = exercise_text(task->text.bytes, task->text.length);
    return NULL;
}

static void start(struct task *task)
{
    pthread_attr_t attributes;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, (size_t)TEST_STACK_KB << 10), 0);
    ck_assert_int_eq(pthread_create(&task->thread, &attributes, run, task), 0);
    pthread_attr_destroy(&attributes);
}

static void finish(struct task *task, ptxfe_status parse)
{
    ck_assert_int_eq(pthread_join(task->thread, NULL), 0);
    ck_assert_pstr_eq(task->outcome.broken_promise, NULL);
    ck_assert_int_eq(task->outcome.parse, parse);
}

START_TEST(eight_threads_get_the_same_result)
{
    struct task tasks[8] = {0};
    struct text text = {0};
    text.bytes = source_file("tests/data/everything.ptx", &text.length);
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        tasks[i].text = text;
        start(&tasks[i]);
    }
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        finish(&tasks[i], PTXFE_OK);
        ck_assert_int_eq(tasks[i].outcome.check, PTXFE_OK);
        ck_assert_uint_eq(tasks[i].outcome.digest, tasks[0].outcome.digest);
    }
    free(text.bytes);
}
END_TEST

/* What comes before, opens a level, stands innermost, closes a level, and comes after. */
static const char *const nestings[][5] = {{"mov.u32 r, ", "(", "1", ")", ";"},
                                          {"mov.u32 r, ", "-", "1", "", ";"},
                                          {"mov.u32 r, 1", "", "", "+1", ";"},
                                          {"mov.u32 r, ", "1?2:", "3", "", ";"},
                                          {"mov.u32 r, ", "(.u64)", "1", "", ";"},
                                          {".global .u32 a[1] = ", "{", "1", "}", ";"},
                                          {"", "{", "", "}", ""}};

static void repeat(struct text *text, const char *piece, size_t count)
{
    while (count--)
        ck_assert(text_writer(text, piece, strlen(piece)));
}

enum { SHARED_LINES = 3000 };

/* Dumps each statement alone. Returns NULL unless every one is on its own line. */
static void *dump_each_statement(void *module)
{
    unsigned line = 0;
    for (ptxfe_node *node = ptxfe_first(ptxfe_module_root(module)); node; node = ptxfe_next(node)) {
        struct text dump = {0};
        char place[32];
        snprintf(place, sizeof place, "<%u:1>", ++line);
        bool is_right =
            ptxfe_dump(module, node, PTXFE_DUMP_COMPACT, 0, text_writer, &dump) == PTXFE_OK &&
            strstr(dump.bytes, place);
        free(dump.bytes);
        if (!is_right)
            return NULL;
    }
    return line == SHARED_LINES ? module : NULL;
}

/* `read` returns NULL if it finds anything wrong. */
static void share_among_threads(struct text text, void *(*read)(void *module))
{
    ptxfe_module *module = parsed(text.bytes);
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, read, module), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;
        ck_assert_int_eq(pthread_join(threads[i], &result), 0);
        ck_assert_ptr_nonnull(result);
    }
    ptxfe_module_free(module);
    free(text.bytes);
}

START_TEST(threads_find_lines_in_one_module)
{
    struct text text = {0};
    repeat(&text, "add.s32 a, b, c;\n", SHARED_LINES);
    share_among_threads(text, dump_each_statement);
}
END_TEST

static void *count_data_lines(void *module)
{
    size_t count = 0;
    ptxfe_node *section = ptxfe_first(ptxfe_module_root(module));
    for (ptxfe_node *line = ptxfe_first(section); line; line = ptxfe_next(line))
        count += ptxfe_child_count(line, PTXFE_FIELD_VALUES) == 2;
    return count == SHARED_LINES ? module : NULL;
}

/* The first to read it gives the lines their nodes. */
START_TEST(threads_read_one_section)
{
    struct text text = {0};
    repeat(&text, ".section .debug_info {\n", 1);
    repeat(&text, ".b8 1,2\n", SHARED_LINES);
    repeat(&text, "}\n", 1);
    share_among_threads(text, count_data_lines);
}
END_TEST

static struct text nested(const char *const *pieces, size_t depth)
{
    size_t blocks = pieces[0][0] ? AST_MAX_DEPTH - 1 : 0;
    struct text text = {0};
    repeat(&text, ".version 8.0 .target sm_80 .entry k() { .reg .b32 r;", 1);
    repeat(&text, "{", blocks);
    for (size_t i = 0; i < 5; i++)
        repeat(&text, pieces[i], i % 2 ? depth : 1);
    repeat(&text, "}", blocks + 1);
    return text;
}

START_TEST(all_that_parses_runs_on_a_small_stack)
{
    struct task task = {.text = nested(nestings[_i], AST_MAX_DEPTH - 1)};
    start(&task);
    finish(&task, PTXFE_OK);
    free(task.text.bytes);
}
END_TEST

START_TEST(deeper_nesting_is_one_error_that_names_the_limit)
{
    for (size_t depth = AST_MAX_DEPTH + 1; depth < 30000; depth *= 10) {
        struct task task = {.text = nested(nestings[_i], depth)};
        start(&task);
        finish(&task, PTXFE_INVALID);
        ptxfe_module *module = NULL;
        ck_assert_int_eq(ptxfe_parse(task.text.bytes, task.text.length, NULL, &module),
                         PTXFE_INVALID);
        ck_assert_uint_eq(ptxfe_error_count(module), 1);
        ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "the limit is 200"));
        ptxfe_module_free(module);
        free(task.text.bytes);
    }
}
END_TEST

struct reader {
    pthread_t thread;
    const ptxfe_module *module;
    struct text seen;
};

static ptxfe_step read_name(ptxfe_node *name, void *context)
{
    struct reader *reader = context;
    ptxfe_symbol *symbol = NULL;
    ptxfe_node *function = NULL;
    size_t number = 0;
    char line[128];
    if (ptxfe_resolve(reader->module, name, &symbol) != PTXFE_OK ||
        ptxfe_symbol_place(symbol, &function, &number) != PTXFE_OK)
        return PTXFE_STOP;
    int length = snprintf(line, sizeof line, "%.50s %zu %d\n", ptxfe_symbol_info_of(symbol).name,
                          number, ptxfe_symbol_range(symbol) != NULL);
    return text_writer(&reader->seen, line, (size_t)length) ? PTXFE_CONTINUE : PTXFE_STOP;
}

static ptxfe_step read_function(ptxfe_node *function, void *context)
{
    struct reader *reader = context;
    ptxfe_flow *flow = NULL;
    size_t count = 0;
    if (!ptxfe_first(function))
        return PTXFE_CONTINUE;
    if (ptxfe_parameter_layouts(reader->module, function, NULL, 0, &count) != PTXFE_OK ||
        ptxfe_symbols_of(reader->module, function, NULL, 0, &count) != PTXFE_OK ||
        ptxfe_flow_new(reader->module, function, &flow) != PTXFE_OK)
        return PTXFE_STOP;
    char *analyses = describe_flow(flow);
    bool is_kept = text_writer(&reader->seen, analyses, strlen(analyses));
    free(analyses);
    ptxfe_flow_free(flow);
    return is_kept ? PTXFE_CONTINUE : PTXFE_STOP;
}

/* Returns NULL if a call fails. */
static void *read_all(void *context)
{
    static const ptxfe_visitor visitor = {.name = read_name, .function = read_function};
    struct reader *reader = context;
    const ptxfe_module *module = reader->module;
    const ptxfe_node *root = ptxfe_module_root(module);
    struct text *seen = &reader->seen;
    ptxfe_call_graph *graph = NULL;
    bool is_read =
        ptxfe_walk(root, &visitor, reader) && ptxfe_call_graph_new(module, &graph) == PTXFE_OK &&
        ptxfe_print(root, 0, text_writer, seen) == PTXFE_OK &&
        ptxfe_write_json(root, 0, text_writer, seen) == PTXFE_OK &&
        ptxfe_report(module, NULL, text_writer, seen) == PTXFE_OK &&
        ptxfe_write_cfg(module, text_writer, seen) == PTXFE_OK &&
        ptxfe_write_summary(module, &(ptxfe_requirements){0}, true, text_writer, seen) == PTXFE_OK;
    ptxfe_call_graph_free(graph);
    return is_read ? reader : NULL;
}

/* After a check or a binding, of a module that has or has not been edited. */
START_TEST(threads_read_and_analyse_one_module)
{
    ptxfe_module *module = everything();
    struct reader readers[4] = {0};
    if (_i & 2) {
        ptxfe_node *kernel = ptxfe_find_function(module, "kernel");
        ck_assert_ptr_nonnull(ptxfe_fresh_register(module, kernel, "b32"));
        ck_assert_int_eq(ptxfe_add_global(module, ptxfe_fragment(module, ".global .b8 g;")),
                         PTXFE_OK);
    }
    ck_assert_int_eq(_i & 1 ? ptxfe_bind(module) : ptxfe_check(module, NULL), PTXFE_OK);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        readers[i].module = module;
        ck_assert_int_eq(pthread_create(&readers[i].thread, NULL, read_all, &readers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        void *result = NULL;
        ck_assert_int_eq(pthread_join(readers[i].thread, &result), 0);
        ck_assert_ptr_nonnull(result);
        ck_assert(strcmp(readers[i].seen.bytes, readers[0].seen.bytes) == 0);
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        free(readers[i].seen.bytes);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("threads", &tests);
    tcase_add_test(tests, eight_threads_get_the_same_result);
    tcase_add_test(tests, threads_find_lines_in_one_module);
    tcase_add_test(tests, threads_read_one_section);
    tcase_add_loop_test(tests, threads_read_and_analyse_one_module, 0, 4);
    tcase_add_loop_test(tests, all_that_parses_runs_on_a_small_stack, 0, COUNT_OF(nestings));
    tcase_add_loop_test(tests, deeper_nesting_is_one_error_that_names_the_limit, 0,
                        COUNT_OF(nestings));
    return suite;
}
