/* The checker's verdicts on whole modules, its bindings, and its public calls. */
#include "sema/checker.h"
#include "tests/harness.h"

#include <stdlib.h>
#include <string.h>

#define HEADER ".version 8.0\n.target sm_80\n.address_size 64\n"

static ptxfe_module *checked(const char *text, size_t length)
{
    ptxfe_module *module = NULL;
    (void)ptxfe_parse(text, length, NULL, &module);
    ck_assert_ptr_nonnull(module);
    ptxfe_status status = ptxfe_check(module, NULL);
    ck_assert_int_eq(status, ptxfe_error_count(module) ? PTXFE_INVALID : PTXFE_OK);
    return module;
}

static size_t index_of_first(const ptxfe_module *module, ptxfe_severity severity)
{
    size_t i = 0;
    while (i < ptxfe_diagnostic_count(module) &&
           ptxfe_diagnostic_at(module, i).severity != severity)
        i++;
    return i;
}

/* All zeros if there is none. */
static ptxfe_diagnostic first_of(const ptxfe_module *module, ptxfe_severity severity)
{
    return ptxfe_diagnostic_at(module, index_of_first(module, severity));
}

/* ---- Verdicts ---- */

static void append(struct text *text, const char *bytes)
{
    ck_assert(text_writer(text, bytes, strlen(bytes)));
}

/* The notation is described at the top of tests/sema/rules.txt. */
static struct text expand_rule(const char *rule)
{
    struct text text = {0};
    char version[8] = "8.0";
    char target[64] = "sm_80";
    if (rule[0] == '[') {
        ck_assert_int_ge(sscanf(rule, "[%7[0-9.] %63[^]]", version, target), 1);
        rule = strchr(rule, ']') + 1;
    }
    char header[128];
    (void)snprintf(header, sizeof header, ".version %s\n.target %s\n%s", version, target,
                   strcmp(version, "2.3") >= 0 ? ".address_size 64\n" : "");
    append(&text, rule[0] == '!' ? "" : header);
    for (rule += rule[0] == '!'; *rule; rule++) {
        if (strncmp(rule, "K{", 2) == 0)
            append(&text, ".entry k { .reg .pred %p<4>; .reg .b16 %h<4>; .reg .b32 %r<4>; "
                          ".reg .b64 %rd<4>; .reg .f32 %f<4>; .reg .f64 %fd<4>;");
        else if (strncmp(rule, "\\n", 2) == 0)
            append(&text, "\n");
        else if (text_writer(&text, rule, 1))
            continue;
        rule++;
    }
    append(&text, "\n");
    return text;
}

START_TEST(each_rule_gives_no_error_or_the_one_that_it_names)
{
    size_t length;
    char *rules = source_file("tests/sema/rules.txt", &length);
    size_t count = 0;
    char *rest;
    for (char *line = strtok_r(rules, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] == '#')
            continue;
        const char *rule = strchr(line, ' ') + 1;
        struct text text = expand_rule(rule);
        ptxfe_module *module = checked(text.bytes, text.length);
        ck_assert_msg(ptxfe_error_count(module) == (line[0] == '-'), "%s: %zu errors: %s", line,
                      ptxfe_error_count(module), first_of(module, PTXFE_ERROR).message);
        if (line[0] == '-') {
            const char *code = ptxfe_diagnostic_code(module, index_of_first(module, PTXFE_ERROR));
            ck_assert_msg(line + 1 + strlen(code) + 1 == rule &&
                              !strncmp(line + 1, code, strlen(code)),
                          "%s: gives %s: %s", line, code, first_of(module, PTXFE_ERROR).message);
        }
        ptxfe_module_free(module);
        free(text.bytes);
        count++;
    }
    ck_assert_uint_gt(count, 1000);
    free(rules);
}
END_TEST

/* A case is "//// NAME accept" or "//// NAME reject KIND LINE", and then a module. The line is the
 * one that ptxas names, which may trail the fault; 0 if it names none. */
static void check_module_case(const char *head, const char *text, size_t length)
{
    ptxfe_module *module = checked(text, length);
    ptxfe_diagnostic error = first_of(module, PTXFE_ERROR);
    bool is_valid = strstr(head, " accept") != NULL;
    unsigned long line = is_valid ? 0 : strtoul(strrchr(head, ' '), NULL, 10);
    ck_assert_msg(is_valid == !error.message, "%s: %s", head, error.message);
    ck_assert_msg(!line || (error.line + 3 >= line && error.line <= line + 1), "%s: line %u: %s",
                  head, error.line, error.message);
    ptxfe_module_free(module);
}

START_TEST(modules_get_the_verdict_and_line_of_ptxas)
{
    size_t length;
    char *cases = source_file("tests/sema/modules.cases", &length);
    size_t count = 0;
    for (char *head = cases; head < cases + length; count++) {
        char *text = strchr(head, '\n') + 1;
        char *next = strstr(text, "\n//// ");
        next = next ? next + 1 : cases + length;
        text[-1] = '\0';
        check_module_case(head, text, (size_t)(next - text));
        head = next;
    }
    ck_assert_uint_gt(count, 250);
    free(cases);
}
END_TEST

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *text;
    size_t length;
    const char *warning; /* a part of it, or NULL for none */
} warnings[] = {
    {BYTES("\xEF\xBB\xBF" HEADER), "byte-order mark"},
    {BYTES(HEADER "\0"), "NUL"},
    {BYTES(HEADER "// a\r.global .u32 a;\r"), "lone CR"},
    {BYTES(HEADER "// a\r\n.global .u32 a;\r/* b */\r// c\r"), NULL},
    {BYTES(HEADER ".global .u64 a = 18446744073709551617;"), "reads it as 1"},
    {BYTES(HEADER ".global .u64 a = 18446744073709551615;"), NULL},
    {BYTES(HEADER ".global .f32 a = -(0f3F800000);"), "tiny .f64"},
    {BYTES(HEADER ".global .u64 a = 1 << 64;"), "modulo 64"},
    {BYTES(HEADER ".section .debug_info { .b32 4294967296 }"), "32 bits"},
    {BYTES(HEADER ".entry k { .loc 4 1 1 }"), "no .file has the index 4"},
    {BYTES(HEADER ".func f(.reg .pred p) { }"), "ptxas -c"},
    {BYTES(HEADER ".entry k { .shared .b8 a[49152]; }"), NULL},
    {BYTES(HEADER ".entry k { .shared .b8 a[49153]; }"), "49153 bytes of static shared"},
    {BYTES(HEADER ".shared .b8 a[49153]; .entry k { }"), NULL},
    {BYTES(HEADER ".shared .b8 a[30000], b[30000]; .entry k { .shared .b8 c[20000]; "
                  "st.shared.u8 [a], 1; st.shared.u8 [a], 2; }"),
     "50000 bytes"},
    {BYTES(HEADER ".func f(); .entry k { .shared .b8 a[30000]; call f; }\n"
                  ".func g() { .shared .b8 b[20000]; call f; } .func f() { call g; call g; }"),
     "50000 bytes"},
    {BYTES(HEADER
           ".func f() { .shared .b8 a[49153]; } .func g(); .alias g, f; .entry k { call g; }"),
     "49153 bytes"},
    {BYTES(HEADER ".shared .b8 a[30000]; .func f() { st.shared.u8 [a], 1; }\n"
                  ".entry k { st.shared.u8 [a], 2; call f; }"),
     NULL},
    {BYTES(HEADER ".func f() { .shared .b8 a[49153]; } .entry k { .reg .u64 p; mov.u64 p, f; }"),
     NULL},
    {BYTES(".version 8.0\n.target sm_90a\n.entry k { .shared .b8 a[232448]; }"), NULL},
    {BYTES(".version 8.7\n.target sm_120a\n.entry k { .shared .b8 a[101377]; }"), "allows 101376"},
    {BYTES(HEADER ".entry k { .reg .b32 r; .reg .pred p; .reg .b64 d; mov.b64 d, {r, p}; }"),
     "'p' is a .pred"},
    {BYTES(".version 7.10\n.target sm_80\n"), "as 8.0"},
    {BYTES(".version 7.0\n.target sm_86\n"), "needs .version 7.1"},
};

START_TEST(surprises_are_warned_of)
{
    ptxfe_module *module = checked(warnings[_i].text, warnings[_i].length);
    ck_assert_uint_eq(ptxfe_error_count(module), 0);
    ck_assert_uint_eq(ptxfe_diagnostic_count(module), warnings[_i].warning != NULL);
    if (warnings[_i].warning)
        ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, warnings[_i].warning));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(shared_memory_follows_an_edit_of_a_callee)
{
    ptxfe_module *module = checked(BYTES(HEADER ".shared .b8 a[49153]; .func f() { ret; }\n"
                                                ".entry k { call f; }"));
    ptxfe_node *store = ptxfe_fragment(module, "st.shared.u8 [a], 1;");
    ck_assert_uint_eq(ptxfe_diagnostic_count(module), 0);
    ck_assert_int_eq(ptxfe_prepend(module, ptxfe_find_function(module, "f"), store), PTXFE_OK);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
    ck_assert_str_eq(ptxfe_diagnostic_code(module, 0), "shared-memory");
    ck_assert_int_eq(ptxfe_remove(module, store), PTXFE_OK);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
    ck_assert_uint_eq(ptxfe_diagnostic_count(module), 0);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_string_must_be_ascii)
{
    ptxfe_module *module = checked(BYTES(HEADER ".file 1 \"\xC3\xA9\" // \xC3\xA9"));
    ck_assert_uint_eq(ptxfe_error_count(module), 1);
    ptxfe_module_free(module);
}
END_TEST

/* ---- Constants ---- */

static const struct {
    const char *text;
    enum constant_type type;
    uint64_t bits;
} constants[] = {
    {"0x1F + 017 + 0b11 + WARP_SZ", CONSTANT_SIGNED, 81},
    {"-7 / 2", CONSTANT_SIGNED, (uint64_t)-3},
    {"-7 % 4", CONSTANT_UNSIGNED, 1},
    {"(-9223372036854775807 - 1) / -1", CONSTANT_SIGNED, (uint64_t)1 << 63},
    {"-8 >> 1", CONSTANT_SIGNED, (uint64_t)-4},
    {"(.u64)-8 >> 60", CONSTANT_UNSIGNED, 15},
    {"~0", CONSTANT_UNSIGNED, UINT64_MAX},
    {"0 ? 1 : 2U", CONSTANT_UNSIGNED, 2},
    {"1.5 <= 1.5", CONSTANT_SIGNED, 1},
    {"0f3FC00000", CONSTANT_SINGLE, 0x3FC00000},
    {"-(0f3FC00000)", CONSTANT_DOUBLE, 0x800000003FC00000},
    {"0.1", CONSTANT_DOUBLE, 0x3FB999999999999A},
    {"00150.e-2", CONSTANT_DOUBLE, 0x3FF8000000000000},
    {".0025E+2 * 0d4000000000000000", CONSTANT_DOUBLE, 0x3FE0000000000000},
    {"9007199254740993.0", CONSTANT_DOUBLE, 0x4340000000000000},
    {"9007199254740993.0000000001", CONSTANT_DOUBLE, 0x4340000000000001},
};

START_TEST(constants_have_their_values)
{
    char text[128];
    (void)snprintf(text, sizeof text, ".global .b64 a = %s;", constants[_i].text);
    ptxfe_module *module = parsed(text);
    const ptxfe_node *declarator = ast_field(ast_first(&module->root), PTXFE_FIELD_DECLARATORS);
    struct constant value;
    ck_assert(ast_evaluate(NULL, ast_field(declarator, PTXFE_FIELD_INITIALIZER), &value));
    ck_assert_int_eq(value.type, constants[_i].type);
    ck_assert_uint_eq(value.bits, constants[_i].bits);
    ptxfe_module_free(module);
}
END_TEST

/* ---- Bindings ---- */

struct bindings {
    const char *name;
    const ptxfe_symbol *symbols[8];
    char found[16];
};

static void collect(const ptxfe_node *node, struct bindings *bindings)
{
    if (ast_is_one_of(node, AST_LIST_KINDS))
        AST_FOR_STATEMENTS (statement, node)
            collect(statement, bindings);
    else if (ast_has_branch(node))
        AST_FOR_CHILDREN (child, node)
            collect(child, bindings);
    if (node->kind != PTXFE_NODE_NAME || strcmp(ast_text(node), bindings->name) != 0)
        return;
    size_t i = 0;
    while (bindings->symbols[i] && bindings->symbols[i] != ast_symbol(node))
        i++;
    bindings->symbols[i] = ast_symbol(node);
    bindings->found[strlen(bindings->found)] = ast_symbol(node) ? (char)('A' + i) : '-';
}

/* Each place where the name is written gets a letter for its symbol, or '-' if it has none. */
static const struct {
    const char *name, *letters, *text;
} bindings[] = {
    {"f", "AAAA", ".func f; .global .u64 p = f; .entry k { call f; } .func f { }"},
    {"g", "AAA", ".extern .global .u32 g; .global .u64 p = g; .visible .global .u32 g;"},
    {"t", "AABBA",
     ".entry k { .reg .b32 t; { mov.b32 t, 1; .reg .b32 t; mov.b32 t, 1; } mov.b32 t, 1; }"},
    {"r1", "ABAC",
     ".entry k { .reg .b32 r<4>; mov.b32 r1, 1; { .reg .b32 r<2>; mov.b32 r1, 1; } "
     "mov.b32 r1, 1; } .entry j { .reg .b32 r<4>; mov.b32 r1, 1; }"},
    {"r3", "AA", ".entry k { .reg .b32 r<4>; { .reg .b32 r<2>; mov.b32 r3, 1; } mov.b32 r3, 1; }"},
    {"L", "ABBA", ".entry k { bra L; { bra L; L: } L: }"},
    {"L", "AAB", ".entry k { L: { bra L; L: } }"},
    {"L", "AAA",
     ".section .debug_info { .b64 L } .entry k { L: } .section .debug_loc { .b64 L+1 }"},
    {"s", "AA",
     ".file 1 \"a\" .entry k { .loc 1 1 1 .loc 1 2 2, function_name s, inlined_at 1 1 1 } "
     ".section .debug_str { s: .b8 0 }"},
    {"n", "ABB", ".func f(.reg .b32 n); .func f(.reg .b32 n) { mov.b32 n, 1; }"},
    {"x", "-", ".section .debug_info { .b32 x }"},
};

START_TEST(names_are_bound_to_their_declarations)
{
    char text[512];
    (void)snprintf(text, sizeof text, HEADER "%s", bindings[_i].text);
    ptxfe_module *module = parsed(text);
    for (int round = 0; round < 2; round++) {
        struct bindings found = {.name = bindings[_i].name};
        ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
        collect(&module->root, &found);
        ck_assert_str_eq(found.found, bindings[_i].letters);
    }
    ptxfe_module_free(module);
}
END_TEST

START_TEST(two_spellings_of_a_member_are_one_register)
{
    ptxfe_module *module = checked(
        BYTES(HEADER ".entry k { .reg .b32 r<2000000000>; add.u32 r01, r1, r1999999999; }"));
    struct bindings odd = {.name = "r01"};
    struct bindings usual = {.name = "r1"};
    struct bindings last = {.name = "r1999999999"};
    collect(&module->root, &odd);
    collect(&module->root, &usual);
    collect(&module->root, &last);
    ck_assert(odd.symbols[0] && usual.symbols[0] && last.symbols[0]);
    ck_assert_ptr_eq(odd.symbols[0], usual.symbols[0]);
    ck_assert_uint_eq(last.symbols[0]->number, usual.symbols[0]->number + 1);
    ptxfe_module_free(module);
}
END_TEST

/* ---- The public calls ---- */

#define REDUX ".entry k { .reg .b32 r; redux.sync.add.u32 r, r, -1; }"

START_TEST(options_replace_the_header)
{
    ptxfe_module *module = parsed(HEADER REDUX);
    ck_assert_int_eq(ptxfe_check(module, &(ptxfe_check_options){"sm_75", NULL}), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_check(module, &(ptxfe_check_options){NULL, "6.5"}), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_check(module, &(ptxfe_check_options){"sm_90a", "8.7"}), PTXFE_OK);
    ck_assert_int_eq(ptxfe_check(module, &(ptxfe_check_options){"sm_81", NULL}),
                     PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_check(module, &(ptxfe_check_options){NULL, "7.9"}), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_check(NULL, NULL), PTXFE_BAD_ARGUMENT);
    ptxfe_module_free(module);

    module = parsed(REDUX);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_check(module, &(ptxfe_check_options){"sm_80", "7.0"}), PTXFE_OK);
    ptxfe_module_free(module);
}
END_TEST

static const struct {
    const char *text;
    size_t errors, warnings;
} newer_headers[] = {
    {".version 10.2\n.target sm_80\n" REDUX, 0, 1},
    {".version 10.2\n.target sm_75\n" REDUX, 1, 1},
    {".version 9.0\n.target sm_130a, texmode_independent\n.entry k { wgmma.fence.sync.aligned; }",
     0, 1},
    {".version 10.0\n.target sm_109f\n" REDUX, 0, 2},
    {".version 7.9\n.target sm_80\n", 1, 0},
    {".version 8.0\n.target sm_81\n", 1, 0},
    {".version 8.0\n.target sm_130ab\n", 1, 0},
};

START_TEST(a_newer_header_is_a_warning_where_the_unknown_is_allowed)
{
    const char *text = newer_headers[_i].text;
    ptxfe_module *module = NULL;
    ptxfe_parse_options options = {.allow_unknown = true};
    ck_assert_int_eq(ptxfe_parse(text, strlen(text), &options, &module), PTXFE_OK);
    (void)ptxfe_check(module, NULL);
    ck_assert_uint_eq(ptxfe_error_count(module), newer_headers[_i].errors);
    ck_assert_uint_eq(ptxfe_diagnostic_count(module),
                      newer_headers[_i].errors + newer_headers[_i].warnings);
    ptxfe_module_free(module);

    module = checked(text, strlen(text));
    ck_assert_uint_gt(ptxfe_error_count(module), 0);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_second_check_replaces_the_first_and_keeps_the_parse)
{
    ptxfe_module *module =
        checked(BYTES(HEADER ".global .f32 a = 1;\n.global ?;\n.local .u32 b;\n"));
    for (int round = 0; round < 2; round++) {
        ck_assert_uint_eq(ptxfe_diagnostic_count(module), 3);
        for (uint32_t i = 0; i < 3; i++)
            ck_assert_uint_eq(ptxfe_diagnostic_at(module, i).line, 4 + i);
        ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    }
    ptxfe_module_free(module);
}
END_TEST

static const struct {
    const char *text, *target;
    unsigned major, minor;
} requirements[] = {
    {".entry k { exit; }", "sm_10", 2, 3},
    {REDUX, "sm_80", 7, 0},
    {".global .b128 a;", "sm_70", 8, 3},
    {".entry k .explicitcluster { }", "sm_90", 7, 8},
    {".entry k { wgmma.fence.sync.aligned; }", "sm_90a", 8, 0},
    {".entry k { wgmma.fence.sync.aligned; tcgen05.fence::after_thread_sync; }", NULL, 8, 6},
};

START_TEST(requirements_are_the_least_that_would_do)
{
    char text[256];
    (void)snprintf(text, sizeof text, HEADER "%s", requirements[_i].text);
    ptxfe_module *module = parsed(text);
    ptxfe_requirements found;
    ck_assert_int_le(ptxfe_check_requirements(module, NULL, &found), PTXFE_INVALID);
    ck_assert_pstr_eq(found.target, requirements[_i].target);
    ck_assert_uint_eq(found.version_major, requirements[_i].major);
    ck_assert_uint_eq(found.version_minor, requirements[_i].minor);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("sema", &tests);
    tcase_add_test(tests, each_rule_gives_no_error_or_the_one_that_it_names);
    tcase_add_test(tests, modules_get_the_verdict_and_line_of_ptxas);
    tcase_add_loop_test(tests, surprises_are_warned_of, 0, COUNT_OF(warnings));
    tcase_add_test(tests, shared_memory_follows_an_edit_of_a_callee);
    tcase_add_test(tests, a_string_must_be_ascii);
    tcase_add_loop_test(tests, constants_have_their_values, 0, COUNT_OF(constants));
    tcase_add_loop_test(tests, names_are_bound_to_their_declarations, 0, COUNT_OF(bindings));
    tcase_add_test(tests, two_spellings_of_a_member_are_one_register);
    tcase_add_test(tests, options_replace_the_header);
    tcase_add_loop_test(tests, a_newer_header_is_a_warning_where_the_unknown_is_allowed, 0,
                        COUNT_OF(newer_headers));
    tcase_add_test(tests, a_second_check_replaces_the_first_and_keeps_the_parse);
    tcase_add_loop_test(tests, requirements_are_the_least_that_would_do, 0, COUNT_OF(requirements));
    return suite;
}
