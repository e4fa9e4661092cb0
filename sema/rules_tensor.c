/* The rules of matrix and texture instructions that no clause of the description can state. */
#include "sema/instruction.h"

#include <inttypes.h>
#include <string.h>

/* The first instruction with a .cta_group in the latest function to have one. */
struct instruction_state {
    const ptxfe_node *function;
    const ptxfe_node *mnemonic;
};

void sema_rule_one_cta_group(struct checker *checker, ptxfe_node *instruction)
{
    if (!checker->function)
        return;
    if (!checker->instructions)
        checker->instructions = ARENA_NEW(&checker->scratch, struct instruction_state);
    struct instruction_state *first = checker->instructions;
    const ptxfe_node *mnemonic = ast_mnemonic(instruction);
    if (first->function != checker->function)
        *first = (struct instruction_state){checker->function, mnemonic};

    const char *found = isa_slot_value(mnemonic->variant, "cta_group");
    const char *wanted = isa_slot_value(first->mnemonic->variant, "cta_group");
    if (strcmp(found, wanted) == 0)
        return;
    report_error(checker->diagnostics, ast_span(mnemonic),
                 "this is .%s, but the function already uses .%s; give all its tcgen05 "
                 "instructions the same group",
                 found, wanted);
    report_note(checker->diagnostics, ast_span(first->mnemonic), "'.%s' is first used here",
                wanted);
}

static bool is_same_register(const ptxfe_node *a, const ptxfe_node *b)
{
    return a->kind == PTXFE_NODE_NAME && b->kind == PTXFE_NODE_NAME &&
           ast_symbol(a)->entity == ast_symbol(b)->entity &&
           ast_symbol(a)->number == ast_symbol(b)->number;
}

/* Each result of tcgen05.ld needs a register of its own. There are 129 at most. */
void sema_rule_distinct_results(struct checker *checker, ptxfe_node *instruction)
{
    const ptxfe_node *loaded = sema_operand(instruction, "r");
    const ptxfe_node *reduced = sema_operand(instruction, "redval");
    if (reduced && reduced->kind == PTXFE_NODE_VECTOR)
        reduced = ast_children(reduced);
    AST_FOR_CHILDREN (element, loaded) {
        bool is_repeated = reduced && is_same_register(element, reduced);
        for (const ptxfe_node *earlier = ast_children(loaded); earlier < element; earlier++)
            is_repeated |= is_same_register(element, earlier);
        if (is_repeated) {
            report_error(checker->diagnostics, ast_span(element),
                         "'%.80s' receives two results; give each a register of its own",
                         ast_text(element));
            return;
        }
    }
}

/* The values that one half of a selector may have. */
struct choices {
    unsigned mask;
    const char *text;
};

static bool check_choice(struct checker *checker, const ptxfe_node *node, const char *what,
                         struct choices choices)
{
    struct constant value;
    if (!sema_is_constant(node) || !sema_evaluate(NULL, node, &value))
        return true;
    /* ptxas looks only at integers. */
    if (value.type == CONSTANT_SINGLE || value.type == CONSTANT_DOUBLE ||
        (value.bits < 4 && (choices.mask >> value.bits & 1)))
        return true;
    report_error(checker->diagnostics, ast_span(node), "the %s must be %s here, not %" PRId64, what,
                 choices.text, (int64_t)value.bits);
    return false;
}

/* A selector is {byte, thread}: where the scale factors start, and which threads hold them. */
void sema_rule_scale_selectors(struct checker *checker, ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_mnemonic(instruction)->variant;
    const struct choices any = {0xf, "from 0 to 3"};
    struct choices bytes = {0x5, "0 or 2"};
    if (isa_has_modifier(variant, "kind::mxf8f6f4"))
        bytes = any;
    else if (isa_has_modifier(variant, "scale_vec::4X"))
        bytes = (struct choices){0x1, "0"};

    const ptxfe_node *a = ast_children(sema_operand(instruction, "scale_a_selector"));
    const ptxfe_node *b = ast_children(sema_operand(instruction, "scale_b_selector"));
    if (check_choice(checker, &a[0], "byte of A's scale", bytes) &&
        check_choice(checker, &a[1], "thread of A's scale", (struct choices){0x3, "0 or 1"}) &&
        check_choice(checker, &b[0], "byte of B's scale", bytes))
        check_choice(checker, &b[1], "thread of B's scale", any);
}

/* Applies with independent textures, when the operand is a variable. */
void sema_rule_sampler_query(struct checker *checker, ptxfe_node *instruction)
{
    const ptxfe_node *operand = sema_operand(instruction, "a");
    const struct ptxfe_symbol *symbol = sema_base_symbol(operand);
    if (symbol->entity->type == WORD_SAMPLERREF)
        return;
    report_error(checker->diagnostics, ast_span(operand),
                 "with texmode_independent this attribute belongs to a .samplerref, but '%.80s' is "
                 "a texture",
                 symbol->name->text);
    sema_note_declaration(checker, symbol);
}
