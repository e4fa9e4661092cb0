/* -Wuninitialized for a call: an argument in a .param variable that nothing stores to. */
#include "lint/conditions.h"

struct mentions {
    struct arena *scratch;
    struct pointer_map is_set; /* by symbol */
    bool is_in_call;
};

/* Any other mention may be a store, or may lead to one. */
static void note_mention(void *context, ptxfe_node *name, unsigned role)
{
    struct mentions *mentions = context;
    if (names_a(name, ENTITY_VARIABLE) && (!mentions->is_in_call || role & ISA_WRITE))
        *pointer_map_at(mentions->scratch, &mentions->is_set, ast_symbol(name)) = 1;
}

static void judge_call(struct linter *linter, const struct mentions *mentions, uint32_t step)
{
    const ptxfe_node *arguments = ast_operand(lint_instruction(linter, step), "arguments");
    if (!arguments || !ast_has_branch(arguments))
        return;
    AST_FOR_CHILDREN (argument, arguments) {
        const struct entity *entity = entity_of(argument);
        if (!entity || entity->space != WORD_PARAM || entity->parameter ||
            lint_may_be_empty(entity) ||
            pointer_map_find(&mentions->is_set, ast_symbol(argument)) ||
            !lint_can_run(linter, step))
            continue;
        ast_warning(linter->found, CODE_UNINITIALIZED, argument,
                    "'%.80s' is passed, but nothing is stored in it", ast_text(argument));
        ast_note(linter->found, entity->name, "it is declared here");
    }
}

void lint_unset_arguments(struct linter *linter)
{
    if (!linter->calls.count || !lint_wants(linter, CODE_UNINITIALIZED))
        return;
    const struct ssa *ssa = flow_steps(linter->flow);
    struct mentions mentions = {.scratch = linter->scratch};
    for (uint32_t step = 0; step < ssa->end_step; step++) {
        mentions.is_in_call = lint_opcode(linter, step) == PTXFE_OP_CALL;
        if (ssa->steps[step].names_others)
            ast_visit_roles(lint_instruction(linter, step), note_mention, &mentions);
    }
    for (size_t i = 0; i < linter->calls.count; i++)
        judge_call(linter, &mentions, linter->calls.items[i]);
}
