/* Checks one instruction. Nine operands in ten are plain registers or small integers, and a quick
 * look passes those without the full rules. It never refuses: whatever it doubts gets them. */
#include "sema/instructions/instruction.h"

#include "sema/gates.h"
#include "sema/instructions/addresses.h"
#include "sema/instructions/operands.h"
#include "sema/instructions/rules.h"
#include "sema/names.h"
#include "sema/report.h"
#include "sema/shared_memory.h"
#include "sema/types.h"

#define INTEGER_REGISTERS(bits)                                                                    \
    (1U << sema_type_row(WORD_B##bits) | 1U << sema_type_row(WORD_U##bits) |                       \
     1U << sema_type_row(WORD_S##bits))

enum quick_look { SOUND, DOUBTFUL, UNRESOLVED };

static inline enum quick_look look_at_register(struct checker *checker, const ptxfe_node *name,
                                               uint32_t types)
{
    const ptxfe_symbol *symbol = sema_resolve(checker, name);
    if (!symbol)
        return UNRESOLVED;
    return sema_is_scalar_register(symbol->entity, types) ? SOUND : DOUBTFUL;
}

/* So short a literal cannot overflow. */
static inline bool is_small_integer(const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_INTEGER && (node->flags & NODE_COMPACT);
}

/* [r] or [r+4] */
static inline bool is_plain_address(const ptxfe_node *node)
{
    return node->word == WORD_NONE && ast_child(node, 0)->kind == PTXFE_NODE_NAME &&
           (ast_child_count(node) == 1 || is_small_integer(ast_child(node, 1)));
}

/* sema_rule_call judges these. */
static inline bool is_part_of_call(const struct isa_operand *operand)
{
    return operand->kind == ISA_OPERAND_CALLEE || operand->kind == ISA_OPERAND_PROTOTYPE ||
           operand->kind == ISA_OPERAND_LIST;
}

static inline enum quick_look
look_at_operand(struct checker *checker, const struct isa_operand *operand, const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_NAME && operand->kind == ISA_OPERAND_VALUE)
        return look_at_register(checker, node, operand->plain_registers);
    if (operand->takes_any_integer && is_small_integer(node))
        return SOUND;
    if (operand->kind == ISA_OPERAND_ADDRESS && node->kind == PTXFE_NODE_ADDRESS &&
        !(operand->options & ISA_OPTION_UNTYPED) && is_plain_address(node)) {
        bool is_wide = operand->spaces & (ISA_SPACE_GENERIC | ISA_SPACE_GLOBAL);
        uint32_t types = operand->spaces == ISA_SPACE_TMEM ? 0 : INTEGER_REGISTERS(64);
        return look_at_register(checker, ast_child(node, 0),
                                is_wide ? types : types | INTEGER_REGISTERS(32));
    }
    if (operand->kind == ISA_OPERAND_LABEL && node->kind == PTXFE_NODE_NAME) {
        sema_check_label_use(checker, node);
        return SOUND;
    }
    if (is_part_of_call(operand))
        return DOUBTFUL;
    return sema_resolve_all(checker, node) ? DOUBTFUL : UNRESOLVED;
}

static bool check_label_operand(const struct operand_use *use, const ptxfe_node *node)
{
    if (node->kind != PTXFE_NODE_NAME)
        return sema_operand_error(use, CODE_NOT_A_LABEL, node, "must be a plain name");
    if (use->operand->kind == ISA_OPERAND_LABELS &&
        ast_symbol(node)->entity->kind != ENTITY_BRANCH_TARGETS)
        return sema_operand_error(
            use, CODE_NOT_A_LABEL, node, "must name a .branchtargets list, but '%.80s' is %s",
            ast_text(node), sema_describe_symbol(use->checker, ast_symbol(node)));
    return true;
}

static bool check_operand(const struct operand_use *use, const ptxfe_node *node);

/* Of the second of a pair, ptxas asks only that it is a predicate. */
static bool is_special_predicate(const struct operand_use *use, const ptxfe_node *node)
{
    const struct entity *entity = node->kind == PTXFE_NODE_NAME ? ast_symbol(node)->entity : NULL;
    return entity && entity_special(entity) && use->operand->role & ISA_WRITE &&
           use->operand->registers & entity_special(entity)->types & 1U << sema_type_row(WORD_PRED);
}

static bool check_parts(const struct operand_use *use, const ptxfe_node *node)
{
    if (ast_child(node, 0)->kind == PTXFE_NODE_SINK && ast_child(node, 1)->kind == PTXFE_NODE_SINK)
        return sema_operand_error(use, CODE_SINK, node, "cannot discard both of its results");
    for (size_t i = 0; i < use->operand->part_count; i++) {
        struct operand_use part = *use;
        part.operand = &use->operand->parts[i];
        if (i == 1 && is_special_predicate(&part, ast_child(node, i)))
            return sema_operand_warning(&part, ast_child(node, i), "a writable register");
        if (!check_operand(&part, ast_child(node, i)))
            return false;
    }
    return true;
}

/* Reports no error: if this does not fit either, the usual reading explains why. */
static bool fits_alternative(const struct operand_use *use, const ptxfe_node *node)
{
    struct operand_use other = *use;
    other.operand = use->operand->alternative;
    size_t reported = use->checker->diagnostics->list.count;
    if (sema_check_value(&other, node))
        return true;
    diagnostics_truncate(use->checker->diagnostics, reported);
    return false;
}

static bool check_operand(const struct operand_use *use, const ptxfe_node *node)
{
    switch (use->operand->kind) {
    case ISA_OPERAND_VALUE:
        return (use->operand->alternative && fits_alternative(use, node)) ||
               sema_check_value(use, node);
    case ISA_OPERAND_ADDRESS:
        return sema_check_address(use, node);
    case ISA_OPERAND_TEXTURE:
    case ISA_OPERAND_TEXTURE_SAMPLER:
    case ISA_OPERAND_SAMPLER:
    case ISA_OPERAND_SURFACE:
        return sema_check_handle(use, node);
    case ISA_OPERAND_PAIR:
    case ISA_OPERAND_GROUP:
        return check_parts(use, node);
    default:
        return is_part_of_call(use->operand) || check_label_operand(use, node);
    }
}

/* Checks the operands whose bits are in `chosen`. After one fault the next is likely to have the
 * same cause, such as a wrong type in the mnemonic, so it stops there. */
static bool check_operands(struct checker *checker, const struct isa_variant *variant,
                           const ptxfe_node *instruction, uint32_t chosen)
{
    struct nodes nodes = ast_operands(instruction);
    for (; chosen; chosen &= chosen - 1) {
        int i = __builtin_ctz(chosen);
        struct operand_use use = {checker, variant, &variant->operands[i],
                                  ast_guard(instruction) != NULL};
        sema_note_shared_variables(checker, nodes_at(nodes, (size_t)i));
        if (!check_operand(&use, nodes_at(nodes, (size_t)i)))
            return false;
    }
    return true;
}

static void check_guard(struct checker *checker, const ptxfe_node *guard)
{
    const ptxfe_node *name = guard->kind == PTXFE_NODE_NAME ? guard : ast_child(guard, 0);
    if (look_at_register(checker, name, 1U << sema_type_row(WORD_PRED)) != DOUBTFUL)
        return;
    sema_error(checker, CODE_GUARD, name, "a guard must be a .pred register, but '%.80s' is %s",
               ast_text(name), sema_describe_symbol(checker, ast_symbol(name)));
    sema_note_declaration(checker, ast_symbol(name));
}

void sema_check_instruction(struct checker *checker, const ptxfe_node *instruction)
{
    struct nodes children = ast_children(instruction);
    if (ast_has_guard(instruction))
        check_guard(checker, nodes_take(&children));
    const struct isa_variant *variant = nodes_take(&children)->variant;
    if (!variant->form)
        return;
    uint32_t doubtful = 0;
    bool all_resolve = true;
    for (unsigned i = 0; i < variant->operand_count; i++) {
        enum quick_look look =
            look_at_operand(checker, &variant->operands[i], nodes_at(children, i));
        doubtful |= (uint32_t)(look == DOUBTFUL) << i;
        all_resolve &= look != UNRESOLVED;
    }
    bool is_sound = !doubtful || check_operands(checker, variant, instruction, doubtful);
    bool has_rules = doubtful ? variant->rule_count : variant->has_rules_for_plain;
    if (has_rules || !sema_passes_gate(checker, variant->version, variant->targets))
        sema_apply_rules(checker, instruction, is_sound && all_resolve);
}
