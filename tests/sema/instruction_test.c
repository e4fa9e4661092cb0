/* The rules that hold for the operands of every instruction, and the words that they are
 * told in. */
#include "sema/types.h"
#include "tests/harness.h"

#include <stdio.h>
#include <string.h>

static const char frame[] =
    ".version 7.0\n.target sm_75\n.address_size 64\n"
    ".global .u32 g, table[4];\n.const .u32 c;\n.global .texref t;\n.global .surfref s;\n"
    ".func f() { ret; }\n"
    ".entry k(.param .u32 n) {\n"
    ".reg .pred p; .reg .b16 h; .reg .b32 b; .reg .u32 u; .reg .f32 x; .reg .b64 a; .reg .f64 y;\n"
    ".reg .v2 .b32 v; .param .b32 argument;\n"
    "top: %s\n}\n";

static char source[1024];

static ptxfe_module *checked(const char *instruction)
{
    ck_assert_int_lt(snprintf(source, sizeof source, frame, instruction), sizeof source);
    ptxfe_module *module = parsed(source);
    ptxfe_check(module, NULL);
    return module;
}

static const char *const sound[] = {
    "add.u32 u, b+4, v.z;",
    "add.f32 x, 1.5, 0f3F800000;",
    "@!p selp.b32 b, 0f3F800000, 1, !p;",
    "mov.b64 a, {b, 1};",
    "mov.b64 {_, b}, a;",
    "mov.b64 v, a;",
    "mov.v2.u32 v, b;",
    "mov.u16 h, %tid.x;",
    "mov.u64 a, table[u+1];",
    "mov.u64 a, f;",
    "ld.global.u8 a, [g+-4];",
    "ld.v2.f32 {u, b}, table[2];",
    "ld.v2.f32 {u, u}, [a];",
    "ld.local.u32 u, [16];",
    "st.v2.f32 [a], {%laneid, x};",
    "setp.eq.u32 _|p, u, WARP_SZ;",
    "tex.1d.v4.f32.s32 {x, x, x, x}, [t, {u, u, u, u}];",
    "bar.sync 15;",
    "bra top;",
};

START_TEST(a_sound_instruction_draws_no_word)
{
    ptxfe_module *module = checked(sound[_i]);
    ck_assert_msg(ptxfe_diagnostic_count(module) == 0, "%s: %s", sound[_i],
                  ptxfe_diagnostic_at(module, 0).message);
    ptxfe_module_free(module);
}
END_TEST

static const struct {
    const char *instruction, *at, *message;
} faults[] = {
    {"@u ret;", "u", "a guard must be a .pred register, but 'u' is a .u32 register"},
    {"add.u32 x, x, x;", "x", "must be .u32, but 'x' is a .f32 register"},
    {"add.u64 a, a, u;", "u", "convert it with cvt"},
    {"add.f32 x, x, 1;", "1", "write 1.0"},
    {"add.u32 u, u, 1.0;", "1.0", "write 1"},
    {"and.b32 b, b, 1.0;", "1.0", "write 0f3F800000"},
    {"add.f16 h, h, 1.0;", "1.0", "has no constants"},
    {"add.u32 1, u, u;", "1", "not a constant"},
    {"add.u32 u+1, u, u;", "u+1", "cannot have an offset"},
    {"add.u32 u, u, g;", "g", "read it with ld"},
    {"add.u32 u, u, v;", "v", "pick an element"},
    {"add.u32 u, u, b.x;", "b.x", "not a vector"},
    {"add.u32 u, u, -u;", "-u", "use neg"},
    {"add.u32 u, u, !p;", "!p", "only a predicate takes '!'"},
    {"add.u32 u, u, %laneid;", "%laneid", "copy it with mov"},
    {"add.u32 _, u, u;", "_", "cannot be the sink"},
    {"mov.u32 %tid.x, u;", "%tid.x", "read-only"},
    {"mov.f32 x, g;", "g", "is a .global variable"},
    {"mov.u64 a, f+4;", "f+4", "the address of a function"},
    {"mov.u64 a, g[1];", "g", "not an array"},
    {"mov.u64 a, argument;", "argument", "an argument of a call"},
    {"ld.v2.u32 {b, a}, [a];", "a", "mixes elements of 32 and 64 bits"},
    {"ld.v2.b32 {u, x}, [a];", "x", "mixes integer and float"},
    {"ld.v2.u32 {x, x}, [a];", "x", "must be .u32"},
    {"ld.v2.u32 {_, _}, [a];", "{_, _}", "cannot discard all"},
    {"ld.v4.u32 v, [a];", "v", "a vector of 4 elements, but 'v' is a .v2 .b32 register"},
    {"ld.f32 y, [a];", "y", "must be .f32"},
    {"ld.shared.u32 u, [g];", "g", "in .shared memory, but 'g' is a .global variable"},
    {"ld.u32 u, [c];", "c", "is a .const variable"},
    {"ld.u32 u, [y];", "y", "an integer register"},
    {"ld.global.u32 u, [16];", "[16]", "only .local"},
    {"ld.u32 u, [a+1.5];", "1.5", "an integer as its offset"},
    {"st.param.u32 [n], u;", "n", "the input parameter 'n'"},
    {"@p st.param.b32 [argument], b;", "argument", "cannot have a guard"},
    {"red.add.u32 table[1], u;", "table[1]", "write [table+OFFSET]"},
    {"txq.width.b32 b, [s];", "s", "must be a .texref or a 64-bit integer register"},
    {"bar.sync 16;", "16", "from 0 to 15, not 16"},
    {"bar.sync 0x100000000;", "0x100000000", "from 0 to 15, not 4294967296"},
    {"brx.idx u, top;", "top", "must name a .branchtargets list"},
    {"ld.L2::128B.u32 u, [a];", ".L2::128B", "needs .version 7.4 or later; this module has"},
    {"min.NaN.f32 x, x, x;", ".NaN", "needs sm_80 or later; this module targets sm_75"},
    {"wgmma.fence.sync.aligned;", "wgmma.fence.sync.aligned", "needs .version 8.0 and sm_90a;"},
    {"mov.u32 u, %clusterid.x;", "%clusterid.x", "'%clusterid' needs .version 7.8 and sm_90"},
    {"add.u32 u, u, nothing;", "nothing", "'nothing'"},
};

static void assert_one_report(const char *instruction, ptxfe_severity severity, const char *at,
                              const char *message)
{
    ptxfe_module *module = checked(instruction);
    ck_assert_msg(ptxfe_diagnostic_count(module) > 0, "%s passes", instruction);
    ptxfe_diagnostic first = ptxfe_diagnostic_at(module, 0);
    ck_assert_msg(strstr(first.message, message), "%s: %s", instruction, first.message);
    ck_assert_int_eq(first.severity, severity);
    ck_assert_uint_eq(first.span.end - first.span.start, strlen(at));
    ck_assert_mem_eq(source + first.span.start, at, strlen(at));
    for (size_t i = 1; i < ptxfe_diagnostic_count(module); i++)
        ck_assert_int_eq(ptxfe_diagnostic_at(module, i).severity, PTXFE_NOTE);
    ptxfe_module_free(module);
}

START_TEST(a_fault_draws_one_error_at_its_place)
{
    assert_one_report(faults[_i].instruction, PTXFE_ERROR, faults[_i].at, faults[_i].message);
}
END_TEST

START_TEST(what_only_seems_to_work_draws_a_warning)
{
    assert_one_report("ld.global.u32 u, [b];", PTXFE_WARNING, "b", "'b' has 32 bits");
    assert_one_report("mov.b64 a, {b, u.h1};", PTXFE_WARNING, "u.h1", "ignores a video selector");
    assert_one_report("mov.b64 a, {b, g};", PTXFE_WARNING, "g", "should be a register");
    assert_one_report("mov.b64 {b, %clock}, a;", PTXFE_WARNING, "%clock", "a writable register");
}
END_TEST

START_TEST(declared_types_and_described_types_are_in_one_order)
{
    for (enum word type = WORD_PRED; type <= WORD_F64; type++)
        ck_assert_str_eq(isa_string(isa_types[sema_type_row(type)].name), word_name(type));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("instruction", &tests);
    tcase_add_loop_test(tests, a_sound_instruction_draws_no_word, 0, COUNT_OF(sound));
    tcase_add_loop_test(tests, a_fault_draws_one_error_at_its_place, 0, COUNT_OF(faults));
    tcase_add_test(tests, what_only_seems_to_work_draws_a_warning);
    tcase_add_test(tests, declared_types_and_described_types_are_in_one_order);
    return suite;
}
