/* Types, immediates and accesses to memory, through the public calls. */
#include "tests/harness.h"

#include <inttypes.h>
#include <stdio.h>

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

static const char frame[] =
    ".version 9.4\n.target %s\n.address_size 64\n"
    ".global .v2 .u32 pairs[8]; .shared .b8 tile[64]; .global .texref image;\n"
    ".entry kernel(.param .u64 input) {\n"
    ".reg .pred p; .reg .b16 h; .reg .b32 r, s, t, u; .reg .s32 i; .reg .b64 a, b;\n"
    ".reg .f32 f; .reg .f64 d; .reg .v4 .b32 quad; .param .b32 argument;\n%s;\n}\n";

/* A module whose kernel ends with the instruction. It is valid on one of three targets. */
static ptxfe_module *module_with(const char *text, ptxfe_node **instruction)
{
    const char *target = strstr(text, "wgmma")          ? "sm_90a"
                         : strstr(text, "kind::f8f6f4") ? "sm_120a"
                                                        : "sm_100a";
    char source[1024];
    (void)snprintf(source, sizeof source, frame, target, text);
    ptxfe_module *checked = parsed(source);
    ck_assert_msg(ptxfe_check(checked, NULL) == PTXFE_OK, "not valid: %s", text);
    ptxfe_module_free(checked);

    ptxfe_module *module = parsed(source);
    *instruction = ptxfe_first(ptxfe_find_function(module, "kernel"));
    while (ptxfe_next(*instruction))
        *instruction = ptxfe_next(*instruction);
    return module;
}

struct line {
    char text[512];
};

#define APPEND(line, ...)                                                                          \
    (void)snprintf((line)->text + strlen((line)->text), sizeof(line)->text - strlen((line)->text), \
                   __VA_ARGS__)

/* ---- Accesses ---- */

static void append_access(struct line *line, const ptxfe_memory_access *access)
{
    static const char *const ways[] = {"", " by handle", " by map", " by descriptor",
                                       " by endpoint"};
    static const char *const extents[] = {"?", "", "<=", "~"};
    APPEND(line, "%s%s%s %s%s %s", *line->text ? "; " : "", access->reads ? "r" : "",
           access->writes ? "w" : "", ptxfe_space_name(access->space), ways[access->addressing],
           access->base ? ptxfe_text(access->base) : "");
    if (access->index)
        APPEND(line, "+%s*%u", ptxfe_text(access->index), access->scale);
    if (access->offset)
        APPEND(line, "%+" PRId64, access->offset);
    APPEND(line, " %s%" PRIu64 "@%u", extents[access->extent], access->bytes, access->align);
    if (access->threads != 1)
        APPEND(line, " threads %u", access->threads);
    if (access->lanes != 32)
        APPEND(line, " lanes %u", access->lanes);
}

/* Direction, space, address, then BYTES@ALIGNMENT. */
static const char *const accesses[][2] = {
    {"add.u32 r, s, t", ""},
    {"prefetch.global.L2 [a]", ""},
    {"txq.width.b32 r, [image]", ""},
    {"ld.global.v2.u32 {r, s}, [a+-8]", "r global a-8 8@8"},
    {"ld.v4.u32 {r, _, t, u}, [a]", "r generic a <=16@16"},
    {"ld.global.u8 r, pairs[s+3]", "r global pairs+s*4+12 1@1"},
    {"ld.local.u16 h, [2*4]", "r local +8 2@2"},
    {"ld.shared::cta.u32 r, [tile+4]", "r shared tile+4 4@4"},
    {"st.shared::cluster.u64 [r], a", "w shared::cluster r 8@8"},
    {"ld.param.u64 a, [input]", "r param::entry input 8@8"},
    {"ld.param.u32 r, [a]", "r param::entry a 4@4"},
    {"st.param.b32 [argument], r", "w param::func argument 4@4"},
    {"atom.global.cas.b64 a, [b], a, a", "rw global b 8@8"},
    {"red.global.add.noftz.v2.f16x2 [a], {r, s}", "rw global a 8@8"},
    {"st.async.shared::cluster.mbarrier::complete_tx::bytes.u32 [r], s, [t]",
     "w shared::cluster r 4@4; rw shared::cluster t 8@8"},
    {"st.bulk.shared::cta [r], 64, 0", "w shared r 64@8"},
    {"discard.global.L2 [a], 128", "w global a 128@128"},
    {"cp.async.ca.shared.global [r], [a+16], 16", "w shared r 16@16; r global a+16 16@16"},
    {"cp.async.ca.shared.global [r], [a], 16, 4", "w shared r 16@16; r global a 4@16"},
    {"cp.async.ca.shared.global [r], [a], 8, s", "w shared r 8@8; r global a <=8@8"},
    {"cp.async.ca.shared.global [r], [a], 4, p", "w shared r 4@4; r global a <=4@4"},
    {"cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [r], [a], s, [t]",
     "w shared::cluster r ?0@16; r global a ?0@16; rw shared::cluster t 8@8"},
    {"cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [a], [r], 32",
     "rw global a 32@16; r shared r 32@16"},
    {"cp.async.bulk.tensor.1d.shared::cta.global.mbarrier::complete_tx::bytes [r], [a, {s}], [t]",
     "w shared r ?0@128; r global by map a ?0@1; r generic a 128@64; rw shared t 8@8"},
    {"cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [a, {s}], [r]",
     "w global by map a ?0@1; r generic a 128@64; r shared r ?0@128"},
    {"cp.reduce.async.bulk.tensor.1d.global.shared::cta.add.bulk_group [a, {s}], [r]",
     "rw global by map a ?0@1; r generic a 128@64; r shared r ?0@128"},
    {"tensormap.replace.tile.rank.global.b1024.b32 [a], 2", "w global a <=128@64"},
    {"mbarrier.init.shared.b64 [r], 1", "w shared r 8@8"},
    {"mbarrier.try_wait.shared.b64 p, [r], a", "r shared r 8@8"},
    {"mbarrier.arrive.b64 b, [a]", "rw generic a 8@8"},
    {"ldmatrix.sync.aligned.m8n8.x1.shared.b16 {r}, [s]", "r shared s 16@16 lanes 8"},
    {"stmatrix.sync.aligned.m8n8.x4.shared.b16 [s], {r, s, t, u}", "w shared s 16@16"},
    {"wmma.load.a.sync.aligned.row.m16n16k16.global.s8 {r, s}, [a]", "r global a 256@8 threads 32"},
    {"wmma.store.d.sync.aligned.row.m16n16k16.global.f16 [a], {r, s, t, u}, 32",
     "w global a ~512@16 threads 32"},
    {"tex.1d.v4.u32.s32 {r, s, t, u}, [image, {r}]", "r global by handle image ?0@1"},
    {"suld.b.1d.v2.b32.trap {r, s}, [a, {t}]", "r global by handle a 8@1"},
    {"sust.b.1d.b16.trap [a, {t}], {h}", "w global by handle a 2@1"},
    {"sured.b.add.1d.u32.trap [a, {t}], r", "rw global by handle a 4@1"},
    {"tcgen05.st.sync.aligned.32x32b.x2.b32 [t], {r, s}", "w tmem t ~256@1 threads 32"},
    {"tcgen05.mma.cta_group::1.kind::f16 [t], [u], b, r, p",
     "rw tmem t ?0@1; r tmem u ?0@1; r shared by descriptor b ?0@1"},
    {"wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.s8 {r, s, t, u}, a, b, p",
     "r shared by descriptor a ?0@1 threads 128; r shared by descriptor b ?0@1 threads 128"},
    {"wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.s8 {r, s, t, u}, quad, b, p",
     "r shared by descriptor b ?0@1 threads 128"},
};

START_TEST(every_access_is_listed)
{
    ptxfe_node *instruction = NULL;
    ptxfe_module *module = module_with(accesses[_i][0], &instruction);
    ptxfe_memory_access found[PTXFE_MAX_ACCESSES];
    size_t count = 0;
    ck_assert_int_eq(ptxfe_accesses_of(instruction, found, &count), PTXFE_OK);
    struct line line = {""};
    for (size_t i = 0; i < count; i++)
        append_access(&line, &found[i]);
    ck_assert_str_eq(line.text, accesses[_i][1]);
    ptxfe_module_free(module);
}
END_TEST

static const char *const first_accesses[][2] = {
    {"ld.param.u64 a, [input]", "r param 8"},
    {"st.shared::cluster.u64 [r], a", "w shared::cluster 8"},
    {"cp.async.ca.shared.global [r], [a], 16", "w shared 16"},
    {"cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [a, {s}], [r]", "w global 0"},
    {"ldmatrix.sync.aligned.m8n8.x1.shared.b16 {r}, [s]", "r shared 16"},
    {"wmma.load.a.sync.aligned.row.m16n16k16.global.s8 {r, s}, [a]", "r global 8"},
    {"tensormap.replace.tile.rank.global.b1024.b32 [a], 2", "w global 128"},
    {"sust.b.1d.b16.trap [a, {t}], {h}", "w global 2"},
};

START_TEST(the_brief_call_gives_the_first_access)
{
    ptxfe_node *instruction = NULL;
    ptxfe_module *module = module_with(first_accesses[_i][0], &instruction);
    ptxfe_access access;
    ck_assert(ptxfe_access_of(instruction, &access));
    struct line line = {""};
    APPEND(&line, "%s%s %s %u", access.reads ? "r" : "", access.writes ? "w" : "", access.space,
           access.bytes);
    ck_assert_str_eq(line.text, first_accesses[_i][1]);
    ptxfe_module_free(module);
}
END_TEST

/* ---- Types ---- */

static const char *const operand_types[][2] = {
    {"mul.wide.s32 a, r, s", "d:s64 a:s32 b:s32"},
    {"redux.sync.min.s32 r, s, t", "dst:s32 src:s32 membermask:u32"},
    {"dp4a.u32.u32 r, s, t, u", "d:u32 a:u8x4 b:u8x4 c:u32"},
    {"dp2a.lo.u32.s32 r, s, t, u", "d:s32 a:u16x2 b:s8x4 c:s32"},
    {"cvt.pack.sat.u16.s32 r, s, t", "d:u32 a:s32 b:s32"},
    {"mov.b64 {r, s}, a", "d:b32[2] a:b64"},
    {"mov.b64 a, {h, h, h, h}", "d:b64 a:b16[4]"},
    {"isspacep.global p, r", "p:pred a:u32"},
    {"isspacep.global p, a", "p:pred a:u64"},
    {"cp.async.ca.shared.global [r], [a], 4, s", "dst:- src:- cp_size:u32 src_size:u32"},
    {"cp.async.ca.shared.global [r], [a], 4, p", "dst:- src:- cp_size:u32 ignore_src:pred"},
    {"tex.1d.v4.f16.f32 {h, h, h, h}, [image, {f}], f", "d:f16[4] a:- f:f32"},
    {"tex.1d.v4.f32.f32 {f, f, f, f}, [image, {f}], i", "d:f32[4] a:- e:s32"},
    {"mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {d, d}, {d}, {d}, {d, d}",
     "d:f64[2] a:f64 b:f64 c:f64[2]"},
    {"mma.sync.aligned.m8n8k32.row.col.s32.s4.u4.s32 {r, s}, {t}, {u}, {r, s}",
     "d:s32[2] a:s4x8 b:u4x8 c:s32[2]"},
    {"mma.sync.aligned.m16n8k32.row.col.kind::f8f6f4.f16.e3m2.e2m1.f16 {r, s}, {r, s, t, u}, {t, "
     "u}, {r, s}",
     "d:f16x2[2] a:e3m2x4[4] b:e2m1p4x4[2] c:f16x2[2]"},
    {"mma.sp.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {f, f, f, f}, {r, s}, {t, u}, {f, f, "
     "f, f}, r, 0",
     "d:f32[4] a:bf16x2[2] b:bf16x2[2] c:f32[4] e:b32 f:u32"},
    {"wmma.load.a.sync.aligned.row.m16n16k16.s8 {r, s}, [a]", "r:s8x4[2] p:-"},
    {"wgmma.mma_async.sync.aligned.m64n8k8.f32.tf32.tf32 {f, f, f, f}, {r, s, t, u}, b, p, 1, 1",
     "d:f32[4] a:tf32[4] b_desc:u64 scale_d:pred imm_scale_a:s32 imm_scale_b:s32"},
    {"wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.s8 {r, s, t, u}, quad, b, p",
     "d:s32[4] a:s8x4[4] b_desc:u64 scale_d:pred"},
};

START_TEST(an_operand_has_the_type_that_it_means)
{
    ptxfe_node *instruction = NULL;
    ptxfe_module *module = module_with(operand_types[_i][0], &instruction);
    struct line line = {""};
    for (size_t i = 0; i < ptxfe_operand_count(instruction); i++) {
        ptxfe_node *operand = ptxfe_operand_at(instruction, i);
        ptxfe_operand_info info;
        ptxfe_type type = ptxfe_operand_type(instruction, operand);
        ck_assert(ptxfe_operand_info_of(instruction, operand, &info));
        ck_assert_ptr_eq(type.name, info.type);
        ck_assert_ptr_nonnull(ptxfe_operand(instruction, info.name));
        APPEND(&line, "%s%s:%s", i ? " " : "", info.name, info.type ? info.type : "-");
        if (info.length > 1)
            APPEND(&line, "[%u]", info.length);
    }
    ck_assert_str_eq(line.text, operand_types[_i][1]);
    ptxfe_module_free(module);
}
END_TEST

/* Threads may share a module that has not been bound, so long as they only read. */
START_TEST(reading_an_instruction_binds_nothing)
{
    ptxfe_node *copy = NULL;
    ptxfe_module *module = module_with("cp.async.ca.shared.global [r], [a], 4, p", &copy);
    ptxfe_node *last = ptxfe_operand_at(copy, 3);
    ptxfe_access access;
    ptxfe_operand_info info;
    ck_assert(ptxfe_access_of(copy, &access) && ptxfe_operand_info_of(copy, last, &info));
    ck_assert_ptr_eq(ptxfe_operand(copy, "src_size"), last);
    ck_assert_int_eq(ptxfe_bind(module), PTXFE_OK);
    ck_assert_ptr_eq(ptxfe_operand(copy, "ignore_src"), last);
    ptxfe_module_free(module);
}
END_TEST

static const ptxfe_type types[] = {
    {"pred", PTXFE_TYPE_PREDICATE, PTXFE_FLOAT_NONE, 1, 1},
    {"b128", PTXFE_TYPE_BITS, PTXFE_FLOAT_NONE, 128, 1},
    {"f64", PTXFE_TYPE_FLOAT, PTXFE_FLOAT_IEEE, 64, 1},
    {"f16x2", PTXFE_TYPE_FLOAT, PTXFE_FLOAT_IEEE, 16, 2},
    {"bf16", PTXFE_TYPE_FLOAT, PTXFE_FLOAT_BF16, 16, 1},
    {"e3m2x2", PTXFE_TYPE_FLOAT, PTXFE_FLOAT_E3M2, 8, 2},
    {"s8x4", PTXFE_TYPE_SIGNED, PTXFE_FLOAT_NONE, 8, 4},
    {"surfref", PTXFE_TYPE_SURFACE, PTXFE_FLOAT_NONE, 0, 1},
    {"global", PTXFE_TYPE_NONE, PTXFE_FLOAT_NONE, 0, 0},
};

START_TEST(a_type_is_found_by_name)
{
    ptxfe_type type = ptxfe_find_type(types[_i].name);
    ck_assert(type.kind == types[_i].kind && type.format == types[_i].format &&
              type.bits == types[_i].bits && type.lanes == types[_i].lanes);
}
END_TEST

static ptxfe_symbol *symbol_named(ptxfe_module *module, const ptxfe_node *place, const char *name)
{
    ptxfe_symbol *symbol = NULL;
    ck_assert_int_eq(ptxfe_lookup(module, place, name, &symbol), PTXFE_OK);
    return symbol;
}

START_TEST(modifiers_symbols_and_declarations_have_types_and_spaces)
{
    ptxfe_node *load = NULL;
    ptxfe_module *module = module_with("mov.u32 r, %tid.x; ld.shared::cta.s16 h, [tile]", &load);
    ck_assert_int_eq(ptxfe_modifier_space(load, "space"), PTXFE_SPACE_SHARED);
    ck_assert_int_eq(ptxfe_modifier_space(load, "scope"), PTXFE_SPACE_NONE);
    ck_assert_int_eq(ptxfe_modifier_type(load, "type").kind, PTXFE_TYPE_SIGNED);

    const ptxfe_symbol *input = symbol_named(module, load, "input");
    const ptxfe_node *declaration = ptxfe_symbol_info_of(input).declaration;
    ck_assert_int_eq(ptxfe_symbol_space(input), PTXFE_SPACE_PARAM_ENTRY);
    ck_assert_int_eq(ptxfe_declaration_space(declaration), PTXFE_SPACE_PARAM);
    ck_assert_str_eq(ptxfe_declaration_type(declaration).name, "u64");
    ck_assert_int_eq(ptxfe_declaration_type(load).kind, PTXFE_TYPE_NONE);
    ck_assert_int_eq(ptxfe_symbol_space(symbol_named(module, load, "argument")),
                     PTXFE_SPACE_PARAM_FUNC);
    ck_assert_int_eq(ptxfe_symbol_space(symbol_named(module, load, "quad")), PTXFE_SPACE_REG);
    ck_assert_int_eq(ptxfe_symbol_type(symbol_named(module, load, "image")).kind,
                     PTXFE_TYPE_TEXTURE);
    const ptxfe_symbol *tid = symbol_named(module, load, "%tid");
    ck_assert(ptxfe_symbol_space(tid) == PTXFE_SPACE_SREG && ptxfe_symbol_type(tid).bits == 32);
    ptxfe_module_free(module);
}
END_TEST

/* ---- Immediates. The bits are those in the machine code from ptxas 13.2. ---- */

static const struct {
    const char *text;
    uint64_t bits;
} immediates[] = {
    {"mov.f32 f, 1.1", 0x3f8ccccd},         {"mov.f32 f, 0d3FF199999999999A", 0x3f8ccccd},
    {"mov.f32 f, 1e300", 0x7f800000},       {"mov.f32 f, 0f7F800001", 0x7f800001},
    {"mov.f64 d, 1.1", 0x3ff199999999999a}, {"mov.f64 d, 0f3F8CCCCD", 0x3f8ccccd},
    {"mov.b64 a, 1.1", 0x3ff199999999999a}, {"mov.u16 h, 0x12345", 0x2345},
    {"cvt.s32.s8 r, 0x1ff", 0xff},          {"add.s32 r, s, -1", 0xffffffff},
    {"mov.pred p, 0x100000000", 1},         {"mov.b64 a, {r, -2}", 0xfffffffe},
};

START_TEST(an_immediate_has_the_bits_that_its_type_reads)
{
    ptxfe_node *instruction = NULL;
    ptxfe_module *module = module_with(immediates[_i].text, &instruction);
    ptxfe_node *last = ptxfe_operand_at(instruction, ptxfe_operand_count(instruction) - 1);
    if (ptxfe_kind_of(last) == PTXFE_NODE_VECTOR)
        last = ptxfe_child_at(last, PTXFE_FIELD_ELEMENTS, 1);
    uint64_t bits = 0;
    ck_assert(ptxfe_immediate_of(instruction, last, &bits));
    ck_assert_uint_eq(bits, immediates[_i].bits);
    ck_assert(!ptxfe_immediate_of(instruction, ptxfe_operand_at(instruction, 0), &bits));
    ptxfe_module_free(module);
}
END_TEST

/* ---- Registers that an asynchronous instruction holds ---- */

#define PRODUCT "wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.s8 {r, s, t, u}, quad, b, p; "
#define SPLIT "@p bra next; next: "
#define WAIT(groups) "wgmma.wait_group.sync.aligned " #groups "; "

/* The registers that are live at the label. */
static const char *const held[][2] = {
    {PRODUCT SPLIT WAIT(0) "ret", "r s t u quad "},
    {PRODUCT WAIT(0) SPLIT "ret", ""},
    {PRODUCT WAIT(1) SPLIT WAIT(0) "ret", "r s t u quad "},
    {PRODUCT "@p " WAIT(0) SPLIT WAIT(0) "ret", "r s t u quad "},
    {"@p bra next; " PRODUCT WAIT(0) "ret; next: " WAIT(0) "ret", ""},
    {"tcgen05.ld.sync.aligned.32x32b.x1.b32 {r}, [t]; " SPLIT "tcgen05.wait::ld.sync.aligned",
     "r "},
};

START_TEST(registers_are_live_until_the_wait)
{
    ptxfe_node *last = NULL;
    ptxfe_module *module = module_with(held[_i][0], &last);
    ptxfe_flow *flow = NULL;
    ck_assert_int_eq(ptxfe_flow_new(module, ptxfe_find_function(module, "kernel"), &flow),
                     PTXFE_OK);
    size_t index = 0;
    ptxfe_basic_block block;
    while (ptxfe_flow_block(flow, index, &block) == PTXFE_OK && !block.label)
        index++;
    static const char *const names[] = {"r", "s", "t", "u", "quad", "b"};
    struct line line = {""};
    for (int i = 0; i < COUNT(names); i++) {
        bool is_live = false;
        ck_assert_int_eq(ptxfe_flow_is_live(flow, index, PTXFE_BLOCK_START,
                                            symbol_named(module, last, names[i]), &is_live),
                         PTXFE_OK);
        if (is_live)
            APPEND(&line, "%s ", names[i]);
    }
    ck_assert_str_eq(line.text, held[_i][1]);
    ptxfe_flow_free(flow);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("facts", &tests);
    tcase_add_loop_test(tests, every_access_is_listed, 0, COUNT(accesses));
    tcase_add_loop_test(tests, the_brief_call_gives_the_first_access, 0, COUNT(first_accesses));
    tcase_add_loop_test(tests, an_operand_has_the_type_that_it_means, 0, COUNT(operand_types));
    tcase_add_loop_test(tests, a_type_is_found_by_name, 0, COUNT(types));
    tcase_add_test(tests, modifiers_symbols_and_declarations_have_types_and_spaces);
    tcase_add_loop_test(tests, an_immediate_has_the_bits_that_its_type_reads, 0, COUNT(immediates));
    tcase_add_loop_test(tests, registers_are_live_until_the_wait, 0, COUNT(held));
    tcase_add_test(tests, reading_an_instruction_binds_nothing);
    return suite;
}
