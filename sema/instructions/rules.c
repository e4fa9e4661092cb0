#include "sema/instructions/rules.h"

#include "isa/phrase.h"
#include "sema/gates.h"
#include "sema/report.h"
#include "sema/types.h"

#include <string.h>

static const char *place_name(const struct isa_variant *variant, size_t place)
{
    return isa_string(isa_places[variant->form->places.first + place].name);
}

static unsigned traits_of_entity(const struct entity *entity)
{
    if (entity->kind == ENTITY_FUNCTION)
        return ISA_TRAIT_FUNCTION |
               (entity_declaration(entity)->word == WORD_ENTRY ? ISA_TRAIT_KERNEL : 0);
    if (entity->kind == ENTITY_VARIABLE)
        return ISA_TRAIT_VARIABLE | (entity_is_handle(entity) ? ISA_TRAIT_HANDLE : 0) |
               (entity->space == WORD_GLOBAL ? ISA_TRAIT_GLOBAL : 0) |
               (entity->space == WORD_SHARED ? ISA_TRAIT_SHARED : 0) |
               (entity->space == WORD_LOCAL ? ISA_TRAIT_LOCAL : 0);
    if (entity->kind != ENTITY_REGISTER && entity->kind != ENTITY_SPECIAL)
        return 0;
    const struct isa_type *type = &isa_types[sema_register_type(entity)];
    unsigned bits = type->bits;
    bool is_vector = sema_vector_length(entity) > 1;
    return (entity_special(entity) ? ISA_TRAIT_SPECIAL : ISA_TRAIT_REGISTER) |
           (is_vector ? ISA_TRAIT_VECTOR : 0) | (bits == 16 ? ISA_TRAIT_16_BIT : 0) |
           (bits == 32 ? ISA_TRAIT_32_BIT : 0) | (bits == 64 ? ISA_TRAIT_64_BIT : 0) |
           (type->kind == ISA_TYPE_SIGNED ? ISA_TRAIT_SIGNED : 0) |
           (type->kind == ISA_TYPE_UNSIGNED ? ISA_TRAIT_UNSIGNED : 0) |
           (type->kind == ISA_TYPE_PREDICATE ? ISA_TRAIT_PREDICATE : 0);
}

/* An operand has its own traits and those of what it is built on. */
static unsigned traits_of(const ptxfe_node *node)
{
    switch (node->kind) {
    case PTXFE_NODE_NAME:
        return ast_symbol(node) ? traits_of_entity(ast_symbol(node)->entity) : 0;
    case PTXFE_NODE_SINK:
        return ISA_TRAIT_SINK;
    case PTXFE_NODE_SELECT: {
        unsigned traits = traits_of(ast_child(node, 0));
        return traits ^ (traits & ISA_TRAIT_VECTOR ? ISA_TRAIT_VECTOR | ISA_TRAIT_ELEMENT
                                                   : ISA_TRAIT_SELECTED);
    }
    case PTXFE_NODE_OFFSET:
    case PTXFE_NODE_ELEMENT:
        return traits_of(ast_child(node, 0)) | ISA_TRAIT_OFFSET;
    case PTXFE_NODE_ADDRESS:
        return traits_of(ast_child(node, 0)) | (ast_child_count(node) > 1 ? ISA_TRAIT_OFFSET : 0) |
               (node->word == WORD_UNIFIED ? ISA_TRAIT_UNIFIED : 0);
    case PTXFE_NODE_VECTOR: {
        unsigned traits = ISA_TRAIT_BRACED | (ast_child_count(node) > 1 ? ISA_TRAIT_VECTOR : 0);
        AST_FOR_CHILDREN (element, node)
            traits |= element->kind == PTXFE_NODE_SINK ? ISA_TRAIT_PARTIAL : traits_of(element);
        return traits;
    }
    case PTXFE_NODE_LIST:
        return 0;
    default:
        return node->kind == PTXFE_NODE_UNARY && ast_symbol_in(node)
                   ? traits_of(ast_child(node, 0)) | ISA_TRAIT_NEGATED
                   : ISA_TRAIT_CONSTANT;
    }
}

static bool looks_at_operand(const struct isa_test *test)
{
    return test->kind == ISA_TEST_TRAIT || test->kind == ISA_TEST_RANGE;
}

static bool operand_passes(const ptxfe_node *node, const struct isa_test *test)
{
    if (test->kind == ISA_TEST_TRAIT)
        return traits_of(node) & test->value;
    struct isa_rows intervals = {(uint32_t)test->value, (uint32_t)(test->value >> 32)};
    struct constant value;
    return ast_is_constant(node) && ast_evaluate(NULL, node, &value) &&
           isa_is_in(intervals, (int64_t)value.bits);
}

/* The tests that isa_may_hold leaves open. */
static bool holds(const struct checker *checker, const ptxfe_node *instruction,
                  const struct isa_rule *rule, bool operands_are_sound)
{
    ISA_FOR_ROWS (struct isa_test, test, isa_tests, rule->condition.tests) {
        if (!looks_at_operand(test)) {
            if (!sema_module_passes(checker, test))
                return false;
            continue;
        }
        const ptxfe_node *node = ast_operand_in_place(instruction, test->subject);
        if (!operands_are_sound || (node && operand_passes(node, test)) == test->negated)
            return false;
    }
    return true;
}

/* The span of one modifier if the mnemonic is written without gaps, else of the whole. */
static ptxfe_span modifier_span(const ptxfe_node *mnemonic, size_t slot)
{
    const struct isa_variant *variant = mnemonic->variant;
    const char *name = isa_string(isa_slots[variant->form->slots.first + slot].name);
    ptxfe_span span = ast_span(mnemonic);
    if (span.end - span.start != variant->spelling->length)
        return span;
    uint32_t start = span.start + (uint32_t)strlen(variant->opcode_name);
    for (size_t i = 0; i < variant->modifier_count; i++) {
        uint32_t end = start + 1 + (uint32_t)strlen(variant->modifiers[i].value);
        if (variant->modifiers[i].slot == name)
            return (ptxfe_span){start, end};
        start = end;
    }
    return span;
}

/* What a rule's condition points at: an operand if it tests one, or else its modifiers. */
struct culprit {
    const ptxfe_node *node;
    ptxfe_span span; /* the part of the node, or NO_SPAN */
    const char *what;
};

static struct culprit find_culprit(struct checker *checker, const ptxfe_node *instruction,
                                   const struct isa_rule *rule)
{
    const ptxfe_node *mnemonic = ast_mnemonic(instruction);
    const struct isa_variant *variant = mnemonic->variant;
    struct arena *arena = &checker->scratch;
    ptxfe_span span = ast_span(mnemonic);
    const char *modifiers = "";
    bool is_all_named = true;
    ISA_FOR_ROWS (struct isa_test, test, isa_tests, rule->condition.tests) {
        bool is_of_operand = looks_at_operand(test) || test->kind == ISA_TEST_PRESENT;
        const ptxfe_node *node =
            is_of_operand ? ast_operand_in_place(instruction, test->subject) : NULL;
        if (node)
            return (struct culprit){
                node, NO_SPAN,
                arena_format(arena, "%s '%s' of '%s'",
                             test->kind == ISA_TEST_TRAIT   ? "this kind of operand"
                             : test->kind == ISA_TEST_RANGE ? "this value of operand"
                                                            : "operand",
                             place_name(variant, test->subject), isa_short_name(variant))};
        size_t word = test->kind == ISA_TEST_SLOT ? isa_slot_word(variant, test->subject) : 0;
        is_all_named &= word != 0;
        if (word && !*modifiers)
            span = modifier_span(mnemonic, test->subject);
        if (word)
            modifiers = arena_format(arena, "%s%s'.%s'", modifiers, *modifiers ? " and " : "",
                                     isa_word_text(word));
    }

    if (!*modifiers || !is_all_named)
        return (struct culprit){mnemonic, span,
                                arena_format(arena, "'%s'", variant->spelling->text)};
    bool is_pair = rule->condition.tests.count > 1;
    return (struct culprit){mnemonic, span,
                            arena_format(arena, "%s%s in '%s'", is_pair ? "combining " : "",
                                         modifiers, isa_short_name(variant))};
}

/* Which of several unmet requirements to report: the one that fewest targets meet, since a
 * target is the harder to change, and then the one with the latest version. */
static unsigned urgency(const struct checker *checker, const struct isa_rule *rule)
{
    unsigned shut_out = 64 - (unsigned)__builtin_popcountll(rule->targets);
    return (sema_meets(checker, 0, rule->targets) ? 0 : shut_out << 16) | rule->value;
}

static void report_worst_lack(struct checker *checker, const ptxfe_node *instruction,
                              bool operands_are_sound)
{
    const struct isa_variant *variant = ast_variant(instruction);
    const struct isa_rule *worst = NULL;
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, variant->form->rules)
        if (rule->kind == ISA_RULE_NEEDS && !sema_meets(checker, rule->value, rule->targets) &&
            isa_may_hold(variant, &rule->condition) &&
            holds(checker, instruction, rule, operands_are_sound) &&
            (!worst || urgency(checker, rule) > urgency(checker, worst)))
            worst = rule;
    if (!worst)
        return;
    struct culprit culprit = find_culprit(checker, instruction, worst);
    sema_report_needs(checker, culprit.node, culprit.what, worst);
    sema_narrow(checker, culprit.span);
}

static void report_refusal(struct checker *checker, const ptxfe_node *instruction,
                           const struct isa_rule *rule)
{
    struct culprit culprit = find_culprit(checker, instruction, rule);
    sema_error(checker, CODE_INSTRUCTION_RULE, culprit.node, "%s", isa_string(rule->text));
    sema_narrow(checker, culprit.span);
}

static void run_check(struct checker *checker, const ptxfe_node *instruction, size_t check)
{
#define RULE_ADDRESS(name) sema_rule_##name,
    static void (*const checks[])(struct checker *,
                                  const ptxfe_node *) = {ISA_CHECKS(RULE_ADDRESS) NULL};
    checks[check](checker, instruction);
}

/* Whether a `needs` asks for nothing that the module does not already need and have. */
static bool is_already_required(const struct checker *checker, const struct isa_rule *rule)
{
    return rule->value <= checker->verdict->needed_version &&
           !(checker->verdict->fitting_targets & ~rule->targets) &&
           sema_meets(checker, rule->value, rule->targets);
}

void sema_apply_rules(struct checker *checker, const ptxfe_node *instruction,
                      bool operands_are_sound)
{
    const struct isa_variant *variant = ast_variant(instruction);
    bool passes = sema_passes_gate(checker, variant->version, variant->targets);
    size_t errors = checker->diagnostics->error_count;
    for (size_t i = 0; i < variant->rule_count; i++) {
        const struct isa_rule *rule = variant->rules[i];
        if (rule->kind == ISA_RULE_NEEDS ? is_already_required(checker, rule) : !operands_are_sound)
            continue;
        if (!holds(checker, instruction, rule, operands_are_sound))
            continue;
        if (rule->kind == ISA_RULE_NEEDS)
            passes &= sema_passes_gate(checker, rule->value, rule->targets);
        else if (rule->kind == ISA_RULE_CHECK)
            run_check(checker, instruction, rule->value);
        else
            report_refusal(checker, instruction, rule);
        if (checker->diagnostics->error_count > errors)
            return;
    }
    if (!passes)
        report_worst_lack(checker, instruction, operands_are_sound);
}
