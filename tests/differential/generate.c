/* generate SEED COUNT [REGEX]
 *
 * Writes JSON lines for compare.py: first the vocabulary of the tables, then at least COUNT
 * instances, in whole rounds over the forms whose opcode matches REGEX. */
#include "tests/differential/instances.h"

#include "isa/mnemonic.h"

#include <jansson.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

struct job {
    struct dice dice;
    regex_t wanted;
    unsigned long count, written;
};

static void write_line(json_t *value)
{
    json_dumpf(value, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(value);
}

static json_t *strings(const char *const *items, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_string(items[i]));
    return array;
}

/* The values of every slot of every form of an opcode. Adds the bits of those that are types. */
static json_t *slots_of(const struct isa_opcode *opcode, json_t *types)
{
    json_t *slots = json_array();
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, opcode->forms)
        ISA_FOR_ROWS (struct isa_slot, slot, isa_slots, form->slots) {
            json_t *values = json_array();
            ISA_FOR_ROWS (uint16_t, word, isa_word_lists, slot->values) {
                json_array_append_new(values, json_string(isa_word_text(*word)));
                if (isa_words[*word].type)
                    json_object_set_new(types, isa_word_text(*word),
                                        json_integer(isa_types[isa_words[*word].type].bits));
            }
            json_array_append_new(slots, values);
        }
    return slots;
}

static void write_vocabulary(void)
{
    json_t *targets = json_array();
    for (const struct isa_target *row = isa_targets; row < isa_targets + isa_target_count; row++)
        json_array_append_new(targets, json_pack("{ss si si}", "name", isa_string(row->name),
                                                 "number", row->number, "version", row->version));
    json_t *types = json_object();
    json_t *slots = json_object();
    for (size_t i = 1; i < PTXFE_OPCODE_COUNT; i++)
        json_object_set_new(slots, isa_string(isa_opcodes[i].name),
                            slots_of(&isa_opcodes[i], types));
    write_line(json_pack("{so so so}", "targets", targets, "types", types, "slots", slots));
}

static bool has_sampler(const struct isa_variant *variant)
{
    for (size_t i = 0; i < variant->operand_count && variant->operands; i++)
        for (size_t part = 0; part < variant->operands[i].part_count; part++)
            if (variant->operands[i].parts[part].kind == ISA_OPERAND_SAMPLER)
                return true;
    return false;
}

static void write_instance(struct job *job, const struct instance *instance, const char *kind)
{
    const struct isa_variant *variant = &instance->variant;
    bool ends_flow = variant->effects & (ISA_EFFECT_BRANCHES | ISA_EFFECT_RETURNS |
                                         ISA_EFFECT_EXITS | ISA_EFFECT_TRAPS);
    write_line(json_pack("{ss ss so so si sI sb sb}", "kind", kind, "opcode", variant->opcode_name,
                         "modifiers", strings(instance->modifiers, instance->modifier_count),
                         "operands", strings(instance->operands, variant->operand_count),
                         "lowest_version", variant->version, "target_bits",
                         (json_int_t)variant->targets, "ends_flow", ends_flow, "has_sampler",
                         has_sampler(variant)));
    job->written++;
}

/* A form gets a turn for each two bits that it takes to choose its modifiers. */
static unsigned turns_of(const struct isa_form *form)
{
    unsigned turns = 1;
    double combinations = 1;
    for (size_t slot = 0; slot < form->slots.count; slot++)
        combinations *=
            isa_form_slot(form, slot)->values.count + !(form->required_slots >> slot & 1);
    for (; combinations >= 4; turns++)
        combinations /= 4;
    return turns;
}

static void write_form(struct job *job, ptxfe_opcode opcode, const struct isa_form *form)
{
    for (unsigned turns = turns_of(form); turns > 0; turns--) {
        struct instance instance;
        if (roll(&job->dice, 8) == 0 && draw_instance(&job->dice, opcode, form, true, &instance))
            write_instance(job, &instance, "excluded");
        else if (draw_instance(&job->dice, opcode, form, false, &instance))
            write_instance(job, &instance, "form");
    }
}

/* A `mov` that reads a special register. */
static void write_special(struct job *job, const struct isa_special *special)
{
    struct dice *dice = &job->dice;
    const char *name = isa_string(special->name);
    if (special->range)
        name = arena_format(dice->arena, "%s%u", name, roll(dice, special->range));
    if (special->length)
        name = arena_format(dice->arena, "%s.%c", name, "xyzw"[roll(dice, special->length)]);
    struct instance instance = {
        .variant = {.opcode_name = "mov", .operand_count = 2, .targets = UINT64_MAX},
        .modifiers = {isa_string(isa_types[special->type].name)},
        .modifier_count = 1,
        .operands = {draw_register(dice, special->type), name},
    };
    ISA_FOR_ROWS (struct isa_rule, rule, isa_rules, special->rules)
        if (rule->kind == ISA_RULE_NEEDS) {
            instance.variant.targets &= rule->targets;
            if (rule->value > instance.variant.version)
                instance.variant.version = rule->value;
        }
    write_instance(job, &instance, "form");
}

static bool is_wanted(const struct job *job, isa_text name)
{
    return regexec(&job->wanted, isa_string(name), 0, NULL, 0) == 0;
}

static void write_round(void *context)
{
    struct job *job = context;
    for (size_t i = 1; i < PTXFE_OPCODE_COUNT; i++)
        if (is_wanted(job, isa_opcodes[i].name))
            ISA_FOR_ROWS (struct isa_form, form, isa_forms, isa_opcodes[i].forms)
                write_form(job, (ptxfe_opcode)i, form);
    for (size_t i = 0; i < isa_special_count; i++)
        if (is_wanted(job, isa_specials[i].name))
            write_special(job, &isa_specials[i]);
}

int main(int argc, char **argv)
{
    struct job job = {0};
    if (argc < 3 || regcomp(&job.wanted, argc > 3 ? argv[3] : ".", REG_EXTENDED | REG_NOSUB) != 0) {
        fputs("usage: generate SEED COUNT [EXTENDED-REGEX]\n", stderr);
        return 2;
    }
    job.dice.state = strtoull(argv[1], NULL, 10);
    job.count = strtoul(argv[2], NULL, 10);
    write_vocabulary();
    bool has_memory = true;
    do {
        struct arena arena = {0};
        job.dice.arena = &arena;
        has_memory = arena_try(&arena, NULL, write_round, &job);
        arena_free(&arena);
    } while (has_memory && job.written > 0 && job.written < job.count);
    regfree(&job.wanted);
    if (!has_memory || job.written == 0)
        fputs(has_memory ? "generate: no opcode matches\n" : "generate: out of memory\n", stderr);
    return has_memory && job.written > 0 ? 0 : 2;
}
