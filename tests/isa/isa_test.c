#include "isa/isa.h"
#include "tests/harness.h"

#include <stdlib.h>
#include <string.h>

static struct arena arena;
static struct atom_table atoms;

static void set_up(void)
{
    atoms = (struct atom_table){.arena = &arena};
}

static void tear_down(void)
{
    arena_free(&arena);
}

struct attempt {
    struct atom *mnemonic;
    struct isa_shape shapes[ISA_MAX_OPERANDS];
    size_t count;
};

/* One word an operand: r, r.b0, 1, [a], d|p, {4} for a vector, or [2] for a group. */
static struct isa_shape shape_of(const char *word)
{
    if (word[0] == 'r')
        return (struct isa_shape){ISA_SHAPE_NAME, 0, word[1] ? word + 2 : NULL};
    if (word[0] == '1' || word[0] == 'd')
        return (struct isa_shape){word[0] == '1' ? ISA_SHAPE_CONSTANT : ISA_SHAPE_PAIR, 0, NULL};
    if (word[1] == 'a')
        return (struct isa_shape){ISA_SHAPE_ADDRESS, 0, NULL};
    return (struct isa_shape){word[0] == '{' ? ISA_SHAPE_VECTOR : ISA_SHAPE_GROUP,
                              (uint8_t)strtol(word + 1, NULL, 10), NULL};
}

static struct attempt attempt_of(const char *mnemonic, const char *operands)
{
    struct attempt attempt = {.mnemonic = atom_intern(&atoms, mnemonic, strlen(mnemonic))};
    isa_resolve_spelling(&arena, attempt.mnemonic);
    while (*operands) {
        size_t length = strcspn(operands, " ");
        attempt.shapes[attempt.count++] = shape_of(arena_copy_text(&arena, operands, length));
        operands += length + (operands[length] == ' ');
    }
    return attempt;
}

static const struct isa_variant *match(const char *mnemonic, const char *operands)
{
    struct attempt attempt = attempt_of(mnemonic, operands);
    return isa_match_operands(attempt.mnemonic->meaning, attempt.shapes, attempt.count);
}

static const struct isa_variant *matched(const char *mnemonic, const char *operands)
{
    const struct isa_variant *variant = match(mnemonic, operands);
    ck_assert_msg(variant, "%s %s matches no form", mnemonic, operands);
    return variant;
}

static struct isa_mismatch mismatch_of(const char *mnemonic, const char *operands)
{
    ck_assert_msg(!match(mnemonic, operands), "%s %s matches a form", mnemonic, operands);
    struct attempt attempt = attempt_of(mnemonic, operands);
    return isa_describe_mismatch(&arena, attempt.mnemonic, attempt.shapes, attempt.count);
}

START_TEST(modifiers_find_their_slots_in_any_order)
{
    const struct isa_variant *load = matched("ld.u32.gpu.v2.global.acquire", "{2} [a]");
    ck_assert_int_eq(load->opcode, PTXFE_OP_LD);
    ck_assert_str_eq(isa_slot_value(load, "space"), "global");
    ck_assert_str_eq(load->modifiers[1].slot, "scope");
    ck_assert_ptr_null(isa_slot_value(load, "cop"));
    ck_assert(load->effects & ISA_EFFECT_READS_MEMORY);
    ck_assert_int_eq(load->operands[0].length, 2);
    ck_assert_int_eq(load->operands[0].role, ISA_WRITE);
    ck_assert_int_eq(load->operands[1].spaces, ISA_SPACE_GLOBAL);
}
END_TEST

START_TEST(types_keep_their_order)
{
    const struct isa_variant *convert = matched("cvt.s32.rni.f64", "r r");
    ck_assert_uint_eq(convert->operands[0].types[0], isa_find_type("s32"));
    ck_assert_uint_eq(convert->operands[1].types[0], isa_find_type("f64"));
    ck_assert_uint_eq(matched("mul.wide.s16", "r r 1")->operands[0].types[0], isa_find_type("s32"));
}
END_TEST

START_TEST(a_gap_leaves_the_spelling)
{
    ck_assert_str_eq(matched("add .sat.sat.s32", "r r r")->spelling->text, "add.sat.sat.s32");
}
END_TEST

START_TEST(the_longest_opcode_wins)
{
    ck_assert_int_eq(matched("cp.async.wait_all", "")->opcode, PTXFE_OP_CP_ASYNC_WAIT_ALL);
    ck_assert(isa_starts_opcode("cp", 2));
    ck_assert(!isa_starts_opcode("add", 2));
}
END_TEST

START_TEST(operands_choose_among_variants)
{
    ck_assert_int_eq(matched("setp.lt.s32", "d|p r r")->operands[0].part_count, 2);
    ck_assert_int_eq(matched("setp.lt.s32", "r r r")->operands[0].part_count, 0);
    ck_assert_int_eq(matched("ld.global.L2::cache_hint.u32", "r [a] r")->operand_count, 3);
    ck_assert_int_eq(matched("tex.2d.v4.f32.f32", "{4} [2]")->operands[1].kind, ISA_OPERAND_GROUP);
    matched("vset4.u32.u32.lt", "r.b10 r.b3210 r.b7654 r");
}
END_TEST

START_TEST(lengths_follow_the_shape)
{
    matched("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", "{4} {4} {2} {4}");
    matched("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16", "{2} {2} {1} {2}");
}
END_TEST

static bool runs_on(const struct isa_variant *variant, const char *target)
{
    return variant->targets & isa_target_bit(isa_find_target(target));
}

START_TEST(gates_know_families)
{
    const struct isa_variant *plain = matched("add.bf16", "r r r");
    ck_assert_int_eq(plain->version, ISA_VERSION(7, 8));
    ck_assert(!runs_on(plain, "sm_89") && runs_on(plain, "sm_90") && runs_on(plain, "sm_120a"));
    const struct isa_variant *exact = matched("wgmma.fence.sync.aligned", "");
    ck_assert(runs_on(exact, "sm_90a") && !runs_on(exact, "sm_90") && !runs_on(exact, "sm_100a"));
    const struct isa_variant *family = matched("redux.sync.min.f32", "r r r");
    ck_assert(runs_on(family, "sm_100f") && runs_on(family, "sm_103a"));
    ck_assert(!runs_on(family, "sm_100") && !runs_on(family, "sm_101a"));
}
END_TEST

static const struct {
    const char *mnemonic, *operands;
    int operand, word; /* at fault; the word only where the mnemonic is */
    const char *message;
} mismatches[] = {
    {"frobnicate", "r", ISA_AT_MNEMONIC, 0, "unknown instruction 'frobnicate'"},
    {"ad.s32", "r r r", ISA_AT_MNEMONIC, 0, "did you mean 'add'?"},
    {"cp.async.wait_al", "", ISA_AT_MNEMONIC, 0, "did you mean 'cp.async.wait_all'?"},
    {"tcgen05.wait.sync.aligned", "", ISA_AT_MNEMONIC, 0, "followed by ::ld or ::st"},
    {"suld.2d.b32.trap", "r [2]", ISA_AT_MNEMONIC, 0, "'suld' must be followed by .b"},
    {"mbarrier.b64.init", "[a] r", ISA_AT_MNEMONIC, 0, "'mbarrier.init' is one name"},
    {"cp.async .wait_all", "", ISA_AT_MNEMONIC, 0, "'cp.async.wait_all' is one name"},
    {"add.sta.s32", "r r r", ISA_AT_MNEMONIC, 1, "did you mean '.sat'?"},
    {"min.nan.f32", "r r r", ISA_AT_MNEMONIC, 1, "did you mean '.NaN'?"},
    {"add.b32", "r r r", ISA_AT_MNEMONIC, 1, "'add' has no type '.b32'"},
    {"add.rn.rz.f32", "r r r", ISA_AT_MNEMONIC, 2, "either '.rn' or '.rz', not both"},
    {"add.ftz.ftz.f32", "r r r", ISA_AT_MNEMONIC, 2, "'.ftz' is written twice"},
    {"add.ftz.s32", "r r r", ISA_AT_MNEMONIC, 1, "'.ftz' together with '.s32'"},
    {"add.s32.u32", "r r r", ISA_AT_MNEMONIC, 2, "'.u32' is one type too many"},
    {"mul.s32", "r r r", ISA_AT_MNEMONIC, 0, "lacks a modifier: .lo, .hi or .wide"},
    {"mul.s32.lo", "r r r", ISA_AT_MNEMONIC, 2, "'.lo' must come right after 'mul'"},
    {"mul .lo.s32", "r r r", ISA_AT_MNEMONIC, 1, "'.lo' must come right after 'mul'"},
    {"cp.async.ca.global.shared", "[a] [a] 1", ISA_AT_MNEMONIC, 4, "'.shared' must come before"},
    {"add.s32", "r r", 2, 0, "takes 3 operands, but 2 are given"},
    {"ret", "r", 0, 0, "takes no operands, but 1 is given"},
    {"ld.u32", "r r", 1, 0, "must be an address in brackets"},
    {"ld.v4.u32", "{2} [a]", 0, 0, "must be a vector of 4 elements, not a vector of 2"},
    {"match.any.sync.b32", "d|p r r", 0, 0, "not a pair"},
    {"vset4.u32.u32.lt", "r r.b00 r r", 1, 0, "takes no selector '.b00'"},
};

START_TEST(a_mismatch_names_its_cause)
{
    struct isa_mismatch mismatch = mismatch_of(mismatches[_i].mnemonic, mismatches[_i].operands);
    ck_assert_msg(strstr(mismatch.message, mismatches[_i].message), "got: %s", mismatch.message);
    ck_assert_int_eq(mismatch.operand, mismatches[_i].operand);
    ck_assert_int_eq(mismatch.first_word, mismatches[_i].word);
}
END_TEST

static const char *with_random_word(const char *mnemonic, const struct isa_opcode *opcode,
                                    uint64_t *state)
{
    const struct isa_form *form =
        &isa_forms[opcode->forms.first + random_below(state, opcode->forms.count)];
    if (form->slots.count == 0)
        return arena_format(&arena, "%s.zz", mnemonic);
    struct isa_rows values =
        isa_slots[form->slots.first + random_below(state, form->slots.count)].values;
    return arena_format(
        &arena, "%s.%s", mnemonic,
        isa_word_text(isa_word_lists[values.first + random_below(state, values.count)]));
}

START_TEST(every_heap_of_modifiers_gets_an_answer)
{
    uint64_t state = 1;
    for (size_t row = 1; row < PTXFE_OPCODE_COUNT; row++) {
        const char *mnemonic = isa_string(isa_opcodes[row].name);
        ck_assert_uint_eq(isa_find_opcode(mnemonic), row);
        for (int words = 1; words < 40; words++) {
            mnemonic = with_random_word(mnemonic, &isa_opcodes[row], &state);
            struct isa_mismatch mismatch = mismatch_of(mnemonic, "d|p d|p d|p");
            ck_assert_ptr_nonnull(mismatch.message);
            ck_assert_int_le(mismatch.first_word, mismatch.last_word);
        }
    }
}
END_TEST

START_TEST(opcodes_are_in_the_order_of_their_versions)
{
    for (size_t row = 2; row < PTXFE_OPCODE_COUNT; row++)
        ck_assert_int_le(isa_opcodes[row - 1].version, isa_opcodes[row].version);
    ck_assert_int_eq(isa_opcodes[PTXFE_OP_ELECT].version, ISA_VERSION(8, 0));
    ck_assert_int_eq(PTXFE_OP_SPDECOMPRESS, 210); /* the last of release 0.1.0 */
}
END_TEST

START_TEST(an_unknown_instruction_keeps_its_words)
{
    const struct isa_variant *variant =
        isa_unknown_variant(&arena, attempt_of("cp.async .soon.b32", "").mnemonic);
    ck_assert_int_eq(variant->opcode, PTXFE_OP_UNKNOWN);
    ck_assert_str_eq(variant->opcode_name, "cp.async");
    ck_assert_int_eq(variant->modifier_count, 2);
    ck_assert_str_eq(variant->modifiers[0].value, "soon");
}
END_TEST

START_TEST(targets_and_special_registers_are_found_by_name)
{
    ck_assert_ptr_eq(isa_find_target("compute_90a"), isa_find_target("sm_90a"));
    ck_assert_int_eq(isa_find_target("sm_90a")->version, ISA_VERSION(8, 0));
    ck_assert_ptr_null(isa_find_target("sm_9"));
    ck_assert_int_eq(isa_find_special("%tid")->length, 4);
    ck_assert_ptr_nonnull(isa_find_special("%envreg31"));
    ck_assert_ptr_null(isa_find_special("%envreg32"));
    ck_assert_ptr_null(isa_find_special("%tidy"));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("isa", &tests);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, modifiers_find_their_slots_in_any_order);
    tcase_add_test(tests, types_keep_their_order);
    tcase_add_test(tests, a_gap_leaves_the_spelling);
    tcase_add_test(tests, the_longest_opcode_wins);
    tcase_add_test(tests, operands_choose_among_variants);
    tcase_add_test(tests, lengths_follow_the_shape);
    tcase_add_test(tests, gates_know_families);
    tcase_add_loop_test(tests, a_mismatch_names_its_cause, 0, COUNT_OF(mismatches));
    tcase_add_test(tests, every_heap_of_modifiers_gets_an_answer);
    tcase_add_test(tests, opcodes_are_in_the_order_of_their_versions);
    tcase_add_test(tests, an_unknown_instruction_keeps_its_words);
    tcase_add_test(tests, targets_and_special_registers_are_found_by_name);
    return suite;
}
