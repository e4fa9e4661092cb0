/* PTXFE_KEEP_LAYOUT. */
#include "support/arena.h"
#include "tests/harness.h"

#include <stdio.h>
#include <stdlib.h>

struct nodes {
    ptxfe_node *items[4000];
    size_t count;
};

static void list_statements(const ptxfe_node *container, struct nodes *all)
{
    for (ptxfe_node *each = ptxfe_first(container); each; each = ptxfe_next(each)) {
        ck_assert_uint_lt(all->count, COUNT_OF(all->items));
        all->items[all->count++] = each;
        list_statements(each, all);
    }
}

/* The first statement that prints with this start. */
static ptxfe_node *find(const ptxfe_module *module, const char *start)
{
    struct nodes all = {0};
    list_statements(ptxfe_module_root(module), &all);
    for (size_t i = 0; i < all.count; i++) {
        char *text = ptxfe_to_string(all.items[i], 0);
        bool is_found = strncmp(text, start, strlen(start)) == 0;
        free(text);
        if (is_found)
            return all.items[i];
    }
    ck_abort_msg("no statement starts with %s", start);
    return NULL;
}

enum edit {
    BEFORE,
    AFTER,
    APPEND,
    REPLACE,
    REMOVE,
    MOVE_BEFORE,
    CLONE_AFTER,
    OPERAND,
    GUARD,
    MNEMONIC,
    PARAMETER,
    RENAME,
    STRIP
};

static ptxfe_status apply(ptxfe_module *module, enum edit edit, ptxfe_node *node, const char *text)
{
    ptxfe_symbol *symbol = NULL;
    switch (edit) {
    case BEFORE:
        return ptxfe_insert_before(module, node, ptxfe_fragment(module, text));
    case AFTER:
        return ptxfe_insert_after(module, node, ptxfe_fragment(module, text));
    case APPEND:
        return ptxfe_append(module, node, ptxfe_fragment(module, text));
    case REPLACE:
        return ptxfe_replace(module, node, ptxfe_fragment(module, text));
    case REMOVE:
        return ptxfe_remove(module, node);
    case MOVE_BEFORE:
        return ptxfe_move_before(module, find(module, text), node);
    case CLONE_AFTER:
        return ptxfe_insert_after(module, node, ptxfe_clone(module, node));
    case OPERAND:
        return ptxfe_set_operand(module, node, 1, ptxfe_new_operand(module, text));
    case GUARD:
        return ptxfe_set_guard(module, node, text ? ptxfe_new_operand(module, text) : NULL);
    case MNEMONIC:
        return ptxfe_set_mnemonic(module, node, text);
    case PARAMETER:
        return ptxfe_add_parameter(module, node, text);
    case RENAME:
        ptxfe_check(module, NULL);
        return ptxfe_resolve(module, node, &symbol) == PTXFE_OK ? ptxfe_rename(module, symbol, text)
                                                                : PTXFE_INVALID;
    default:
        return PTXFE_OK;
    }
}

static const struct {
    const char *source;
    enum edit edit;
    const char *target, *text, *expected;
} cases[] = {
    {"{\r\n\tret;  \r\n\r\n\texit;\r\n}", AFTER, "ret", "trap; l: brkpt;",
     "{\r\n\tret;  \r\n\ttrap;\r\nl:\r\n\tbrkpt;\r\n\r\n\texit;\r\n}"},
    {"\xEF\xBB\xBF  ret;", BEFORE, "ret", "trap;", "\xEF\xBB\xBF  trap;\n  ret;"},
    {"ret; // why", AFTER, "ret", "trap;", "ret; // why\ntrap;"},
    {"ret;\rexit;\r", AFTER, "ret", "/* a\nb */ trap;", "ret;\r/* a\rb */\rtrap;\rexit;\r"},
    {"{\nl:\n   ret;\n}\n", AFTER, "l:", "trap;", "{\nl:\n   trap;\n   ret;\n}\n"},
    {"{ ret; exit; }\n", AFTER, "ret", "trap; // t", "{ ret;\n    trap; // t\n    exit; }\n"},
    {"{ ret; trap;  exit; }", REPLACE, "trap", "brkpt;", "{ ret; brkpt;  exit; }"},
    {"\n  ret;\t// why\n", REPLACE, "ret", "exit;", "\n  exit;\t// why\n"},
    {"ret; exit;", REPLACE, "ret", "trap; // t", "trap; // t\nexit;"},
    {".entry k(){}\n", APPEND, ".entry", "ret;", ".entry k(){\n    ret;\n}\n"},
    {"{\r\n\tret;\r\n}\r\n", AFTER, "{", ".func f(.reg .b32 a){{ret;}}",
     "{\r\n\tret;\r\n}\r\n.func f(\r\n\t.reg .b32 a\r\n)\r\n{\r\n\t{\r\n\t\tret;\r\n\t}\r\n}\r\n"},
    {".func f()\nret;", AFTER, ".func", "{}", ".func f();\n{}\nret;"},

    {"ret;\n  trap;  \nexit;\n", REMOVE, "trap", NULL, "ret;\nexit;\n"},
    {"ret; trap;\nexit;\n", REMOVE, "trap", NULL, "ret;\nexit;\n"},
    {"ret;\n  trap; exit;\n", REMOVE, "trap", NULL, "ret;\n  exit;\n"},
    {"ret; // r\n\ttrap; // t\n", REMOVE, "trap", NULL, "ret; // r\n\t// t\n"},
    {"trap;\nret;", REMOVE, "trap", NULL, "ret;"},
    {"ret;\n  trap;", REMOVE, "trap", NULL, "ret;\n"},
    {" ret;\n trap  ; // t\n exit;\n", MOVE_BEFORE, "trap", "ret",
     " trap  ; // t\n ret;\n exit;\n"},
    {"ret;\nexit; // e\n", MOVE_BEFORE, "// e", "exit", "ret;\n// e\nexit;\n"},
    {"{ ret ;\n}\n", CLONE_AFTER, "{", NULL, "{ ret ;\n}\n{ ret ;\n}\n"},

    {"add.s32\ta ,b/*1*/,  c ;", OPERAND, "add", "%r9", "add.s32\ta ,%r9/*1*/,  c ;"},
    {"ld.u32 a,\t[ b + 4 ];", OPERAND, "ld", "[c+8]", "ld.u32 a,\t[ c + 8 ];"},
    {"mov.b64 a,  {b, // low\n c};", OPERAND, "mov", "d", "mov.b64 a,  d // low\n ;"},
    {"mov.b32\ta,b;", GUARD, "mov", "!p", "@!p mov.b32\ta,b;"},
    {"\t@!p  mov.b32\ta,b;", GUARD, "@", NULL, "\tmov.b32\ta,b;"},
    {"mov.b32%x,1;", MNEMONIC, "mov", "mov.u32", "mov.u32 %x,1;"},
    {".entry k(\r\n\t.param .u8  a // one\r\n)\r\n{ ret ; }", PARAMETER, ".entry", ".param .u8 b",
     ".entry k(\r\n\t.param .u8  a, // one\r\n\t.param .u8 b\r\n)\r\n{ ret ; }"},
    {".entry k(.param .u8 a) {}", PARAMETER, ".entry", ".param .u8 b",
     ".entry k(.param .u8 a, .param .u8 b) {}"},
    {".global .u32  g ;\n.entry k(){ ld.u32 a,[ g ]; }", RENAME, ".global", "longer",
     ".global .u32  longer ;\n.entry k(){ ld.u32 a,[ longer ]; }"},

    {"#line 9 \"f\"\n ret;\n exit;\n", AFTER, "ret", "trap;",
     "#line 9 \"f\"\n ret;\n trap;\n#line 10 \"f\"\n exit;\n"},
    {"#line 9 \"f\"\n ret;\n exit;\n", REPLACE, "ret", "trap;", "#line 9 \"f\"\n trap;\n exit;\n"},

    {"// a\r\nret; // b\r\n\r\n// c\r\nmov.b32/*d*/a, // e\r\n // f\r\n\tb;", STRIP, "ret", NULL,
     "ret;\r\n\r\nmov.b32 a,\r\n\tb;"},
    {".target sm_80/*a*/ret;", STRIP, "ret", NULL, ".target sm_80 ret;"},
};

START_TEST(an_edit_changes_only_this)
{
    ptxfe_module *module = parsed(cases[_i].source);
    ptxfe_node *root = ptxfe_module_root(module);
    char *text = ptxfe_to_string(root, PTXFE_KEEP_LAYOUT);
    ck_assert_str_eq(text, cases[_i].source);
    free(text);
    ck_assert_int_eq(apply(module, cases[_i].edit, find(module, cases[_i].target), cases[_i].text),
                     PTXFE_OK);
    text = ptxfe_to_string(root, PTXFE_KEEP_LAYOUT |
                                     (cases[_i].edit == STRIP ? PTXFE_STRIP_COMMENTS : 0));
    ck_assert_str_eq(text, cases[_i].expected);
    free(text);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_block_that_is_never_closed_keeps_its_bytes)
{
    const char *source = ".entry k { { ret; /* why */ }";
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_parse(source, strlen(source), NULL, &module), PTXFE_INVALID);
    char *text =
        ptxfe_to_string(ptxfe_module_root(module), PTXFE_KEEP_LAYOUT | PTXFE_STRIP_COMMENTS);
    ck_assert_str_eq(text, ".entry k { { ret; }");
    free(text);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_string_with_a_cr_ends_in_lf_only_where_the_cr_ends_no_line)
{
    static const char *const cases[][2] = {{"// a\rb\n", "// a\rb\n"},
                                           {"/* a\rb */\r", "/* a\rb */"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ptxfe_module *module = parsed(cases[i][0]);
        ptxfe_node *comment = ptxfe_first(ptxfe_module_root(module));
        assert_same_texts(ptxfe_to_string(comment, PTXFE_KEEP_LAYOUT), strdup(cases[i][1]));
        ptxfe_module_free(module);
    }
}
END_TEST

START_TEST(code_from_another_module_takes_the_line_endings_of_this_one)
{
    ptxfe_module *module = parsed("exit;\r\n");
    ptxfe_module *other = parsed("{\n  mov.b32  a ,b;\n}");
    ptxfe_node *root = ptxfe_module_root(module);
    ck_assert_int_eq(ptxfe_append(module, root, ptxfe_clone(module, find(other, "{"))), PTXFE_OK);
    ptxfe_module_free(other);
    assert_same_texts(ptxfe_to_string(root, PTXFE_KEEP_LAYOUT),
                      strdup("exit;\r\n{\r\n    mov.b32  a ,b;\r\n}\r\n"));
    ptxfe_module_free(module);
}
END_TEST

/* ---- Random edits ---- */

/* The sample, with other line endings, and with lines joined, split and commented on. */
static char *disordered(uint64_t *random)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    static const char *const spaces[] = {"\t", "  ", " /* c */ ", " // c\n  ", "\n\t"};
    const char *line_end = line_ends[random_below(random, COUNT_OF(line_ends))];
    size_t length = 0;
    char *sample = source_file("tests/data/everything.ptx", &length);
    struct text text = {0};
    bool is_plain = true; /* the line has had no comment, string or marker so far */
    for (const char *at = sample; *at; at++) {
        char same[] = {*at, '\0'};
        const char *piece = same;
        is_plain &= !strchr("/\"#", *at);
        if (is_plain && *at == ' ' && at[-1] == ',' && !random_below(random, 8))
            piece = spaces[random_below(random, COUNT_OF(spaces))];
        if (is_plain && *at == '\n' && at[-1] == ';' && at[1] != '#' && !random_below(random, 8))
            piece = " ";
        is_plain |= *at == '\n';
        for (; *piece; piece++)
            text_writer(&text, *piece == '\n' ? line_end : piece,
                        *piece == '\n' ? strlen(line_end) : 1);
    }
    free(sample);
    return text.bytes;
}

/* Marks the bytes of a statement, and those around it that a change may touch. */
static void touch(char *touched, const ptxfe_node *node)
{
    ptxfe_span span = ptxfe_span_of(node);
    if (span.start != PTXFE_NO_OFFSET)
        memset(touched + span.start, true, span.end - span.start);
}

static void touch_neighbours(char *touched, const char *source, const ptxfe_node *node)
{
    const ptxfe_node *sides[] = {ptxfe_previous(node), ptxfe_next(node)};
    touch(touched, node);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        ptxfe_span span = ptxfe_span_of(sides[i]);
        if (span.start != PTXFE_NO_OFFSET && source[span.start] == '/')
            touch(touched, sides[i]);
    }
}

static void touch_names(char *touched, const char *source, const char *name)
{
    for (const char *at = source; name && *name && (at = strstr(at, name)); at++)
        touched[at - source] = true;
}

static void edit_at_random(ptxfe_module *module, uint64_t *random, const char *source,
                           char *touched)
{
    static const char *const texts[][3] = {
        [BEFORE] = {"trap;", "// note", "{ l: ret; } /* a\nb */"},
        [AFTER] = {"trap; // note", ".loc 1 2 3", "mov.b32 a, // b\n b;"},
        [APPEND] = {"trap;", "// note", "exit;\n\nret;"},
        [REPLACE] = {"trap;", "exit; // note", ".reg .b32 x; .reg .b32 y;"},
        [OPERAND] = {"%x", "-1", "[a+4]"},
        [GUARD] = {"p", "!p", NULL},
        [MNEMONIC] = {"add.u32", "mov.b32", "ld.u64"},
        [PARAMETER] = {".param .u8 n1", ".param .u8 n2[4]", ".param .u64 n3"},
        [RENAME] = {"renamed", "%renamed", "$r"}};
    struct nodes all = {0};
    list_statements(ptxfe_module_root(module), &all);
    ptxfe_node *node = all.items[random_below(random, (unsigned)all.count)];
    ptxfe_node *other = all.items[random_below(random, (unsigned)all.count)];
    enum edit edit = random_below(random, STRIP);
    if (edit == RENAME)
        touch_names(touched, source, ptxfe_name(node));
    touch_neighbours(touched, source, node);
    if (edit == MOVE_BEFORE) {
        touch(touched, other);
        ptxfe_move_before(module, other, node);
    } else {
        apply(module, edit, node, texts[edit][random_below(random, 3)]);
    }
}

/* Each line that no edit came near is in the text, whole and in order. */
static void assert_lines_kept(const char *source, const char *touched, const char *text)
{
    char line_end = strchr(source, '\n') ? '\n' : '\r';
    size_t kept = 0;
    for (const char *line = source, *end; (end = strchr(line + 1, line_end)); line = end) {
        size_t length = (size_t)(end - line) + 1; /* with the line breaks on both sides */
        if (memchr(touched + (line - source), true, length) || strspn(line, " \t\r\n") >= length)
            continue;
        char *wanted = strndup(line, length);
        bool is_now_first = !kept && strncmp(text, wanted + 1, length - 1) == 0;
        text = is_now_first ? text : strstr(text, wanted);
        ck_assert_msg(text, "lost the line %s", wanted);
        text += length - 1 - is_now_first;
        free(wanted);
        kept++;
    }
    ck_assert_uint_gt(kept, 0);
}

static void assert_reads_back(const char *text, const ptxfe_node *root)
{
    ptxfe_module *again = parsed(text);
    ck_assert(ptxfe_equal(ptxfe_module_root(again), root));
    ptxfe_module_free(again);
}

START_TEST(random_edits_keep_the_meaning_and_the_other_lines)
{
    uint64_t random = (uint64_t)_i + 1;
    char *source = disordered(&random);
    char *touched = calloc(strlen(source) + 1, 1);
    ptxfe_module *module = parsed(source);
    const ptxfe_node *root = ptxfe_module_root(module);
    for (int step = 0; step < 25; step++) {
        edit_at_random(module, &random, source, touched);
        char *text = ptxfe_to_string(root, PTXFE_KEEP_LAYOUT);
        assert_reads_back(text, root);
        assert_lines_kept(source, touched, text);
        if (!strchr(source, '\n'))
            ck_assert_ptr_null(strchr(text, '\n'));
        free(text);
    }
    char *stripped = ptxfe_to_string(root, PTXFE_KEEP_LAYOUT | PTXFE_STRIP_COMMENTS);
    assert_reads_back(stripped, root);
    ck_assert_ptr_null(strstr(stripped, "// "));
    free(stripped);
    ptxfe_module_free(module);
    free(touched);
    free(source);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("kept layout", &tests);
    tcase_add_loop_test(tests, an_edit_changes_only_this, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_block_that_is_never_closed_keeps_its_bytes);
    tcase_add_test(tests, a_string_with_a_cr_ends_in_lf_only_where_the_cr_ends_no_line);
    tcase_add_test(tests, code_from_another_module_takes_the_line_endings_of_this_one);
    tcase_add_loop_test(tests, random_edits_keep_the_meaning_and_the_other_lines, 0, 60);
    return suite;
}
