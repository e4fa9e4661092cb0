/* Memory, copy and synchronisation instructions, where recorded verdicts of ptxas do not reach:
 * forms newer than ptxas, rules written in C, and what an instruction reads, writes and does. */
#include "ast/module.h"
#include "tests/harness.h"

#include <stdio.h>
#include <string.h>

#define ON_MBARRIER ".mbarrier::complete_tx::bytes"
#define ON_FABRIC ".shared::cta.mbarrier::report::fabric.relaxed.sys"

static const char frame[] =
    ".version %s\n.target %s\n.address_size 64\n"
    ".global .u32 g;\n.shared .b64 s;\n"
    ".entry k() {\n"
    ".reg .pred p, q; .reg .b8 c; .reg .b16 h; .reg .b32 r; .reg .b64 a; .param .b32 argument;\n"
    "top: %s\n}\n";

static ptxfe_module *checked(const char *version, const char *target, const char *instruction)
{
    char source[1024];
    ck_assert_int_lt(snprintf(source, sizeof source, frame, version, target, instruction),
                     sizeof source);
    ptxfe_module *module = parsed(source);
    ptxfe_check(module, NULL);
    return module;
}

/* With no `message`, asserts that there is none. */
static void assert_verdict(const char *version, const char *target, const char *instruction,
                           const char *message)
{
    ptxfe_module *module = checked(version, target, instruction);
    size_t count = ptxfe_diagnostic_count(module);
    const char *found = count ? ptxfe_diagnostic_at(module, 0).message : "no error";
    ck_assert_msg(message ? strstr(found, message) != NULL : count == 0, "%s at %s on %s: %s",
                  instruction, version, target, found);
    ptxfe_module_free(module);
}

struct feature {
    const char *target, *lesser_target, *instruction;
};

static const struct feature added_in_9_3[] = {
    {"sm_75", "sm_72", "ld.global.acquire.mmio.sys.u32 r, [a];"},
    {"sm_75", "sm_72", "st.release.mmio.sys.u32 [a], r;"},
    {"sm_100", "sm_90a", "multimem.st.async.release.gpu.global.u32 [a], r;"},
    {"sm_100", "sm_90a", "multimem.red.async.release.sys.add.u64 [a], a;"},
    {"sm_90", "sm_89", "mbarrier.init.layout::v1.shared.b64 [s], 511;"},
    {"sm_90", "sm_89", "mbarrier.check_layout.layout::v0.b64 p, [a];"},
    {"sm_90", "sm_89", "mbarrier.pending_count.layout::v0.b64 r, a;"},
    {"sm_90", "sm_89", "mbarrier.test_wait.phase_type::primary.b64 p|q, c, [a], a;"},
    {"sm_90", "sm_89", "mbarrier.try_wait.parity.phase_type::conditional.b64 p, [a], 1, r;"},
    {"sm_90a", "sm_90", "cp.async.bulk.weak.global.shared::cta.bulk_group [a], [r], 16;"},
    {"sm_90a", "sm_90",
     "cp.async.bulk.relaxed.gpu.shared::cta.global" ON_MBARRIER ".b128 [r], [a], 16, [s];"},
    {"sm_90", "sm_89",
     "cp.reduce.async.bulk.relaxed.sys.global.shared::cta.bulk_group.add.u32 [a], [r], r;"},
    {"sm_100", "sm_90a", "fence.proxy.fabric::generic.alias.acquire.sys;"},
    {"sm_100", "sm_90a",
     "fabric.try_get.async" ON_MBARRIER ON_FABRIC ".b128 [s], [r, a], 16, [s];"},
    {"sm_100", "sm_90a",
     "fabric.try_put.async.mbarrier::complete_tx::16B.counted::bytes" ON_FABRIC
     ".b128 [r, a, a], [s], r, [s];"},
    {"sm_100", "sm_90a",
     "fabric.try_red.async.mbarrier::complete_tx::16B" ON_FABRIC ".max.f16 [r, a], [s], r, [s];"},
    {"sm_100f", "sm_100",
     "fabric.try_pullred.async.multimem" ON_MBARRIER ON_FABRIC
     ".add.acc::f32.bf16.sync [s], [r, a], r, [s], 0xffffffff;"},
    {"sm_100", "sm_90a", "fabric.submit.op_restrict::fetching;"},
    {"sm_100", "sm_90a", "fabric.wait.sync_restrict::reads;"},
};

#define SENDS ".mbarrier::complete_tx::16B" ON_FABRIC
#define OVERRIDES ".override::global_address"

static const struct feature added_in_9_4[] = {
    {"sm_90", "sm_89", "fence.proxy.alias.acquire.sys;"},
    {"sm_90", "sm_89",
     "fence.proxy.async::generic.release.sync_restrict::shared::cluster::read.cta;"},
    {"sm_100", "sm_90a", "createpolicy.range.fabric.L2::evict_first.b64 a, [r, a], 64, r;"},
    {"sm_100", "sm_90a",
     "fabric.try_get.async" ON_MBARRIER ON_FABRIC ".L2::cache_hint.b128 [s], [r, a], 16, [s], a;"},
    {"sm_100", "sm_90a",
     "fabric.try_put.async" SENDS ".L2::cache_hint.cp_mask.b128 [r, a], [s], r, [s], h, a;"},
    {"sm_100", "sm_90a",
     "fabric.try_red.async" SENDS ".L2::cache_hint.or.b64 [r, a], [s], r, [s], a;"},
    {"sm_100", "sm_90a", "fabric.try_atom.async" SENDS ".cas.b128 [r, a], [s], [r], [s];"},
    {"sm_100", "sm_90a",
     "fabric.try_atom.async" SENDS ".L2::cache_hint.min.f16x2 [r, a], [s], [r], [s], a;"},
    {"sm_107f", "sm_107",
     "fabric.try_get.async.tensor.1d.tile" ON_MBARRIER ON_FABRIC OVERRIDES
     ".override::global_dim.b128 [s], [a, r, a, {h}, {0}], [s];"},
    {"sm_107f", "sm_107",
     "fabric.try_put.async.tensor.multimem.3d.counted::bytes" SENDS OVERRIDES
     ".override::global_dim_stride.b128 [a, r, a, a, {h, h, h}, {r, r}, h, {r, r, r}], [s], r, "
     "[s];"},
    {"sm_107f", "sm_107",
     "fabric.try_red.async.tensor.2d" SENDS OVERRIDES
     ".L2::cache_hint.xor [a, r, a, {r, r}], [s], 32, [s], a;"},
    {"sm_90", "sm_89", "ld.global.u32.proxy::readonly r, [a];"},
    {"sm_90", "sm_89", "prefetch.global.L1::32B.valid_addr [a];"},
    {"sm_90", "sm_89", "atom.add.noftz.f32 r, [a], r;"},
    {"sm_107f", "sm_107", "mbarrier.arrive.shared::cluster.multicast::cluster::32b.b64 _, [r], 3;"},
    {"sm_107a", "sm_100f", "mbarrier.expect_tx.multicast::cluster::32b.b64 [a], 16, r;"},
    {"sm_107f", "sm_107", "applypriority.async.bulk.bulk_group.L2::evict_normal [a], 128;"},
    {"sm_107f", "sm_107",
     "applypriority.async.bulk.tensor.1d.global.bulk_group.L2::evict_normal [a, {r}];"},
    {"sm_107f", "sm_107", "cp.async.bulk.prefetch.L2.global.L2::evict_last [a], 16;"},
    {"sm_107f", "sm_107",
     "cp.async.bulk.shared::cluster.global" ON_MBARRIER
     ".mbarrier::report::disabled.multicast::cluster::32b [r], [a], 16, [s], r;"},
    {"sm_107f", "sm_107",
     "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group.im2col_no_offs::w [a, {r, r, r}], "
     "[s];"},
    {"sm_107f", "sm_107",
     "cp.async.bulk.tensor.2d.shared::cta.global" ON_MBARRIER ".override::global_address"
     ".override::global_dim_stride [s], [a, a, {c, c}, {r}, h, {0, 0}], [s];"},
    {"sm_107f", "sm_107",
     "cp.reduce.async.bulk.tensor.1d.global.shared::cta.max.bulk_group.override::global_address"
     ".override::global_dim [a, a, {h}, {0}], [s];"},
};

static const struct feature added_in_9_5[] = {
    {"sm_90", "sm_89", "cp.async.bulk.wait_group.sync_restrict::proxy::async 1;"},
    {"sm_100", "sm_90a", "fabric.submit.commit_group;"},
    {"sm_100", "sm_90a", "fabric.wait.sync_restrict::read 2;"},
};

static void assert_gates(const struct feature *feature, const char *version)
{
    assert_verdict(version, feature->target, feature->instruction, NULL);
    assert_verdict(version, feature->lesser_target, feature->instruction, "needs");
    assert_verdict("9.2", "sm_100a", feature->instruction, version);
}

START_TEST(a_form_of_9_3_needs_its_version_and_target)
{
    assert_gates(&added_in_9_3[_i], "9.3");
}
END_TEST

START_TEST(a_form_of_9_4_needs_its_version_and_target)
{
    assert_gates(&added_in_9_4[_i], "9.4");
}
END_TEST

START_TEST(a_form_of_9_5_needs_its_version_and_target)
{
    assert_gates(&added_in_9_5[_i], "9.5");
}
END_TEST

static const struct {
    const char *sound, *faulty, *message;
} limits[] = {
    {"cp.async.ca.shared.global [r], [a], 8, 8;", "cp.async.ca.shared.global [r], [a], 8, 9;",
     "from 0 to 'cp_size', which is 8"},
    {"createpolicy.range.L2::evict_last.b64 a, [a], 8, r;",
     "createpolicy.range.L2::evict_last.b64 a, [a], 8, 4;", "from 0 to 'total_size'"},
    {"createpolicy.fractional.L2::evict_last.b64 a, 1.0;",
     "createpolicy.fractional.L2::evict_last.b64 a, 0.0;", "above 0.0"},
    {"createpolicy.fractional.L2::evict_last.b64 a, 0f3F000000;",
     "createpolicy.fractional.L2::evict_last.b64 a, 0f40000000;", "at most 1.0"},
    {"cvta.shared::cta.u64 a, s+8;", "cvta.global.u64 a, s;", "in .global memory, but 's'"},
    {"mapa.u64 a, s, 1;", "mapa.u64 a, g, 1;", "in .shared memory, but 'g'"},
    {"ld.param.b32 r, [a];", "st.param.b32 [a], r;", "in a kernel"},
};

START_TEST(a_rule_in_c_refuses_only_what_is_past_its_limit)
{
    assert_verdict("9.2", "sm_90", limits[_i].sound, NULL);
    assert_verdict("9.2", "sm_90", limits[_i].faulty, limits[_i].message);
}
END_TEST

#define EFFECT(name) ISA_EFFECT_##name
#define UPDATES (EFFECT(READS_MEMORY) | EFFECT(WRITES_MEMORY))

/* `roles` has an r or a w for each operand. */
static const struct {
    const char *instruction, *roles;
    unsigned effects;
} behaviours[] = {
    {"ld.global.u32 r, [a];", "wr", EFFECT(READS_MEMORY)},
    {"ld.volatile.u32 r, [a];", "wr", EFFECT(READS_MEMORY) | EFFECT(VOLATILE)},
    {"ld.acquire.gpu.u32 r, [a];", "wr",
     EFFECT(READS_MEMORY) | EFFECT(VOLATILE) | EFFECT(SYNCHRONIZES)},
    {"st.u32 [a], r;", "rr", EFFECT(WRITES_MEMORY)},
    {"atom.cas.b32 r, [a], r, r;", "wrrr", UPDATES},
    {"red.add.u32 [a], r;", "rr", UPDATES},
    {"cp.async.cg.shared.global [r], [a], 16;", "rrr", UPDATES | EFFECT(ASYNCHRONOUS)},
    {"mbarrier.arrive.b64 a, [a];", "wr", UPDATES | EFFECT(SYNCHRONIZES)},
    {"mbarrier.pending_count.b64 r, a;", "wr", 0},
    {"cvta.to.global.u64 a, a;", "wr", 0},
    {"prefetch.L2 [a];", "r", EFFECT(CHANGES_STATE)},
    {"bar.red.popc.u32 r, 0, p;", "wrr", EFFECT(SYNCHRONIZES)},
    {"activemask.b32 r;", "w", EFFECT(VOLATILE)},
    {"alloca.u64 a, 8;", "wr", EFFECT(CHANGES_STATE)},
    {"bra top;", "r", EFFECT(BRANCHES)},
};

START_TEST(an_instruction_has_its_roles_and_effects)
{
    ptxfe_module *module = checked("9.2", "sm_90", behaviours[_i].instruction);
    const ptxfe_node *kernel = NULL;
    AST_FOR_STATEMENTS (statement, ptxfe_module_root(module))
        kernel = statement;
    ck_assert_ptr_nonnull(kernel);
    const ptxfe_node *instruction = NULL;
    AST_FOR_STATEMENTS (statement, ast_field(kernel, PTXFE_FIELD_BODY))
        instruction = statement;
    ck_assert_ptr_nonnull(instruction);
    const struct isa_variant *variant = ast_variant(instruction);
    char roles[ISA_MAX_OPERANDS + 1] = "";
    for (size_t i = 0; i < variant->operand_count; i++)
        roles[i] = variant->operands[i].role & ISA_WRITE ? 'w' : 'r';
    ck_assert_str_eq(roles, behaviours[_i].roles);
    ck_assert_uint_eq(variant->effects, behaviours[_i].effects);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("memory", &tests);
    tcase_add_loop_test(tests, a_form_of_9_3_needs_its_version_and_target, 0,
                        COUNT_OF(added_in_9_3));
    tcase_add_loop_test(tests, a_form_of_9_4_needs_its_version_and_target, 0,
                        COUNT_OF(added_in_9_4));
    tcase_add_loop_test(tests, a_form_of_9_5_needs_its_version_and_target, 0,
                        COUNT_OF(added_in_9_5));
    tcase_add_loop_test(tests, a_rule_in_c_refuses_only_what_is_past_its_limit, 0,
                        COUNT_OF(limits));
    tcase_add_loop_test(tests, an_instruction_has_its_roles_and_effects, 0, COUNT_OF(behaviours));
    return suite;
}
