/* The rules of memory instructions that no clause of the description can state. */
#include "sema/instructions/rules.h"
#include "sema/report.h"

#include <inttypes.h>
#include <string.h>

/* False for a register. */
static bool is_known(const ptxfe_node *node, struct constant *value)
{
    return ast_is_constant(node) && ast_evaluate(NULL, node, value);
}

static void require_not_above(struct checker *checker, const ptxfe_node *instruction,
                              const char *part, const char *whole)
{
    const ptxfe_node *node = ast_operand(instruction, part);
    struct constant value;
    struct constant limit;
    if (is_known(node, &value) && is_known(ast_operand(instruction, whole), &limit) &&
        (uint32_t)value.bits > (uint32_t)limit.bits)
        sema_error(checker, CODE_OPERAND_RANGE, node,
                   "operand '%s' is %" PRId64 ", but must be from 0 to '%s', which is %" PRId64,
                   part, (int64_t)value.bits, whole, (int64_t)limit.bits);
}

void sema_rule_copy_source_size(struct checker *checker, const ptxfe_node *instruction)
{
    require_not_above(checker, instruction, "src_size", "cp_size");
}

void sema_rule_policy_sizes(struct checker *checker, const ptxfe_node *instruction)
{
    require_not_above(checker, instruction, "primary_size", "total_size");
}

void sema_rule_policy_fraction(struct checker *checker, const ptxfe_node *instruction)
{
    const ptxfe_node *node = ast_operand(instruction, "fraction");
    struct constant value;
    if (is_known(node, &value) && (constant_as_double(value) <= 0 || constant_as_double(value) > 1))
        sema_error(checker, CODE_OPERAND_RANGE, node,
                   "the fraction of accesses must be above 0.0 and at most 1.0");
}

/* cvta, mapa and getctarank take a variable for its address in the space that they name. */
void sema_rule_symbol_space(struct checker *checker, const ptxfe_node *instruction)
{
    const ptxfe_node *node = ast_operand(instruction, "a");
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    const struct isa_variant *variant = ast_variant(instruction);
    const char *space =
        variant->opcode == PTXFE_OP_CVTA ? isa_slot_value(variant, "space") : "shared";
    int length = (int)strcspn(space, ":");
    if (symbol->entity->kind == ENTITY_VARIABLE &&
        strncmp(word_spelling(symbol->entity->space) + 1, space, (size_t)length) == 0)
        return;
    sema_error(checker, CODE_VARIABLE_SPACE, node,
               "'%s' takes an address in .%.*s memory, but '%.80s' is %s", variant->spelling->text,
               length, space, symbol->name->text, sema_describe_symbol(checker, symbol));
    sema_note_declaration(checker, symbol);
}

/* For an access through a register that must reach the parameters of a .func. */
void sema_rule_function_parameter(struct checker *checker, const ptxfe_node *instruction)
{
    if (checker->function && checker->function->word == WORD_ENTRY)
        sema_error(checker, CODE_PARAMETER_ACCESS, ast_operand(instruction, "a"),
                   "in a kernel, '%s' must name a .param variable of a call; a register can "
                   "point only to the kernel's own read-only parameters",
                   ast_text(ast_mnemonic(instruction)));
}
