/* Linking, inlining and splitting through the library. tests/golden/transform has whole results. */
#include "support/arena.h"
#include "tests/analysis/kit.h"

static char *printed(const ptxfe_module *module)
{
    return ptxfe_to_string(ptxfe_module_root(module), 0);
}

/* Both the tree and its text must pass the check. */
static void assert_sound(ptxfe_module *module)
{
    char *text = printed(module);
    ck_assert_msg(ptxfe_check(module, NULL) == PTXFE_OK, "%s in %.2000s",
                  ptxfe_diagnostic_at(module, 0).message, text);
    ptxfe_module_free(checked(text));
    free(text);
}

static void assert_becomes(ptxfe_module *module, const char *expected)
{
    ptxfe_module *wanted = parsed(expected);
    char *text = printed(module);
    assert_sound(module);
    ck_assert_msg(ptxfe_equal(ptxfe_module_root(module), ptxfe_module_root(wanted)), "%s", text);
    free(text);
    ptxfe_module_free(wanted);
    ptxfe_module_free(module);
}

/* ---- Linking ---- */

static const struct {
    const char *first, *second, *linked;
} links[] = {
    {HEADER ".extern .func f(.reg .u32 a); .entry k() { call f, (1); }",
     HEADER ".visible .func f(.reg .b32 b) .noreturn { trap; }",
     HEADER ".visible .func f(.reg .b32 b) .noreturn; .entry k() { call f, (1); }"
            ".visible .func f(.reg .b32 b) .noreturn { trap; }"},
    {HEADER ".weak .func f() { trap; } .weak .func g() { ret; }",
     HEADER ".weak .func g() { trap; } .visible .func f() { call g; }",
     HEADER ".visible .func f(); .weak .func g() { ret; } .visible .func f() { call g; }"},
    {HEADER ".common .global .align 16 .b8 c[4]; .extern .shared .b8 s[];",
     HEADER ".common .global .b8 d, c[8]; .extern .shared .align 8 .b8 s[];",
     HEADER ".common .global .align 16 .b8 c[8]; .extern .shared .align 8 .b8 s[];"
            ".common .global .b8 d;"},
    {HEADER ".extern .global .u64 t[];",
     HEADER ".global .u32 x; .func f() { ret; } .visible .global .u64 t[] = {x, f};",
     HEADER ".global .u32 x; .func f(); .visible .global .u64 t[] = {x, f}; .func f() { ret; }"},
    {HEADER ".extern .global .u64 b; .visible .global .u64 a = b;",
     HEADER ".extern .global .u64 a; .visible .global .u64 b = a;",
     HEADER ".extern .global .u64 b; .visible .global .u64 a = b; .visible .global .u64 b = a;"},
    {HEADER ".global .u32 x, y; .global .u64 p = x;",
     HEADER ".visible .global .u32 x; .global .u32 y, y$1; .global .u64 q = y;",
     HEADER ".global .u32 x$0, y; .global .u64 p = x$0;"
            ".visible .global .u32 x; .global .u32 y$2, y$1; .global .u64 q = y$2;"},
    {HEADER ".entry k() { .extern .func f(); call f; }", HEADER ".visible .func f() { ret; }",
     HEADER ".visible .func f(); .entry k() { call f; } .visible .func f() { ret; }"},
    {HEADER ".global .u32 g<4>, h1, i; .global .u64 p = g1;",
     HEADER ".visible .global .u32 g1, g4; .global .u32 h<2>, i<2>; .global .u64 q = h1;",
     HEADER ".global .u32 g$1_<4>, h1$0, i; .global .u64 p = g$1_1;"
            ".visible .global .u32 g1, g4; .global .u32 h<2>, i<2>; .global .u64 q = h1;"},
    {HEADER ".extern .global .u32 g1; .global .u64 p = g1;", HEADER ".visible .global .u32 g<2>;",
     HEADER ".visible .global .u32 g<2>; .global .u64 p = g1;"},
    {HEADER ".visible .global .u32 done;", HEADER ".entry k() { bra done; done: ret; }",
     HEADER ".visible .global .u32 done; .entry k() { bra done$0; done$0: ret; }"},
    {".version 7.0 .target sm_80 .file 1 \"a\" .section .debug_str { s: .b8 0 }",
     ".version 8.0 .target sm_90a .address_size 64 .file 1 \"b\" .file 2 \"a\" .entry k() {"
     ".loc 2 1 1 .loc 1 2 2, function_name s, inlined_at 2 1 1\n"
     ".loc 1 3 3, function_name .debug_str+1, inlined_at 2 1 1\n ret; }"
     ".section .debug_str { s: .b8 65, 0 } .section .debug_abbrev { .b8 0 }",
     ".version 8.0 .target sm_90a .address_size 64 .file 1 \"a\""
     ".section .debug_str { s: .b8 0 $L__strings$1: s$0: .b8 65, 0 } .entry k() {"
     ".loc 1 1 1 .loc 2 2 2, function_name s$0, inlined_at 1 1 1\n"
     ".loc 2 3 3, function_name $L__strings$1+1, inlined_at 1 1 1\n ret; } .file 2 \"b\""},
};

START_TEST(modules_are_linked)
{
    ptxfe_module *module = checked(links[_i].first);
    ptxfe_module *other = checked(links[_i].second);
    ASSERT_OK(ptxfe_link(module, (const ptxfe_module *const *)&other, 1));
    ptxfe_module_free(other);
    assert_becomes(module, links[_i].linked);
}
END_TEST

static const struct {
    const char *first, *second, *error;
} conflicts[] = {
    {".visible .func f() { ret; }", ".visible .func f() { ret; }", "'f' is defined twice"},
    {".extern .func f();", ".visible .global .u32 f;", "different kinds"},
    {".extern .func f(.reg .b32 a);", ".weak .func f(.reg .b64 a) { ret; }", "different param"},
    {".extern .const .u32 x;", ".visible .global .u32 x;", "two state spaces"},
    {".common .global .u64 x;", ".visible .global .u32 x;", "different sizes"},
    {".visible .global .u32 g<2>;", ".visible .global .u32 g1;", "also in a range"},
    {".target sm_90a", ".target sm_100", "no one target"},
    {".address_size 32", ".address_size 64", "sizes of address"},
};

START_TEST(a_conflict_shows_both_places_and_changes_nothing)
{
    ptxfe_module *module = parsed(conflicts[_i].first);
    ptxfe_module *other = parsed(conflicts[_i].second);
    char *before = printed(module);
    size_t length = strlen(conflicts[_i].first);
    ck_assert_int_eq(ptxfe_link(module, (const ptxfe_module *const *)&other, 1), PTXFE_INVALID);
    ptxfe_module_free(other);
    ck_assert_ptr_nonnull(strstr(ptxfe_edit_error(module), conflicts[_i].error));
    ptxfe_diagnostic error = ptxfe_diagnostic_at(module, 0);
    ptxfe_diagnostic note = ptxfe_diagnostic_at(module, 1);
    ck_assert(error.line && note.line && (error.span.start > length) != (note.span.start > length));
    assert_same_texts(before, printed(module));
    ptxfe_module_free(module);
}
END_TEST

/* ---- Inlining ---- */

static ptxfe_module *chain(unsigned length, unsigned calls)
{
    struct text text = {0};
    add(&text, HEADER ".func f0() { pmevent 1; }");
    for (unsigned i = 1; i <= length; i++) {
        add(&text, "%s f%u() {", i == length ? ".entry" : ".func", i);
        for (unsigned j = 0; j < calls; j++)
            add(&text, "{ call f%u; }", i - 1);
        add(&text, "}");
    }
    ptxfe_module *module = parsed(text.bytes);
    free(text.bytes);
    return module;
}

START_TEST(a_long_chain_of_calls_becomes_one_function)
{
    ptxfe_module *module = chain(5000, 1);
    ASSERT_OK(ptxfe_inline(module, NULL));
    assert_becomes(module, HEADER ".entry f5000() {{{{{{{{{{{{{{{{ pmevent 1; }}}}}}}}}}}}}}}}");
}
END_TEST

START_TEST(exponential_growth_is_refused)
{
    ptxfe_module *module = chain(100, 2);
    char *before = printed(module);
    ck_assert_int_eq(ptxfe_inline(module, NULL), PTXFE_INVALID);
    assert_same_texts(before, printed(module));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(one_call_is_inlined_alone)
{
    ptxfe_module *module = chain(2, 2);
    ptxfe_node *call = ptxfe_first(ptxfe_first(ptxfe_find_function(module, "f2")));
    ASSERT_OK(ptxfe_inline_call(module, call));
    ck_assert_int_eq(ptxfe_inline_call(module, call), PTXFE_BAD_ARGUMENT);
    assert_becomes(module, HEADER ".func f0() { pmevent 1; } .func f1() {{ call f0; }{ call f0; }}"
                                  ".entry f2() {{{{ call f0; }{ call f0; }}}{ call f1; }}");
}
END_TEST

START_TEST(a_weak_function_is_inlined_and_stays)
{
    ptxfe_module *module = checked(HEADER ".weak .func f() { trap; } .entry k() { call f; }");
    ASSERT_OK(ptxfe_inline(module, NULL));
    assert_becomes(module, HEADER ".weak .func f() { trap; } .entry k() { trap; }");
}
END_TEST

static ptxfe_step gather_call(ptxfe_node *instruction, void *next)
{
    if (strcmp(ptxfe_mnemonic(instruction), "call") == 0)
        *(*(ptxfe_node ***)next)++ = instruction;
    return PTXFE_CONTINUE;
}

/* The last call shares a variable with the first, and its callee needs `late`. */
START_TEST(calls_are_inlined_in_turn)
{
    ptxfe_module *module = checked(
        HEADER
        ".file 1 \"a\" .func g(.param .b32 a);"
        ".func (.param .b32 r) f(.param .b32 a) { .reg .b32 %r<2>; .reg .pred p; .loc 1 9 9\n"
        "ld.param.b32 %r1, [a]; st.param.b32 [r], %r1; @p ret; st.param.b32 [r], 7; ret; }"
        ".visible .func h() { .reg .b32 %r<3>; .param .b32 x; { .loc 1 1 1\n }"
        "{ .param .b32 y; st.param.b32 [x], 1; call (y), f, (x); ld.param.b32 %r1, [y]; }"
        "{ .param .b32 y, z; st.param.b32 [z], %r1; call (y), f, (z); ld.param.b32 %r2, [y]; }"
        "st.param.b32 [x], %r2; call g, (x); } .entry k() { call h; }"
        ".global .b32 late; .func g(.param .b32 a) { st.global.b32 [late], 1; }");
    ptxfe_node *calls[3];
    ptxfe_node **next = calls;
    ptxfe_walk(ptxfe_find_function(module, "h"), &(ptxfe_visitor){.instruction = gather_call},
               (void *)&next);
    for (int i = 0; i < 3; i++)
        ASSERT_OK(ptxfe_inline_call(module, calls[(i + _i) % 3]));
    assert_sound(module);
    char *text = ptxfe_to_string(ptxfe_find_function(module, "h"), 0);
    ck_assert_msg(!strstr(text, "call") && !strstr(text, "st.param") && !strstr(text, " x;") &&
                      strstr(text, "inlined_at 1 1 1") && strstr(text, "[late]"),
                  "%s", text);
    free(text);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_line_that_was_inlined_at_a_removed_function_stays_valid)
{
    ptxfe_module *module =
        checked(HEADER ".file 1 \"a\" .func f() { .loc 1 1 1\n ret; } .entry j() {"
                       ".loc 1 2 2, function_name s, inlined_at 1 1 1\n ret; }"
                       ".entry k() { call f; } .section .debug_str { s: .b8 0 }");
    ASSERT_OK(ptxfe_inline(module, NULL));
    ck_assert_ptr_null(ptxfe_find_function(module, "f"));
    assert_sound(module);
    ptxfe_module_free(module);
}
END_TEST

static const struct {
    const char *code, *reason;
} uninlinable[] = {
    {".func f() { call f; }", "recursive"},
    {".func f(); .func g() { call f; } .func f() { call g; }", "recursive"},
    {".extern .func f(); .entry k() { call f; }", "no body"},
    {".func f(.reg .b32 a) { ret; } .entry k() { call f; }", "does not fit"},
    {".func f(.param .b32 a) { ret; }"
     ".entry k() { .param .b32 p; st.param.b32 [p], 1; call f, (p); call f, (p); }",
     "by itself"},
    {".func g() { ret; }", "no function 'f'"},
};

START_TEST(what_cannot_be_inlined_stays_and_is_an_error_if_named)
{
    ptxfe_module *module = parsed(uninlinable[_i].code);
    char *before = printed(module);
    const char *name = "f";
    ASSERT_OK(ptxfe_inline(module, NULL));
    ck_assert_int_eq(ptxfe_inline(module, &(ptxfe_inline_options){&name, 1, NULL, 0}),
                     PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_edit_error(module), uninlinable[_i].reason));
    assert_same_texts(before, printed(module));
    ptxfe_module_free(module);
}
END_TEST

/* ---- Renumbering ---- */

/* The bytes are DW_OP_regx and the name %r1. */
START_TEST(dwarf_that_names_registers_is_dropped)
{
    ptxfe_module *module =
        checked(HEADER ".file 1 \"a\" .entry k() { .reg .b32 %r<9>; .loc 1 1 1\n"
                       "start: mov.b32 %r8, %r1; }"
                       ".section .debug_loc { .b64 start .b8 144, 177, 228, 149, 1 }");
    ASSERT_OK(ptxfe_renumber(module));
    ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "after renumbering"));
    assert_becomes(
        module,
        HEADER ".file 1 \"a\" .entry k() { .reg .b32 %r<3>; .loc 1 1 1\n $L1: mov.b32 %r1, %r2; }");
}
END_TEST

/* ---- Places for new code ---- */

static const char branchy[] =
    HEADER ".entry f() { .reg .pred p; .reg .b32 r; one: .branchtargets L<2>;"
           "both: .branchtargets L0, L1, L0; @p bra.uni L1; mov.b32 r, 1; L0: @!p ret;"
           "@p brx.idx r, one; @p brx.idx r, both; @p trap; @p exit; brx.idx r, both;"
           "L1: @p bra end; bra L0; end: }";

static size_t count_edges(const struct subject *subject, ptxfe_edge_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < subject->block_count; i++)
        for (size_t j = 0; j < block_at(subject, i).successor_count; j++)
            count += block_at(subject, i).successors[j].kind == kind;
    return count;
}

/* The first instruction of the old code that runs from a block on, past all that splitting adds. */
static const ptxfe_node *next_old(const struct subject *subject, size_t index)
{
    for (ptxfe_basic_block block; (block = block_at(subject, index)).successor_count;
         index = block.successors[0].to) {
        for (size_t i = 0; i < block.instruction_count; i++)
            if (ptxfe_span_of(block.instructions[i]).start != PTXFE_NO_OFFSET)
                return block.instructions[i];
        if (block.label && ptxfe_kind_of(block.label) != PTXFE_NODE_LABEL)
            return block.label;
    }
    return NULL;
}

static void analyse_again(struct subject *subject)
{
    assert_sound(subject->module);
    ptxfe_flow_free(subject->flow);
    ASSERT_OK(
        ptxfe_flow_new(subject->module, ptxfe_find_function(subject->module, "f"), &subject->flow));
    ASSERT_OK(ptxfe_flow_block_count(subject->flow, &subject->block_count));
}

static ptxfe_basic_block block_holding(const struct subject *subject, const ptxfe_node *marker,
                                       size_t *index)
{
    for (*index = 0;; ++*index)
        for (size_t i = 0; i < block_at(subject, *index).instruction_count; i++)
            if (block_at(subject, *index).instructions[i] == marker)
                return block_at(subject, *index);
}

static void split_one_edge(size_t from, size_t successor)
{
    struct subject subject = analyse(branchy, true);
    ptxfe_basic_block block = block_at(&subject, from);
    ptxfe_edge edge = block.successors[successor];
    ptxfe_node *last =
        block.instruction_count ? block.instructions[block.instruction_count - 1] : block.label;
    bool stays = edge.kind == PTXFE_EDGE_NEXT || edge.kind == PTXFE_EDGE_INDEXED;
    const ptxfe_node *expected = stays ? next_old(&subject, edge.to) : last;
    size_t indexed = count_edges(&subject, PTXFE_EDGE_INDEXED);
    ptxfe_node *label = NULL;
    ptxfe_node *marker = ptxfe_fragment(subject.module, "pmevent 1;");
    ASSERT_OK(ptxfe_split_edge(subject.module, last, edge, &label));
    ASSERT_OK(ptxfe_insert_after(subject.module, label, marker));
    analyse_again(&subject);
    size_t index = 0;
    block = block_holding(&subject, marker, &index);
    ck_assert(block.predecessor_count == 1 && block.successor_count == 1);
    ck_assert_ptr_eq(next_old(&subject, index), expected);
    ck_assert_uint_eq(count_edges(&subject, PTXFE_EDGE_INDEXED), indexed);
    subject_free(&subject);
}

START_TEST(every_edge_can_be_split)
{
    struct subject subject = analyse(branchy, true);
    for (size_t i = 0; i < subject.block_count; i++)
        for (size_t j = 0; j < block_at(&subject, i).successor_count; j++)
            split_one_edge(i, j);
    subject_free(&subject);
}
END_TEST

START_TEST(blocks_take_code_and_split)
{
    struct subject subject = analyse(
        HEADER ".entry f() { .reg .pred p; { membar.gl; } a: membar.cta; @p bra a; @p bra b; b: }",
        true);
    ptxfe_module *module = subject.module;
    ptxfe_node *function = ptxfe_find_function(module, "f");
    ptxfe_node *fence = block_at(&subject, 1).instructions[0];
    ptxfe_point points[8];
    for (size_t i = 0; i < 8; i++) {
        ptxfe_basic_block block = block_at(&subject, i / 2);
        ASSERT_OK(ptxfe_block_point(function, &block, i % 2 ? PTXFE_BLOCK_END : PTXFE_BLOCK_START,
                                    &points[i]));
    }
    ptxfe_basic_block entry = block_at(&subject, 0), exit = block_at(&subject, 4);
    ck_assert_int_eq(ptxfe_block_point(function, &exit, PTXFE_BLOCK_END, points), PTXFE_INVALID);
    for (int i = 0; i < 8; i++)
        ASSERT_OK(ptxfe_insert_at(module, points[i], ptxfe_fragmentf(module, "pmevent %d;", i)));
    ASSERT_OK(ptxfe_split_block(module, fence, &fence));
    ptxfe_node *first = entry.instructions[0], *next = ptxfe_next(first);
    ASSERT_OK(ptxfe_remove(module, first));
    ck_assert_int_eq(ptxfe_block_point(function, &entry, PTXFE_BLOCK_END, points), PTXFE_STALE);
    ASSERT_OK(ptxfe_insert_before(module, next, first));
    ptxfe_flow_free(subject.flow);
    assert_becomes(module, HEADER ".entry f() { .reg .pred p; { pmevent 0; membar.gl; pmevent 1; }"
                                  "a: pmevent 2; bra $split0; $split0: membar.cta; pmevent 3;"
                                  "@p bra a; pmevent 4; pmevent 5; @p bra b; b: pmevent 6;"
                                  "pmevent 7; }");
}
END_TEST

#define A "%address$0"
#define I "%index$1"
static const struct {
    const char *access, *space, *code;
} addresses[] = {
    {"ld.global.u32 n, [w+-4];", NULL, "mov.u64 " A ", w; add.s64 " A ", " A ", -4;"},
    {"ld.shared.u32 n, [n];", "shared", "cvt.u64.u32 " A ", n; cvta.shared.u64 " A ", " A ";"},
    {"ld.u32 n, [s];", "generic", "mov.u64 " A ", s; cvta.shared.u64 " A ", " A ";"},
    {"ld.shared.u32 n, s[2];", NULL, "mov.u64 " A ", s; add.s64 " A ", " A ", 8;"},
    {"ld.shared.u32 n, v[1];", NULL, "mov.u64 " A ", v; add.s64 " A ", " A ", 4;"},
    {"ld.shared.u32 n, s[n+2];", NULL,
     ".reg .b64 " I "; cvt.u64.u32 " I ", n; mad.lo.s64 " I ", " I ", 4, 8; cvt.u64.u32 " I ", " I
     ";"
     "mov.u64 " A ", s; add.s64 " A ", " A ", " I ";"},
    {"ld.local.u32 n, [16];", NULL, "mov.u64 " A ", 16;"},
};

START_TEST(an_address_goes_into_a_register)
{
    static const char start[] = HEADER ".entry f() { .shared .u32 s[4]; .shared .v4 .u32 v[4];"
                                       ".reg .b32 n; .reg .b64 w;";
    struct text source = {0};
    struct text expected = {0};
    add(&source, "%s %s }", start, addresses[_i].access);
    add(&expected, "%s .reg .b64 %s; %s %s }", start, A, addresses[_i].code, addresses[_i].access);
    ptxfe_module *module = checked(source.bytes);
    ptxfe_node *address = ptxfe_operand_at(ptxfe_last(ptxfe_find_function(module, "f")), 1);
    const char *name = NULL;
    ASSERT_OK(ptxfe_address_to_register(module, address, addresses[_i].space, &name));
    ck_assert_str_eq(name, A);
    assert_becomes(module, expected.bytes);
    free(source.bytes);
    free(expected.bytes);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("transform", &tests);
    tcase_add_loop_test(tests, modules_are_linked, 0, COUNT_OF(links));
    tcase_add_loop_test(tests, a_conflict_shows_both_places_and_changes_nothing, 0,
                        COUNT_OF(conflicts));
    tcase_add_test(tests, a_long_chain_of_calls_becomes_one_function);
    tcase_add_test(tests, exponential_growth_is_refused);
    tcase_add_test(tests, one_call_is_inlined_alone);
    tcase_add_test(tests, a_weak_function_is_inlined_and_stays);
    tcase_add_loop_test(tests, calls_are_inlined_in_turn, 0, 3);
    tcase_add_test(tests, a_line_that_was_inlined_at_a_removed_function_stays_valid);
    tcase_add_loop_test(tests, what_cannot_be_inlined_stays_and_is_an_error_if_named, 0,
                        COUNT_OF(uninlinable));
    tcase_add_test(tests, dwarf_that_names_registers_is_dropped);
    tcase_add_test(tests, every_edge_can_be_split);
    tcase_add_test(tests, blocks_take_code_and_split);
    tcase_add_loop_test(tests, an_address_goes_into_a_register, 0, COUNT_OF(addresses));
    return suite;
}
