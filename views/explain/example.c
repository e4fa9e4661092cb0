#include "views/explain/example.h"

#include "isa/facts.h"

#include <ptxfe/ptxfe.h>

#include <inttypes.h>
#include <string.h>

#define FORMAT(...) arena_format(example->arena, __VA_ARGS__)

enum { MODERN_TARGET = 90, MOST_MNEMONICS_TRIED = 200 };

/* Registers as nvcc names them. */
static const struct {
    char type[8], prefix[4];
} banks[] = {{"pred", "%p"}, {"b8", "%rc"},   {"b16", "%rs"}, {"b32", "%r"},
             {"b64", "%rd"}, {"b128", "%rq"}, {"f32", "%f"},  {"f64", "%fd"}};

/* Ways to write operands that only some modifiers or targets ask for. */
enum style { BRACES_ONE_VALUE = 1, USES_SINK = 2, STYLE_COUNT = 4 };

struct example {
    struct arena *arena;
    bool is_old; /* it is for the oldest platform that has it, not for a modern one */
    unsigned mnemonics_tried;
    const char *found;

    /* Of the attempt at hand. */
    struct isa_variant variant;
    unsigned style;
    unsigned registers[COUNT_OF(banks)];
    const char *outside; /* what it needs at module scope */
    const char *before, *after;
};

/* ---- Operands ---- */

static const char *new_register(struct example *example, const char *type)
{
    size_t bank = 0;
    while (bank + 1 < COUNT_OF(banks) && strcmp(banks[bank].type, type) != 0)
        bank++;
    return FORMAT("%s%u", banks[bank].prefix, example->registers[bank]++);
}

static const char *register_type(struct example *example, const struct isa_operand *operand)
{
    size_t row = isa_meant_type(&example->variant, operand);
    const struct isa_type *type = &isa_types[row];
    bool is_wide_float = type->kind == ISA_TYPE_FLOAT && type->bits >= 32;
    if (type->kind == ISA_TYPE_PREDICATE || (is_wide_float && operand->registers >> row & 1))
        return isa_string(type->name);
    return FORMAT("b%u", isa_types[operand->types[0]].bits);
}

static const char *value_text(struct example *example, const struct isa_operand *operand)
{
    struct isa_rows intervals = operand->definition->intervals;
    if (operand->options & ISA_OPTION_CONSTANT)
        return FORMAT("%" PRId64, intervals.count ? isa_intervals[intervals.first].low : 0);
    if (operand->options & ISA_OPTION_SINK && !operand->length && example->style & USES_SINK)
        return "_";
    const char *type = register_type(example, operand);
    const char *text = new_register(example, type);
    for (size_t i = 1; i < operand->length; i++)
        text = FORMAT("%s, %s", text, new_register(example, type));
    bool has_braces = operand->length > 1 || operand->options & ISA_OPTION_BRACES ||
                      (operand->length && example->style & BRACES_ONE_VALUE);
    return has_braces ? FORMAT("{%s}", text) : text;
}

static const char *texture_text(struct example *example)
{
    if (!example->is_old)
        return new_register(example, "b64");
    example->outside = ".tex .u32 image;";
    return "image";
}

static const char *callee_text(struct example *example)
{
    if (isa_operand_position(&example->variant, "prototype") >= 0)
        return new_register(example, "b64");
    example->outside = ".extern .func work();";
    return "work";
}

static const char *part_text(struct example *example, const struct isa_operand *operand)
{
    switch (operand->kind) {
    case ISA_OPERAND_VALUE:
        return value_text(example, operand);
    case ISA_OPERAND_ADDRESS:
        return new_register(example,
                            operand->spaces & (ISA_SPACE_TMEM | ISA_SPACE_SHARED) || example->is_old
                                ? "b32"
                                : "b64");
    case ISA_OPERAND_TEXTURE:
        return texture_text(example);
    case ISA_OPERAND_LABEL:
        example->after = "\ndone:";
        return "done";
    case ISA_OPERAND_LABELS:
        example->before = "cases: .branchtargets first, second;\n";
        example->after = "\nfirst: second:";
        return "cases";
    case ISA_OPERAND_CALLEE:
        return callee_text(example);
    case ISA_OPERAND_PROTOTYPE:
        example->before = "signature: .callprototype _ ();\n";
        return "signature";
    case ISA_OPERAND_LIST:
        return "()";
    default:
        return new_register(example, "b64");
    }
}

static const char *operand_text(struct example *example, const struct isa_operand *operand)
{
    const char *text = part_text(example, operand->part_count ? operand->parts : operand);
    for (size_t i = 1; i < operand->part_count; i++)
        text = FORMAT("%s%s%s", text, operand->kind == ISA_OPERAND_PAIR ? "|" : ", ",
                      part_text(example, &operand->parts[i]));
    const struct isa_place *place =
        &isa_places[example->variant.form->places.first + operand->place];
    return place->joint == ISA_JOINT_OPENS_BRACKET ? FORMAT("[%s]", text) : text;
}

/* ---- Instructions ---- */

/* A form lists its attached slots first, so its order is a valid one. */
static const char *instruction_text(struct example *example)
{
    const struct isa_variant *variant = &example->variant;
    const char *text = isa_string(isa_opcodes[variant->opcode].name);
    for (size_t slot = 0; slot < variant->form->slots.count; slot++)
        if (variant->choices[slot])
            text = FORMAT("%s.%s", text, isa_word_text(isa_slot_word(variant, slot)));
    for (size_t i = 0; i < variant->operand_count; i++)
        text = FORMAT("%s%s%s", text, i ? ", " : " ", operand_text(example, &variant->operands[i]));
    return text;
}

static const char *body_text(struct example *example)
{
    memset(example->registers, 0, sizeof example->registers);
    example->outside = example->before = example->after = "";
    const char *instruction = instruction_text(example);
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(banks); i++)
        if (example->registers[i])
            text = FORMAT("%s%s.reg .%s %s<%u>;", text, *text ? " " : "", banks[i].type,
                          banks[i].prefix, example->registers[i]);
    return FORMAT("%s%s%s%s;%s", text, *text ? "\n" : "", example->before, instruction,
                  example->after);
}

/* ---- Trying one ---- */

static ptxfe_step note_form(ptxfe_node *instruction, void *form)
{
    *(const ptxfe_form **)form = ptxfe_form_of(instruction);
    return PTXFE_STOP;
}

/* An earlier form may take the same text, which is then no example of this one. */
static bool is_valid(const struct example *example, const char *text)
{
    ptxfe_module *module = NULL;
    const ptxfe_form *form = NULL;
    ptxfe_status status = ptxfe_parse(text, strlen(text), NULL, &module);
    if (status == PTXFE_OK) {
        ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.instruction = note_form},
                   (void *)&form);
        status = ptxfe_check(module, NULL);
    }
    ptxfe_module_free(module);
    if (status == PTXFE_OUT_OF_MEMORY)
        arena_out_of_memory(example->arena);
    return status == PTXFE_OK && form == (const ptxfe_form *)example->variant.form;
}

static unsigned greater(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

static bool try_variant(struct example *example, struct platforms platforms)
{
    uint64_t targets = platforms.targets & example->variant.targets;
    if (!targets)
        return false;
    const struct isa_target *target = &isa_targets[__builtin_ctzll(targets)];
    unsigned version =
        greater(platforms.oldest, greater(target->version, example->variant.version));
    const char *header =
        FORMAT(".version %u.%u\n.target %s", version / 10, version % 10, isa_string(target->name));
    for (example->style = 0; example->style < STYLE_COUNT; example->style++) {
        const char *body = body_text(example);
        if (!is_valid(example,
                      FORMAT("%s\n%s\n%s\n.entry k {\n%s\n}\n", header,
                             example->is_old ? "" : ".address_size 64", example->outside, body)))
            continue;
        const char *outside =
            FORMAT("%s%s%s", example->is_old ? header : "",
                   example->is_old && *example->outside ? "\n" : "", example->outside);
        example->found = *outside ? FORMAT("%s\n// In a function:\n%s", outside, body) : body;
        return true;
    }
    return false;
}

/* Gives up after a while, since a rule that no modifier can satisfy would have it try them all. */
static bool try_mnemonic(const struct subset *mnemonic, void *context)
{
    struct example *example = context;
    uint8_t choices[ISA_MAX_SLOTS];
    for (unsigned groups = 0; groups < 1U << mnemonic->form->optional_groups; groups++) {
        example->variant = first_variant(mnemonic, choices);
        if (isa_build_variant(example->arena, &example->variant, groups) &&
            try_variant(example, mnemonic->platforms))
            return true;
    }
    return ++example->mnemonics_tried == MOST_MNEMONICS_TRIED;
}

/* The latest version that has a target of its own, and the recent targets if there are any. */
static struct platforms modern_part(struct platforms platforms)
{
    uint64_t recent = 0;
    for (const struct isa_target *row = isa_targets; row < isa_targets + isa_target_count; row++) {
        recent |= row->number >= MODERN_TARGET ? isa_target_bit(row) : 0;
        if (row->version <= platforms.newest)
            platforms.oldest = greater(platforms.oldest, row->version);
    }
    if (platforms.targets & recent)
        platforms.targets &= recent;
    return platforms;
}

const char *find_example(struct arena *arena, const struct subset *subset)
{
    struct subset modern = *subset;
    modern.platforms = modern_part(subset->platforms);
    struct example example = {.arena = arena};
    find_mnemonic(&modern, try_mnemonic, &example);
    if (example.found)
        return example.found;
    example = (struct example){.arena = arena, .is_old = true};
    find_mnemonic(subset, try_mnemonic, &example);
    return example.found;
}
