/* What matrix, texture and surface instructions read, write and do: dead-code removal relies
 * on it. */
#include "ast/module.h"
#include "tests/harness.h"

#include <stdio.h>

enum {
    READS = ISA_EFFECT_READS_MEMORY,
    WRITES = ISA_EFFECT_WRITES_MEMORY,
    MEETS = ISA_EFFECT_SYNCHRONIZES,
    LATER = ISA_EFFECT_ASYNCHRONOUS,
};

/* `roles` has a letter for each operand: read, written or updated. */
static const struct {
    const char *text, *roles;
    unsigned effects;
} rows[] = {
    {"mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {d, e}, {a}, {b}, {c, f};", "wrrr", MEETS},
    {"wmma.load.a.sync.aligned.row.m8n8k4.f64 {r}, [p], 8;", "wrr", MEETS | READS},
    {"wmma.store.d.sync.aligned.row.m8n8k4.f64 [p], {r, s};", "rr", MEETS | WRITES},
    {"ldmatrix.sync.aligned.m8n8.x1.b16 {r}, [p];", "wr", MEETS | READS},
    {"stmatrix.sync.aligned.m8n8.x1.b16 [p], {r};", "rr", MEETS | WRITES},
    {"wgmma.mma_async.sync.aligned.m64n8k32.f16.e4m3.e4m3 {d, e}, a, b, p, 1, 1;", "urrrrr",
     MEETS | READS | LATER},
    {"tcgen05.ld.red.sync.aligned.32x32b.x2.min.u32 {r, s}, least, [p];", "wwr",
     MEETS | READS | LATER},
    {"tcgen05.st.sync.aligned.32x32b.x1.b32 [p], {r};", "rr", MEETS | WRITES | LATER},
    {"tcgen05.mma.cta_group::1.kind::f16 [d], a, b, i, p;", "rrrrr", READS | WRITES | LATER},
    {"txq.width.b32 d, [t];", "wr", READS},
    {"istypep.texref p, a;", "wr", 0},
    {"suld.b.1d.b32.zero d, [s, {x}];", "wr", READS},
    {"suld.b.1d.b32.trap d, [s, {x}];", "wr", READS | ISA_EFFECT_TRAPS},
    {"sured.b.add.1d.u32.zero [s, {x}], c;", "rr", READS | WRITES},
};

START_TEST(roles_and_effects_are_those_of_the_manual)
{
    char source[256];
    ck_assert_int_lt(snprintf(source, sizeof source, ".entry k() { %s }", rows[_i].text),
                     sizeof source);
    ptxfe_module *module = parsed(source);
    size_t seen = 0;
    AST_FOR_STATEMENTS (kernel, ptxfe_module_root(module))
        AST_FOR_STATEMENTS (instruction, ast_field(kernel, PTXFE_FIELD_BODY)) {
            const struct isa_variant *variant = ast_variant(instruction);
            ck_assert_uint_eq(variant->effects, rows[_i].effects);
            for (; seen < variant->operand_count; seen++) {
                unsigned role = variant->operands[seen].role;
                int letter = role & ISA_READ ? "ru"[(role & ISA_WRITE) != 0] : 'w';
                ck_assert_int_eq(letter, rows[_i].roles[seen]);
            }
        }
    ck_assert_str_eq(rows[_i].roles + seen, "");
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("tensor", &tests);
    tcase_add_loop_test(tests, roles_and_effects_are_those_of_the_manual, 0, COUNT_OF(rows));
    return suite;
}
