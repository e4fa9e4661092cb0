/* Random instances of every form parse to that form and print as they were written. */
#include "ast/form.h"
#include "ast/node.h"
#include "tests/differential/instances.h"
#include "tests/harness.h"

#include <stdlib.h>
#include <string.h>

enum { INSTANCES_PER_FORM = 24 };

/* The printer lines operands up in a column, and wraps long lists of them. */
static void drop_padding(char *text)
{
    for (const char *next = text; *next;) {
        size_t gap = strspn(next, " \n");
        *text++ = (char)(gap ? ' ' : *next);
        next += gap ? gap : 1;
    }
    *text = '\0';
}

/* Where two forms overlap, the parser takes the first. */
static bool leads_to(const struct isa_variant *parsed_as, const struct isa_variant *drawn)
{
    const struct isa_spelling *spelling = parsed_as->spelling;
    const struct isa_variant *end = spelling->variants + spelling->variant_count;
    for (const struct isa_variant *next = parsed_as; next < end; next++)
        if (next->form == drawn->form && next->operand_count == parsed_as->operand_count)
            return true;
    return false;
}

static ptxfe_step check_type(ptxfe_node *name, void *instruction)
{
    const struct isa_operand *operand = ast_operand_holding(instruction, name).isa;
    ck_assert_msg(operand->kind != ISA_OPERAND_VALUE || ptxfe_operand_type(instruction, name).bits,
                  "%s: '%s' has no type", ptxfe_mnemonic(instruction), operand->name);
    return PTXFE_CONTINUE;
}

/* The description states types, accesses and effects apart, so they could disagree. */
static void check_facts(const ptxfe_node *instruction, const char *text)
{
    ptxfe_walk(instruction, &(ptxfe_visitor){.name = check_type}, (void *)instruction);
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    size_t count = 0;
    ck_assert_int_eq(ptxfe_accesses_of(instruction, accesses, &count), PTXFE_OK);
    ck_assert_msg(count < PTXFE_MAX_ACCESSES, "%s may have more accesses than fit", text);
    unsigned effects = 0;
    for (const ptxfe_memory_access *access = accesses; access < accesses + count; access++) {
        effects |= (access->reads ? ISA_EFFECT_READS_MEMORY : 0U) |
                   (access->writes ? ISA_EFFECT_WRITES_MEMORY : 0U);
        ck_assert_msg(access->space && __builtin_popcount(access->align) == 1, "%s", text);
    }
    unsigned stated =
        ast_variant(instruction)->effects & (ISA_EFFECT_READS_MEMORY | ISA_EFFECT_WRITES_MEMORY);
    ck_assert_msg(count == 0 || effects == stated, "%s: accesses and effects differ", text);
}

static void try_instance(struct dice *dice, ptxfe_opcode opcode, const struct isa_form *form)
{
    const char *syntax = isa_form_syntax(dice->arena, opcode, form);
    struct instance instance;
    ck_assert_msg(draw_instance(dice, opcode, form, false, &instance), "nothing fits %s", syntax);
    const char *text = instance_text(dice->arena, &instance);
    ptxfe_module *module = parsed(text);
    const ptxfe_node *instruction = ast_first(ptxfe_module_root(module));
    ck_assert_msg(leads_to(ast_variant(instruction), &instance.variant), "%s is not read as %s",
                  text, syntax);
    check_facts(instruction, text);
    char *printed = ptxfe_to_string(instruction, 0);
    ck_assert_ptr_nonnull(printed);
    drop_padding(printed);
    ck_assert_str_eq(printed, text);
    free(printed);
    ptxfe_module_free(module);
}

static void try_opcode(void *context)
{
    struct dice *dice = context;
    ptxfe_opcode opcode = (ptxfe_opcode)dice->state; /* it is its own seed */
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, isa_opcodes[opcode].forms)
        for (size_t i = 0; i < INSTANCES_PER_FORM; i++)
            try_instance(dice, opcode, form);
}

START_TEST(instances_parse_to_their_form_and_print_back)
{
    struct arena arena = {0};
    struct dice dice = {.arena = &arena, .state = (uint64_t)_i};
    ck_assert(arena_try(&arena, NULL, try_opcode, &dice));
    arena_free(&arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("forms", &tests);
    tcase_add_loop_test(tests, instances_parse_to_their_form_and_print_back, 1, PTXFE_OPCODE_COUNT);
    return suite;
}
