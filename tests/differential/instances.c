#include "tests/differential/instances.h"

#include "isa/mnemonic.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_DRAWS = 20000,  /* some matrix forms refuse all but a few combinations */
    LONG_VECTOR = 16,   /* only .b32 and .f32 registers are plentiful enough for more */
    REGISTER_TYPES = 32 /* the bits of a set of register types */
};

/* %q and %hh are not in the frame, as old versions lack their types; a case declares them. */
static const struct {
    const char *type, *prefix;
    unsigned count;
} banks[] = {
    {"pred", "%p", 10}, {"b8", "%rb", 20},  {"b16", "%rs", 20},    {"b32", "%r", 160},
    {"b64", "%rd", 20}, {"b128", "%q", 20}, {"u8", "%ub", 20},     {"u16", "%us", 20},
    {"u32", "%u", 40},  {"u64", "%ud", 20}, {"s8", "%sb", 20},     {"s16", "%ss", 20},
    {"s32", "%s", 40},  {"s64", "%sd", 20}, {"f16x2", "%hh", 160}, {"f16", "%h", 20},
    {"f32", "%f", 160}, {"f64", "%fd", 40},
};

/* SplitMix64, which gives unrelated streams even for neighbouring seeds. */
unsigned roll(struct dice *dice, size_t bound)
{
    uint64_t mixed = dice->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return (unsigned)((mixed ^ mixed >> 31) % bound);
}

static bool one_in(struct dice *dice, unsigned odds)
{
    return roll(dice, odds) == 0;
}

/* The position of one of the bits that are set; there must be one. */
static unsigned draw_bit(struct dice *dice, uint32_t bits)
{
    for (unsigned skipped = roll(dice, (size_t)__builtin_popcount(bits)); skipped > 0; skipped--)
        bits &= bits - 1;
    return (unsigned)__builtin_ctz(bits);
}

const char *draw_register(struct dice *dice, size_t type)
{
    size_t bank = 0;
    while (bank + 1 < COUNT_OF(banks) && isa_find_type(banks[bank].type) != type)
        bank++;
    return arena_format(dice->arena, "%s%u", banks[bank].prefix,
                        ++dice->registers_used % banks[bank].count);
}

static const char *register_of(struct dice *dice, const char *type)
{
    return draw_register(dice, isa_find_type(type));
}

static const char *join(struct arena *arena, const char *const *items, size_t count,
                        const char *separator)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++)
        text = arena_format(arena, "%s%s%s", text, i ? separator : "", items[i]);
    return text;
}

/* Mostly what a compiler would pick: the operand's own type, or plain bits of its size. */
static size_t draw_register_type(struct dice *dice, const struct isa_operand *operand)
{
    size_t own = operand->types[0];
    uint32_t usual = own < REGISTER_TYPES ? 1U << own : 0;
    size_t plain_bits = isa_find_type(arena_format(dice->arena, "b%u", isa_types[own].bits));
    usual |= plain_bits < REGISTER_TYPES ? 1U << plain_bits : 0;
    uint32_t fitting = operand->registers;
    uint32_t plentiful = 1U << isa_find_type("b32") | 1U << isa_find_type("f32");
    if (operand->length > LONG_VECTOR && fitting & plentiful)
        fitting &= plentiful;
    if (fitting & usual && !one_in(dice, 8))
        fitting &= usual;
    return fitting ? draw_bit(dice, fitting) : isa_find_type("b32");
}

static const char *draw_vector(struct dice *dice, size_t type, size_t length)
{
    const char **elements = arena_calloc(dice->arena, length, sizeof(void *));
    for (size_t i = 0; i < length; i++)
        elements[i] = draw_register(dice, type);
    return arena_format(dice->arena, "{%s}", join(dice->arena, elements, length, ", "));
}

/* The ends of an interval come up often, as mistakes are likeliest there. */
static const char *draw_constant(struct dice *dice, const struct isa_operand *operand)
{
    struct isa_rows intervals = operand->definition->intervals;
    if (intervals.count == 0) {
        const struct isa_type *type = &isa_types[operand->types[0]];
        if (isa_takes_integers(type))
            return arena_format(dice->arena, "%u", (1U << roll(dice, 8)) / 2);
        return type->bits == 64 ? "0d3FF0000000000000" : "0f3F000000";
    }
    const struct isa_interval *range =
        &isa_intervals[intervals.first + roll(dice, intervals.count)];
    int64_t steps = (range->high - range->low) / range->step;
    int64_t taken = one_in(dice, 2) ? steps * roll(dice, 2) : roll(dice, (size_t)steps + 1);
    return arena_format(dice->arena, "%" PRId64, range->low + taken * range->step);
}

static const char *draw_selector(struct dice *dice, const struct isa_definition *definition)
{
    struct isa_rows words = definition->selectors;
    struct isa_lanes lanes = definition->lanes;
    if (words.count && (!lanes.letter || one_in(dice, 2)))
        return arena_format(dice->arena, ".%s",
                            isa_word_text(isa_word_lists[words.first + roll(dice, words.count)]));
    if (!lanes.letter)
        return "";
    const char *text = arena_format(dice->arena, ".%c", lanes.letter);
    for (size_t i = 0; i < lanes.count; i++)
        text = arena_format(dice->arena, "%s%u", text,
                            lanes.low + roll(dice, lanes.high - lanes.low + 1U));
    return text;
}

static bool has_constants(const struct isa_operand *operand)
{
    const struct isa_type *type = &isa_types[operand->types[0]];
    return operand->likely_shapes >> ISA_SHAPE_CONSTANT & 1 &&
           (isa_takes_integers(type) || (type->kind == ISA_TYPE_FLOAT && type->bits >= 32));
}

static const char *draw_value(struct dice *dice, const struct isa_operand *operand)
{
    size_t type = draw_register_type(dice, operand);
    size_t parts = 2U << roll(dice, 2);
    if (isa_packs(operand, parts) && one_in(dice, 3)) {
        size_t bits = isa_types[operand->types[0]].bits / parts;
        return draw_vector(dice, isa_find_type(arena_format(dice->arena, "b%zu", bits)), parts);
    }
    if (operand->length)
        return draw_vector(dice, type,
                           isa_pads(operand, parts) && one_in(dice, 4) ? parts : operand->length);
    if (operand->options & ISA_OPTION_CONSTANT ||
        (has_constants(operand) && one_in(dice, operand->definition->intervals.count ? 2 : 6)))
        return draw_constant(dice, operand);
    if (operand->options & ISA_OPTION_SINK && one_in(dice, 5))
        return "_";
    const char *sign = operand->options & ISA_OPTION_NEGATE && one_in(dice, 5) ? "-" : "";
    const char *selector = one_in(dice, 2) ? draw_selector(dice, operand->definition) : "";
    return arena_format(dice->arena, "%s%s%s", sign, draw_register(dice, type), selector);
}

static const char *variable_in(unsigned space)
{
    switch (space) {
    case ISA_SPACE_CONST:
        return "cbuf";
    case ISA_SPACE_LOCAL:
        return "lbuf";
    case ISA_SPACE_SHARED:
        return "sbuf";
    case ISA_SPACE_PARAM:
        return "kpbuf";
    default:
        return "gbuf";
    }
}

static const char *draw_address(struct dice *dice, const struct isa_operand *operand)
{
    unsigned space = operand->spaces ? 1U << draw_bit(dice, operand->spaces) : ISA_SPACE_GENERIC;
    bool is_narrow = space == ISA_SPACE_TMEM || (space == ISA_SPACE_SHARED && one_in(dice, 2));
    const char *base = space != ISA_SPACE_TMEM && one_in(dice, 5)
                           ? variable_in(space)
                           : register_of(dice, is_narrow ? "b32" : "b64");
    const char *offset = one_in(dice, 5) ? "+32" : "";
    return arena_format(dice->arena, "%s%s", base, offset);
}

/* The parts of a call must agree, so each follows from which lists the call has. */
static const char *draw_call_part(struct dice *dice, const struct isa_variant *variant,
                                  const struct isa_operand *operand)
{
    bool has_results = isa_operand_position(variant, "results") >= 0;
    if (operand->kind == ISA_OPERAND_LIST)
        return operand->role & ISA_WRITE ? "(%r1)" : has_results ? "(%r2, %f1)" : "()";
    const char *family = has_results ? "r" : "v";
    if (operand->kind == ISA_OPERAND_PROTOTYPE)
        return arena_format(dice->arena, one_in(dice, 2) ? "%sproto" : "%stab", family);
    if (isa_operand_position(variant, "prototype") >= 0)
        return register_of(dice, "b64");
    return arena_format(dice->arena, "%scallee", family);
}

/* One name of the form's syntax, without any brackets around it. */
static const char *draw_part(struct dice *dice, const struct isa_variant *variant,
                             const struct isa_operand *operand)
{
    switch (operand->kind) {
    case ISA_OPERAND_VALUE:
        return draw_value(dice, operand);
    case ISA_OPERAND_ADDRESS:
        return draw_address(dice, operand);
    case ISA_OPERAND_TEXTURE:
    case ISA_OPERAND_TEXTURE_SAMPLER:
        return one_in(dice, 2) ? "tex0" : register_of(dice, "b64");
    case ISA_OPERAND_SURFACE:
        return one_in(dice, 2) ? "surf0" : register_of(dice, "b64");
    case ISA_OPERAND_SAMPLER:
        return register_of(dice, "b64");
    case ISA_OPERAND_LABEL:
        return one_in(dice, 2) ? "L0" : "L1";
    case ISA_OPERAND_LABELS:
        return "btab";
    default:
        return draw_call_part(dice, variant, operand);
    }
}

static const char *draw_operand(struct dice *dice, const struct isa_variant *variant,
                                const struct isa_operand *operand)
{
    const char *parts[ISA_MAX_PLACES];
    size_t count = operand->part_count ? operand->part_count : 1;
    for (size_t i = 0; i < count; i++)
        parts[i] = draw_part(dice, variant, operand->part_count ? &operand->parts[i] : operand);
    const char *text =
        join(dice->arena, parts, count, operand->kind == ISA_OPERAND_PAIR ? "|" : ", ");
    if (isa_places[variant->form->places.first + operand->place].joint != ISA_JOINT_OPENS_BRACKET)
        return text;
    bool is_unified = operand->options & ISA_OPTION_UNIFIED && one_in(dice, 16);
    return arena_format(dice->arena, "[%s]%s", text, is_unified ? ".unified" : "");
}

/* An optional slot stays empty at least a third of the time, however many values it has. */
static void draw_choices(struct dice *dice, const struct isa_form *form, uint8_t *choices)
{
    for (size_t slot = 0; slot < form->slots.count; slot++) {
        bool is_required = form->required_slots >> slot & 1;
        unsigned count = isa_form_slot(form, slot)->values.count;
        bool is_written = is_required || !one_in(dice, count == 1 ? 2 : 3);
        choices[slot] = is_written ? (uint8_t)(1 + roll(dice, count)) : 0;
    }
}

/* The attached slots by rank, then the others as the form lists them. */
static void list_modifiers(struct instance *instance)
{
    const struct isa_form *form = instance->variant.form;
    for (size_t rank = 1; rank <= form->slots.count + 1; rank++)
        for (size_t slot = 0; slot < form->slots.count; slot++) {
            size_t word = isa_slot_word(&instance->variant, slot);
            if (word && isa_form_slot(form, slot)->attached == rank % (form->slots.count + 1))
                instance->modifiers[instance->modifier_count++] = isa_word_text(word);
        }
}

/* Whether a rule refuses the variant in all later versions, whatever its operands. */
static bool is_obsolete(const struct isa_variant *variant)
{
    for (size_t i = 0; i < variant->rule_count; i++) {
        bool is_certain = variant->rules[i]->kind == ISA_RULE_REFUSE;
        ISA_FOR_ROWS (struct isa_test, test, isa_tests, variant->rules[i]->condition.tests)
            is_certain &=
                test->kind < ISA_TEST_VERSION || (test->kind == ISA_TEST_VERSION && !test->negated);
        if (is_certain)
            return true;
    }
    return false;
}

bool draw_instance(struct dice *dice, ptxfe_opcode opcode, const struct isa_form *form,
                   bool excluded, struct instance *instance)
{
    uint8_t *choices = arena_calloc(dice->arena, ISA_MAX_SLOTS, 1);
    struct isa_variant *variant = &instance->variant;
    for (size_t draws = 0; draws < (excluded ? 8 : MAX_DRAWS); draws++) {
        draw_choices(dice, form, choices);
        if ((isa_find_exclusion(form, choices) != NULL) != excluded)
            continue;
        *instance =
            (struct instance){.variant = {.opcode = opcode,
                                          .opcode_name = isa_string(isa_opcodes[opcode].name),
                                          .form = form,
                                          .form_name = isa_string(form->name),
                                          .choices = choices}};
        if (!isa_build_variant(dice->arena, variant, roll(dice, 1U << form->optional_groups)) ||
            (is_obsolete(variant) && !one_in(dice, 8)))
            continue;
        list_modifiers(instance);
        dice->registers_used = 0;
        for (size_t i = 0; i < variant->operand_count; i++)
            instance->operands[i] = draw_operand(dice, variant, &variant->operands[i]);
        return true;
    }
    return false;
}

const char *instance_text(struct arena *arena, const struct instance *instance)
{
    size_t operand_count = instance->variant.operand_count;
    return arena_format(
        arena, "%s%s%s%s%s;", instance->variant.opcode_name, instance->modifier_count ? "." : "",
        join(arena, instance->modifiers, instance->modifier_count, "."), operand_count ? " " : "",
        join(arena, instance->operands, operand_count, ", "));
}
