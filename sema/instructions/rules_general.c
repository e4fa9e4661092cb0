/* The rules of moves, conversions, warp and video instructions that no clause of the description
 * can state. */
#include "sema/directives/architectures.h"
#include "sema/instructions/rules.h"
#include "sema/report.h"

#include <string.h>

/* The ISA keeps the low half, but today's ptxas then takes the whole module for 32-bit code. */
void sema_rule_narrow_address(struct checker *checker, const ptxfe_node *instruction)
{
    const ptxfe_node *source = ast_operand(instruction, "a");
    const ptxfe_symbol *symbol = ast_symbol_in(source);
    if (checker->dialect.address_size == 64 && symbol && symbol->entity->space == WORD_GLOBAL)
        sema_warning(checker, CODE_TRUNCATED_ADDRESS, source,
                     "this keeps only part of the 64-bit address of '%.80s'; write mov.u64",
                     symbol->name->text);
}

static bool asks_for_cta_memory(const ptxfe_node *function)
{
    AST_FOR_FIELD (directive, function, PTXFE_FIELD_DIRECTIVES)
        if (directive->kind == PTXFE_NODE_QUALIFIER && directive->word == WORD_MINPERCTAMEMORY)
            return true;
    return false;
}

void sema_rule_cta_memory(struct checker *checker, const ptxfe_node *instruction)
{
    static const char prefix[] = "%perctamemory";
    const ptxfe_node *source = ast_operand(instruction, "a");
    const ptxfe_symbol *symbol = ast_symbol_in(source);
    if (symbol && strncmp(symbol->name->text, prefix, sizeof prefix - 1) == 0 &&
        checker->function && !asks_for_cta_memory(checker->function))
        sema_error(checker, CODE_SPECIAL_REGISTER, source,
                   "'%s' can be read only in a kernel that has .minperctamemory",
                   symbol->name->text);
}

void sema_rule_converged_warp(struct checker *checker, const ptxfe_node *instruction)
{
    const struct isa_target *latest = sema_latest_architecture(checker);
    if (latest->number >= 70 && !checker->dialect.header_is_broken)
        sema_warning(checker, CODE_MISSING_SYNC, ast_mnemonic(instruction),
                     "without .sync the result is unpredictable on %s, where the threads of a warp "
                     "need not run together; add .sync, and a member mask as the last operand",
                     isa_string(latest->name));
}

/* Only the merge form writes part of a word. ptxas reads .b01 as no selector at all. */
void sema_rule_whole_result(struct checker *checker, const ptxfe_node *instruction)
{
    const ptxfe_node *selector = ast_child(ast_operand(instruction, "d"), 1);
    if (strcmp(ast_text(selector), "b01") != 0)
        sema_error(checker, CODE_SELECTOR, selector, "%s",
                   ast_operand(instruction, "c")
                       ? "this instruction writes a whole word; remove the selector"
                       : "a selector on the result needs a fourth operand, to fill the rest");
}
