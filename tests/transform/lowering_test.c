/* Call sites and initial values. The bytes here are those that ptxas writes. */
#include "support/arena.h"
#include "tests/analysis/kit.h"

static ptxfe_symbol *global(ptxfe_module *module, const char *name)
{
    ptxfe_symbol *symbol = NULL;
    ASSERT_OK(ptxfe_lookup(module, ptxfe_module_root(module), name, &symbol));
    return symbol;
}

#define HIGH_BYTES(a)                                                                              \
    "0xff0000(" a "), 0xff000000(" a "), 0xff00000000(" a "), 0xff0000000000(" a                   \
    "), 0xff000000000000(" a "), 0xff00000000000000(" a ")"

static const struct {
    const char *declaration, *image;
} variables[] = {
    {".u16 v", "0000"},
    {".u8 v[3][2] = {{1}, {2}}", "010200000000"},
    {".u8 v[][2][2] = {{{1}}, {}, {{2}, {3}}}", "010203000000000000000000"},
    {".v2 .u16 v[2] = {{1, -2}}", "0100feff00000000"},
    {".b32 v[] = {1.5, 0f3F800000, 0xff00(0x1234)}", "0000c03f0000803f12000000"},
    {".f64 v[] = {1.5, 0f3F8CCCCD}", "000000000000f83fcdcc8c3f00000000"},
    {".b16 v[] = {1.1, 0x12345}", "9a994523"},
    {".u64 v[] = {7, generic(g) + -4}", "07000000000000000000000000000000 8:8=generic g-4>>0"},
    {".u8 v[] = {9, 0xff(f), 0xff00(g + 2)}", "090000 1:1=f+0>>0 2:1=g+2>>1"},
    {".u8 v[] = {9, 0xff(f), 0xff00(f), " HIGH_BYTES("f") ", 0xff(g)}",
     "09000000000000000000 1:8=f+0>>0 9:1=g+0>>0"},
    {".u8 v[] = {0xff(f), 0xff00(f), 5, 0xff0000(f)}", "00000500 0:1=f+0>>0 1:1=f+0>>1 3:1=f+0>>2"},
    {".u8 v[] = {0xff(g), 0xff00(f), " HIGH_BYTES("f") "}",
     "0000000000000000 0:1=g+0>>0 1:1=f+0>>1 2:1=f+0>>2 3:1=f+0>>3 4:1=f+0>>4 5:1=f+0>>5 "
     "6:1=f+0>>6 7:1=f+0>>7"},
};

START_TEST(initial_values_lie_as_in_a_cubin)
{
    struct text source = {0};
    add(&source, HEADER ".func f() { ret; } .global .u32 g; .global %s;",
        variables[_i].declaration);
    ptxfe_module *module = checked(source.bytes);
    uint8_t bytes[16];
    ptxfe_relocation relocations[8];
    size_t count = 0;
    struct text image = {0};
    ASSERT_OK(ptxfe_initial_bytes(global(module, "v"), bytes, sizeof bytes, &count));
    for (size_t i = 0; i < count; i++)
        add(&image, "%02x", bytes[i]);
    ASSERT_OK(ptxfe_relocations(global(module, "v"), relocations, 8, &count));
    for (const ptxfe_relocation *each = relocations; each < relocations + count; each++)
        add(&image, " %d:%u=%s%s%+d>>%u", (int)each->offset, each->size,
            each->is_generic ? "generic " : "", ptxfe_symbol_info_of(each->symbol).name,
            (int)each->addend, each->first_byte);
    assert_text(&image, variables[_i].image);
    free(source.bytes);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(faulty_initial_values_are_refused)
{
    ptxfe_module *module = parsed(".global .u8 a[1] = {1, 2}; .global .u64 b = c; .func f();"
                                  ".global .u32 d = 0x04030201;");
    uint8_t bytes[3] = {0};
    size_t count = 0;
    ck_assert_int_eq(ptxfe_initial_bytes(global(module, "a"), NULL, 0, &count), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_relocations(global(module, "b"), NULL, 0, &count), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_relocations(global(module, "f"), NULL, 0, &count), PTXFE_BAD_ARGUMENT);
    ASSERT_OK(ptxfe_initial_bytes(global(module, "d"), bytes, 2, &count));
    ck_assert(count == 4 && bytes[1] == 2 && bytes[2] == 0);
    ptxfe_module_free(module);
}
END_TEST

static void add_values(struct text *text, const ptxfe_call_sites *sites,
                       const ptxfe_call_site *site, const ptxfe_call_value *values, size_t count)
{
    for (const ptxfe_call_value *value = values; value < values + count; value++) {
        add(text, " %s/%d", ptxfe_text(value->operand), (int)value->size);
        if (value->is_constant)
            add(text, "=%x", (unsigned)value->bits);
        for (size_t i = 0; i < value->piece_count; i++) {
            ptxfe_call_piece piece = value->pieces[i];
            add(text, "[%d:%u %s]", (int)piece.offset, piece.size, ptxfe_text(piece.value));
            ck_assert_ptr_eq(ptxfe_call_site_of(sites, piece.instruction), site);
        }
    }
}

START_TEST(pieces_go_with_their_own_call)
{
    ptxfe_module *module = checked(
        HEADER ".func (.param .b32 y) f(.param .align 4 .b8 x[8], .reg .b16 n) { ret; }"
               ".func (.param .b32 y) g(.param .align 4 .b8 x[8], .reg .b16 n); .alias g, f;"
               ".entry k() { .reg .b32 a, b; .reg .b64 p; .param .align 4 .b8 s[8]; .param .b32 r;"
               "st.param.b32 [s], 1; st.param.b32 [s+4], a; call (r), g, (s, 5);"
               "ld.param.b32 a, [r]; t: .calltargets f; st.param.b16 [s+2], 3;"
               "call (r), p, (s, 0x10006), t; ld.param.b32 b, [r]; }");
    ptxfe_call_sites *sites = NULL;
    ASSERT_OK(ptxfe_call_sites_new(module, ptxfe_find_function(module, "k"), &sites));
    struct text text = {0};
    for (size_t i = 0; i < ptxfe_call_site_count(sites); i++) {
        const ptxfe_call_site *site = ptxfe_call_site_at(sites, i);
        ck_assert_ptr_eq(site->signature, ptxfe_find_function(module, "f"));
        ck_assert_ptr_eq(site->callee, i ? NULL : global(module, "f"));
        add_values(&text, sites, site, site->arguments, site->argument_count);
        add_values(&text, sites, site, site->results, site->result_count);
    }
    assert_text(&text, " s/8[0:4 1][4:4 a] 5/2=5 r/4[0:4 a] s/8[2:2 3] 0x10006/2=6 r/4[0:4 b]");
    ck_assert_ptr_null(ptxfe_call_site_at(sites, 2));
    ptxfe_call_sites_free(sites);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("lowering", &tests);
    tcase_add_loop_test(tests, initial_values_lie_as_in_a_cubin, 0, COUNT_OF(variables));
    tcase_add_test(tests, faulty_initial_values_are_refused);
    tcase_add_test(tests, pieces_go_with_their_own_call);
    return suite;
}
