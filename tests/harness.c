#include "tests/harness.h"

#include <stdlib.h>
#include <string.h>

Suite *suite_with_case(const char *name, TCase **tests)
{
    Suite *suite = suite_create(name);
    *tests = tcase_create(name);
    tcase_set_timeout(*tests, 300); /* only against a hang; sanitizers and emulators are slow */
    suite_add_tcase(suite, *tests);
    return suite;
}

ptxfe_module *parsed(const char *text)
{
    ptxfe_module *module = NULL;
    ptxfe_status status = ptxfe_parse(text, strlen(text), NULL, &module);
    ck_assert_ptr_nonnull(module);
    ck_assert_msg(status == PTXFE_OK, "%.300s: %s", text, ptxfe_diagnostic_at(module, 0).message);
    return module;
}

bool text_writer(void *text, const char *bytes, size_t length)
{
    struct text *all = text;
    char *longer = realloc(all->bytes, all->length + length + 1);
    if (!longer)
        return false;
    memcpy(longer + all->length, bytes, length);
    all->bytes = longer;
    all->length += length;
    all->bytes[all->length] = '\0';
    return true;
}

char *source_file(const char *path, size_t *length)
{
    const char *root = getenv("srcdir");
    char buffer[4096];
    snprintf(buffer, sizeof buffer, "%s/%s", root ? root : ".", path);
    FILE *file = fopen(buffer, "rb");
    ck_assert_msg(file, "cannot open %s", buffer);
    struct text text = {0};
    do
        ck_assert(text_writer(&text, buffer, fread(buffer, 1, sizeof buffer, file)));
    while (!feof(file) && !ferror(file));
    fclose(file);
    *length = text.length;
    return text.bytes;
}

void assert_prints(const ptxfe_node *node, const char *expected)
{
    char *text = ptxfe_to_string(node, 0);
    ck_assert_pstr_eq(text, expected);
    free(text);
}

ptxfe_module *parsed_file(const char *path)
{
    size_t length = 0;
    char *text = source_file(path, &length);
    ptxfe_module *module = parsed(text);
    free(text);
    return module;
}

ptxfe_module *everything(void)
{
    return parsed_file("tests/data/everything.ptx");
}

static ptxfe_step describe(ptxfe_node *node, void *stream)
{
    const char *text = ptxfe_text(node) ? ptxfe_text(node) : ptxfe_word(node);
    if (ptxfe_kind_of(node) == PTXFE_NODE_COMMENT || ptxfe_kind_of(node) == PTXFE_NODE_LINE_MARKER)
        return PTXFE_SKIP;
    fprintf(stream, "(%d %d %p %s", ptxfe_kind_of(node), ptxfe_field_of(node),
            (const void *)ptxfe_form_of(node), text ? text : "");
    return PTXFE_CONTINUE;
}

static ptxfe_step close_description(ptxfe_node *node, void *stream)
{
    (void)node;
    fputc(')', stream);
    return PTXFE_CONTINUE;
}

static char *description_of(const ptxfe_node *node)
{
    struct text text = {0};
    FILE *stream = open_memstream(&text.bytes, &text.length);
    ptxfe_walk(node, &(ptxfe_visitor){.enter = describe, .leave = close_description}, stream);
    fclose(stream);
    return text.bytes;
}

void assert_same_texts(char *first, char *second)
{
    size_t same = 0;
    while (first[same] && first[same] == second[same])
        same++;
    ck_assert_msg(first[same] == second[same], "%.100s\nis not\n%.100s", first + same,
                  second + same);
    free(first);
    free(second);
}

void assert_equal_trees(const ptxfe_node *left, const ptxfe_node *right)
{
    assert_same_texts(description_of(left), description_of(right));
}

unsigned random_below(uint64_t *state, unsigned bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*state >> 33) % bound;
}

int main(void)
{
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    bool has_passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
