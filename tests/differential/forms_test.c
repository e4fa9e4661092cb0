/* Random instances of every form parse to that form and print as they were written. */
#include "ast/node.h"
#include "tests/differential/instances.h"
#include "tests/harness.h"

#include <stdlib.h>
#include <string.h>

enum { INSTANCES_PER_FORM = 24 };

/* The printer lines operands up in a column. */
static void drop_padding(char *text)
{
    char *gap = text + strcspn(text, " ");
    if (*gap) {
        const char *operands = gap + strspn(gap, " ");
        memmove(gap + 1, operands, strlen(operands) + 1);
    }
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
