#include "isa/generator/generator.h"

#include <ctype.h>
#include <inttypes.h>

#define EFFECT_WORD(name, word, meaning) SPACED_WORD(name, word)
static const char effects[] = ISA_EFFECTS(EFFECT_WORD);

strings check_names;

struct rule {
    const char *kind, *text, *value;
    uint64_t targets;
    bool is_dynamic;
};

bool is_rule(const struct clause *clause)
{
    return !defines_slot(clause) &&
           is_one_of(clause->words.items[0], "needs refuse effects uniform check");
}

/* The version that a `needs` clause names; 0 if it names none, and for any other clause. */
static unsigned needed_version(const struct clause *clause)
{
    if (!has_keyword(clause, "needs") || clause->words.count < 2)
        return 0;
    const char *first = clause->words.items[1];
    return isdigit((unsigned char)first[0]) ? parse_version(clause, first) : 0;
}

static struct rule parse_needs(const struct clause *clause, const struct condition *condition)
{
    unsigned version = needed_version(clause);
    struct target_set targets = parse_targets(clause, strings_from(clause->words, version ? 2 : 1));
    return (struct rule){"needs", targets.text, FORMAT("%u", version), targets.members,
                         condition->is_dynamic};
}

static struct rule parse_effects(const struct clause *clause, const struct condition *condition)
{
    strings names = strings_from(clause->words, 1);
    if (condition->is_dynamic || names.count == 0)
        fail(clause, "expected effects that depend on nothing but slots and the opcode");
    for (size_t i = 0; i < names.count; i++) {
        if (!is_one_of(names.items[i], effects))
            fail(clause, "'%s' is not one of the effects:%s", names.items[i], effects);
        names.items[i] = c_name("ISA_EFFECT", names.items[i]);
    }
    return (struct rule){.kind = "effects", .value = join(names, " | ")};
}

static struct rule parse_uniform(const struct clause *clause, const struct condition *condition)
{
    if (condition->is_dynamic || clause->words.count != 2 ||
        !is_one_of(clause->words.items[1], "warp block"))
        fail(clause, "expected 'uniform warp' or 'uniform block', depending on slots at most");
    const char *group = clause->words.items[1];
    return (struct rule){.kind = "uniform",
                         .text = FORMAT("across a %s", group),
                         .value = c_name("ISA_UNIFORM", group)};
}

static struct rule parse_refusal(const struct clause *clause, const struct condition *condition)
{
    if (!clause->quoted || clause->words.count != 1)
        fail(clause, "expected 'refuse \"Message\"'");
    bool is_dynamic = condition->is_dynamic || condition->tests_presence;
    return (struct rule){is_dynamic ? "refuse" : "exclude", clause->quoted, "0", 0, is_dynamic};
}

static struct rule parse_check(const struct clause *clause)
{
    if (clause->words.count != 2)
        fail(clause, "expected 'check NAME'");
    const char *name = clause->words.items[1];
    if (position_in(check_names, name) < 0)
        PUSH(&check_names, name);
    return (struct rule){"check", name, FORMAT("%d", position_in(check_names, name)), 0, true};
}

static struct rule parse_rule(const struct clause *clause, const struct condition *condition)
{
    if (has_keyword(clause, "needs"))
        return parse_needs(clause, condition);
    if (has_keyword(clause, "effects"))
        return parse_effects(clause, condition);
    if (has_keyword(clause, "uniform"))
        return parse_uniform(clause, condition);
    if (has_keyword(clause, "refuse"))
        return parse_refusal(clause, condition);
    return parse_check(clause);
}

const char *add_rules(const struct form *form)
{
    strings rows = {0};
    for (size_t i = 0; i < form->clauses.count; i++) {
        const struct clause *clause = form->clauses.items[i];
        if (!is_rule(clause))
            continue;
        struct condition condition = parse_condition(form, clause);
        struct rule rule = parse_rule(clause, &condition);
        if (condition.never)
            continue;
        const char *condition_row = add_condition(&condition);
        PUSH(&rows, FORMAT("{%#" PRIx64 ", %s, %zu, %s, %s, %d}", rule.targets, condition_row,
                           add_text(rule.text), rule.value, c_name("ISA_RULE", rule.kind),
                           rule.is_dynamic));
    }
    return add_rows(RULES, rows);
}

unsigned first_version(const struct form *form)
{
    unsigned first = 10;
    for (size_t i = 0; i < form->clauses.count; i++) {
        unsigned version = needed_version(form->clauses.items[i]);
        if (version <= first)
            continue;
        struct condition condition = parse_condition(form, form->clauses.items[i]);
        if (!condition.never && condition.tests.count == 0)
            first = version;
    }
    return first;
}
