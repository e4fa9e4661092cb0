#include "views/explain/forms.h"

#include "views/explain/page.h"
#include "views/explain/wording.h"

#define FORMAT(...) arena_format(&out->scratch, __VA_ARGS__)

/* Lines under one label, with no line twice. */
struct paragraph {
    const char *label;
    VECTOR(const char *) lines;
};

static void write_line(struct output *out, struct paragraph *paragraph, const char *text)
{
    for (size_t i = 0; i < paragraph->lines.count; i++)
        if (strcmp(paragraph->lines.items[i], text) == 0)
            return;
    write_paragraph(out, paragraph->lines.count ? "" : paragraph->label, text);
    VECTOR_PUSH(&out->scratch, &paragraph->lines, text);
}

static const char *under_condition(struct output *out, const struct subset *subset,
                                   const struct isa_condition *condition, const char *text)
{
    const char *when = describe_condition(&out->scratch, subset, condition);
    return *when ? FORMAT("%s: %s", when, text) : text;
}

/* ---- Syntax ---- */

/* The operands that the subset has, in order. */
struct operand_list {
    const struct isa_place *places[ISA_MAX_PLACES];
    bool is_optional[ISA_MAX_PLACES];
    size_t count;
};

static struct operand_list list_operands(const struct subset *subset)
{
    struct operand_list list = {0};
    bool has_previous = false;
    ISA_FOR_ROWS (struct isa_place, place, isa_places, subset->form->places) {
        enum truth truth = place_is_defined(subset, place);
        has_previous = truth != NEVER && (has_previous || place->joint != ISA_JOINT_AFTER_SLASH);
        if (!has_previous)
            continue;
        list.is_optional[list.count] = place->optional_group || truth == SOMETIMES;
        list.places[list.count++] = place;
    }
    return list;
}

static bool has_joint(const struct operand_list *list, size_t index, enum isa_joint joint)
{
    return index < list->count && list->places[index]->joint == joint;
}

static const char *operand_name(struct output *out, const struct operand_list *list, size_t index)
{
    const char *name = isa_string(list->places[index]->name);
    if (has_joint(list, index + 1, ISA_JOINT_AFTER_SLASH))
        return FORMAT("%s/%s", name, isa_string(list->places[index + 1]->name));
    if (has_joint(list, index, ISA_JOINT_IN_PARENS))
        return FORMAT("(%s)", name);
    if (!has_joint(list, index, ISA_JOINT_OPENS_BRACKET))
        return name;
    return FORMAT("[%s%s", name, has_joint(list, index + 1, ISA_JOINT_IN_BRACKET) ? "" : "]");
}

static const char *operand_syntax(struct output *out, const struct operand_list *list)
{
    const char *text = list->count ? " " : "";
    const char *comma = "";
    for (size_t i = 0; i < list->count; i++) {
        if (has_joint(list, i, ISA_JOINT_AFTER_SLASH))
            continue;
        const char *joint = has_joint(list, i, ISA_JOINT_AFTER_BAR) ? "|" : comma;
        const char *name = operand_name(out, list, i);
        if (list->is_optional[i] && !*comma && i + 1 < list->count) {
            text = FORMAT("%s{%s, }", text, name);
            continue;
        }
        text = FORMAT(list->is_optional[i] ? "%s{%s%s}" : "%s%s%s", text, joint, name);
        if (has_joint(list, i, ISA_JOINT_IN_BRACKET) &&
            !has_joint(list, i + 1, ISA_JOINT_IN_BRACKET))
            text = FORMAT("%s]", text);
        comma = ", ";
    }
    return text;
}

static const char *mnemonic_syntax(struct output *out, const struct subset *subset)
{
    const char *text = isa_string(isa_opcodes[subset->opcode].name);
    for (size_t slot = 0; slot < subset->form->slots.count; slot++)
        if (subset->choices[slot] != 1)
            text = FORMAT(subset->choices[slot] & 1 ? "%s{.%s}" : "%s.%s", text,
                          slot_label(subset, slot));
    return text;
}

/* ---- Modifiers and operands ---- */

static void write_slot(struct output *out, const struct subset *subset, size_t slot)
{
    uint64_t values = subset->choices[slot] & ~(uint64_t)1;
    if (is_single(values))
        return;
    const char *text = "";
    for (; values; values &= values - 1)
        text = FORMAT("%s%s.%s", text, *text ? " " : "",
                      isa_word_text(word_of_choice(subset, slot, (size_t)__builtin_ctzll(values))));
    write_paragraph(out, FORMAT(".%s", slot_label(subset, slot)), text);
}

/* By one that wins under the very same condition. The generator stores equal tests only once. */
static bool is_overridden(const struct isa_definition *definitions, size_t index)
{
    struct isa_rows tests = definitions[index].condition.tests;
    for (size_t i = 0; i < index; i++)
        if (definitions[i].condition.tests.first == tests.first &&
            definitions[i].condition.tests.count == tests.count)
            return true;
    return false;
}

/* The general case first, and then the exceptions that differ in what a user would notice. */
static void write_operand(struct output *out, const struct subset *subset,
                          const struct isa_place *place)
{
    const struct isa_definition *definitions = isa_definitions + place->definitions.first;
    size_t count = 1;
    while (count < place->definitions.count &&
           condition_holds(subset, &definitions[count - 1].condition) != ALWAYS)
        count++;
    struct paragraph paragraph = {.label = isa_string(place->name)};
    const char *general = "";
    for (size_t i = count; i-- > 0;) {
        enum truth truth = condition_holds(subset, &definitions[i].condition);
        if (truth == NEVER || is_overridden(definitions, i))
            continue;
        const char *text = describe_operand(&out->scratch, subset, place, &definitions[i]);
        const char *news = text;
        if (*general && strncmp(text, general, strlen(general)) == 0)
            news += strlen(general) + strspn(text + strlen(general), "; ");
        if (*news || paragraph.lines.count > 1)
            write_line(
                out, &paragraph,
                under_condition(out, subset, &definitions[i].condition, *news ? news : text));
        general = truth == ALWAYS ? text : general;
    }
}

/* ---- Rules ---- */

void write_needs(struct output *out, const struct subset *subset, struct isa_rows rules)
{
    unsigned version = 0;
    uint64_t targets = UINT64_MAX;
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, rules)
        if (rule->kind == ISA_RULE_NEEDS && condition_holds(subset, &rule->condition) == ALWAYS) {
            version = rule->value > version ? rule->value : version;
            targets &= rule->targets;
        }
    struct paragraph paragraph = {.label = "needs"};
    const char *always = describe_needs(&out->scratch, version, targets);
    if (*always)
        write_line(out, &paragraph, always);

    /* Of the rest, only what the reader may lack. */
    version = subset->platforms.oldest > version ? subset->platforms.oldest : version;
    targets &= subset->platforms.targets;
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, rules) {
        if (rule->kind != ISA_RULE_NEEDS || !can_meet(subset->platforms, rule) ||
            condition_holds(subset, &rule->condition) != SOMETIMES)
            continue;
        const char *more = describe_needs(&out->scratch, rule->value > version ? rule->value : 0,
                                          targets & ~rule->targets ? rule->targets : UINT64_MAX);
        if (*more)
            write_line(out, &paragraph, under_condition(out, subset, &rule->condition, more));
    }
}

static const char *describe_effects(struct output *out, unsigned effects)
{
#define EFFECT_ROW(name, word, meaning) {ISA_EFFECT_##name, meaning},
    static const struct {
        unsigned effect;
        char meaning[24];
    } rows[] = {ISA_EFFECTS(EFFECT_ROW)};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (effects & rows[i].effect)
            text = FORMAT("%s%s%s", text, *text ? ", " : "", rows[i].meaning);
    return text;
}

static void write_effects(struct output *out, const struct subset *subset, struct isa_rows rules)
{
    unsigned always = 0;
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, rules)
        if (rule->kind == ISA_RULE_EFFECTS && condition_holds(subset, &rule->condition) == ALWAYS)
            always |= rule->value;
    struct paragraph paragraph = {.label = "effects"};
    if (always)
        write_line(out, &paragraph, describe_effects(out, always));
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, rules) {
        if (condition_holds(subset, &rule->condition) == NEVER)
            continue;
        const char *text = "";
        if (rule->kind == ISA_RULE_EFFECTS)
            text = describe_effects(out, rule->value & ~always);
        else if (rule->kind == ISA_RULE_UNIFORM)
            text = FORMAT("gives the same value %s", isa_string(rule->text));
        if (*text)
            write_line(out, &paragraph, under_condition(out, subset, &rule->condition, text));
    }
}

void write_rules(struct output *out, const struct subset *subset, struct isa_rows rules)
{
    write_needs(out, subset, rules);
    write_effects(out, subset, rules);
    struct paragraph paragraph = {.label = "errors"};
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, rules)
        if ((rule->kind == ISA_RULE_EXCLUDE || rule->kind == ISA_RULE_REFUSE) &&
            condition_holds(subset, &rule->condition) != NEVER)
            write_line(out, &paragraph, isa_string(rule->text));
}

void write_form(struct output *out, const struct subset *subset)
{
    struct operand_list operands = list_operands(subset);
    write_heading(out,
                  FORMAT("%s%s;", mnemonic_syntax(out, subset), operand_syntax(out, &operands)));
    for (size_t slot = 0; slot < subset->form->slots.count; slot++)
        write_slot(out, subset, slot);
    for (size_t i = 0; i < operands.count; i++)
        write_operand(out, subset, operands.places[i]);
    write_rules(out, subset, subset->form->rules);
}
