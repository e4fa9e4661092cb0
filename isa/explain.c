#include "isa/explain.h"

#include "isa/mnemonic.h"

enum { LABEL_WIDTH = 15, LINE_WIDTH = 100 };

static void write_label(struct output *out, const char *prefix, const char *label)
{
    output_format(out, "    %s%-*s ", prefix, LABEL_WIDTH - (int)strlen(prefix), label);
}

static void end_line(struct output *out, const struct isa_condition *condition)
{
    if (condition->text)
        output_format(out, ", if %s", isa_string(condition->text));
    output_char(out, '\n');
}

static void write_slot(struct output *out, const struct isa_slot *slot)
{
    write_label(out, ".", isa_string(slot->name));
    output_char(out, '=');
    size_t column = LABEL_WIDTH + 6;
    ISA_FOR_ROWS (uint16_t, word, isa_word_lists, slot->values) {
        size_t width = isa_words[*word].length + 2U;
        if (column + width > LINE_WIDTH) {
            output_char(out, '\n');
            column = LABEL_WIDTH + 6;
            output_spaces(out, column);
        }
        output_format(out, " .%s", isa_word_text(*word));
        column += width;
    }
    output_char(out, '\n');
}

/* The general definition first, then its exceptions. */
static void write_place(struct output *out, const struct isa_place *place)
{
    for (size_t i = place->definitions.count; i-- > 0;) {
        const struct isa_definition *definition = &isa_definitions[place->definitions.first + i];
        write_label(out, "", i + 1 == place->definitions.count ? isa_string(place->name) : "");
        output_text(out, isa_string(definition->text));
        end_line(out, &definition->condition);
    }
}

static void write_rule(struct output *out, const struct isa_rule *rule)
{
    static const char *const labels[] = {
        [ISA_RULE_NEEDS] = "needs",  [ISA_RULE_EFFECTS] = "effects", [ISA_RULE_UNIFORM] = "uniform",
        [ISA_RULE_EXCLUDE] = "note", [ISA_RULE_REFUSE] = "note",
    };
    write_label(out, "", labels[rule->kind]);
    if (rule->kind == ISA_RULE_NEEDS && rule->value)
        output_format(out, "PTX %u.%u%s", rule->value / 10U, rule->value % 10U,
                      rule->text ? " and " : "");
    output_text(out, isa_string(rule->text));
    bool speaks_for_itself = rule->kind == ISA_RULE_EXCLUDE || rule->kind == ISA_RULE_REFUSE;
    end_line(out, speaks_for_itself ? &(struct isa_condition){0} : &rule->condition);
}

/* Whether `other` says all that `rule` does: the same message, or a need at least as great. */
static bool covers(const struct isa_rule *other, const struct isa_rule *rule)
{
    if (other->kind != rule->kind || rule->kind == ISA_RULE_EFFECTS)
        return false;
    if (rule->kind != ISA_RULE_NEEDS)
        return other->text == rule->text;
    return other->condition.tests.count == 0 && other->value >= rule->value &&
           !(other->targets & ~rule->targets);
}

/* Of two rules that cover each other, the first is shown. */
static bool is_redundant(const struct isa_rule *rule, struct isa_rows rules)
{
    ISA_FOR_ROWS (struct isa_rule, other, isa_rules, rules)
        if (covers(other, rule) && (other < rule || !covers(rule, other)))
            return true;
    return false;
}

static void write_rules(struct output *out, struct isa_rows rules)
{
    for (unsigned kind = ISA_RULE_NEEDS; kind < ISA_RULE_CHECK; kind++)
        ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, rules)
            if (rule->kind == kind && !is_redundant(rule, rules))
                write_rule(out, rule);
}

static void write_form(struct output *out, ptxfe_opcode opcode, const struct isa_form *form)
{
    output_format(out, "\n%s;\n", isa_form_syntax(&out->scratch, opcode, form));
    ISA_FOR_ROWS (struct isa_slot, slot, isa_slots, form->slots)
        if (slot->values.count > 1)
            write_slot(out, slot);
    ISA_FOR_ROWS (struct isa_place, place, isa_places, form->places)
        write_place(out, place);
    write_rules(out, form->rules);
}

static bool explain_forms(struct output *out, const char *name)
{
    struct mnemonic mnemonic = isa_split_mnemonic(name, strlen(name));
    const struct isa_opcode *opcode = &isa_opcodes[mnemonic.opcode];
    bool found = false;
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, opcode->forms) {
        struct assignment assignment;
        if (!isa_assign_slots(&mnemonic, form, false, &assignment))
            continue;
        if (!found)
            output_format(out, "%s: %s\n", isa_string(opcode->name), isa_string(opcode->summary));
        found = true;
        write_form(out, mnemonic.opcode, form);
    }
    return found;
}

static bool list_longer_opcodes(struct output *out, const char *name, bool follows_forms)
{
    size_t length = strlen(name);
    bool found = false;
    for (const struct isa_opcode *opcode = isa_opcodes; opcode < isa_opcodes + PTXFE_OPCODE_COUNT;
         opcode++) {
        const char *longer = isa_string(opcode->name);
        if (strncmp(longer, name, length) != 0 || longer[length] != '.')
            continue;
        if (!found && follows_forms)
            output_text(out, "\nSee also:\n");
        found = true;
        output_format(out, "%s: %s\n", longer, isa_string(opcode->summary));
    }
    return found;
}

static void explain_special(struct output *out, const char *name, const struct isa_special *special)
{
    output_format(out, "%s: %s\n\n", name, isa_string(special->summary));
    write_label(out, "", "type");
    if (special->length)
        output_format(out, ".v%u ", special->length);
    output_format(out, ".%s\n", isa_string(isa_types[special->type].name));
    write_rules(out, special->rules);
}

bool isa_explain(struct output *out, const char *name)
{
    const struct isa_special *special = isa_find_special(name);
    if (special) {
        explain_special(out, name, special);
        return true;
    }
    bool has_forms = explain_forms(out, name);
    return list_longer_opcodes(out, name, has_forms) || has_forms;
}
