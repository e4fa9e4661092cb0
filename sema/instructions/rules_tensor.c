/* The rules of matrix and texture instructions that no clause of the description can state. */
#include "sema/instructions/rules.h"
#include "sema/report.h"

#include <inttypes.h>
#include <string.h>

void sema_rule_one_cta_group(struct checker *checker, const ptxfe_node *instruction)
{
    if (!checker->function)
        return;
    const ptxfe_node *mnemonic = ast_mnemonic(instruction);
    if (!checker->body.cta_group)
        checker->body.cta_group = mnemonic;
    const char *found = isa_slot_value(mnemonic->variant, "cta_group");
    const char *wanted = isa_slot_value(checker->body.cta_group->variant, "cta_group");
    if (strcmp(found, wanted) == 0)
        return;
    sema_error(checker, CODE_CTA_GROUP, mnemonic,
               "this is .%s, but the function already uses .%s; give all its tcgen05 "
               "instructions the same group",
               found, wanted);
    sema_note(checker, checker->body.cta_group, "'.%s' is first used here", wanted);
}

static bool is_same_register(const ptxfe_node *a, const ptxfe_node *b)
{
    return a->kind == PTXFE_NODE_NAME && b->kind == PTXFE_NODE_NAME &&
           ast_symbol(a) == ast_symbol(b);
}

/* Each result of tcgen05.ld needs a register of its own. There are 129 at most. */
void sema_rule_distinct_results(struct checker *checker, const ptxfe_node *instruction)
{
    const ptxfe_node *loaded = ast_operand(instruction, "r");
    const ptxfe_node *reduced = ast_operand(instruction, "redval");
    if (reduced && reduced->kind == PTXFE_NODE_VECTOR)
        reduced = ast_child(reduced, 0);
    for (size_t i = 0; i < ast_child_count(loaded); i++) {
        const ptxfe_node *element = ast_child(loaded, i);
        bool is_repeated = reduced && is_same_register(element, reduced);
        AST_FOR_NODES (earlier, nodes_slice(ast_children(loaded), 0, i))
            is_repeated |= is_same_register(element, earlier);
        if (is_repeated) {
            sema_error(checker, CODE_REPEATED_RESULT, element,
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
    if (!ast_is_constant(node) || !ast_evaluate(NULL, node, &value))
        return true;
    /* ptxas looks only at integers. */
    if (value.type == CONSTANT_SINGLE || value.type == CONSTANT_DOUBLE ||
        (value.bits < 4 && (choices.mask >> value.bits & 1)))
        return true;
    sema_error(checker, CODE_OPERAND_RANGE, node, "the %s must be %s here, not %" PRId64, what,
               choices.text, (int64_t)value.bits);
    return false;
}

/* A selector is {byte, thread}: where the scale factors start, and which threads hold them. */
void sema_rule_scale_selectors(struct checker *checker, const ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    const struct choices any = {0xf, "from 0 to 3"};
    struct choices bytes = {0x5, "0 or 2"};
    if (isa_has_modifier(variant, "kind::mxf8f6f4"))
        bytes = any;
    else if (isa_has_modifier(variant, "scale_vec::4X"))
        bytes = (struct choices){0x1, "0"};

    const ptxfe_node *a = ast_operand(instruction, "scale_a_selector");
    const ptxfe_node *b = ast_operand(instruction, "scale_b_selector");
    if (check_choice(checker, ast_child(a, 0), "byte of A's scale", bytes) &&
        check_choice(checker, ast_child(a, 1), "thread of A's scale",
                     (struct choices){0x3, "0 or 1"}) &&
        check_choice(checker, ast_child(b, 0), "byte of B's scale", bytes))
        check_choice(checker, ast_child(b, 1), "thread of B's scale", any);
}

/* Applies with independent textures, when the operand is a variable. */
void sema_rule_sampler_query(struct checker *checker, const ptxfe_node *instruction)
{
    const ptxfe_node *operand = ast_operand(instruction, "a");
    const ptxfe_symbol *symbol = ast_symbol_in(operand);
    if (symbol->entity->type == WORD_SAMPLERREF)
        return;
    sema_error(checker, CODE_HANDLE, operand,
               "with texmode_independent this attribute belongs to a .samplerref, but '%.80s' is "
               "a texture",
               symbol->name->text);
    sema_note_declaration(checker, symbol);
}
