/* Finding rows of the tables by name. */
#include "isa/isa.h"
#include "support/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t isa_find_word(const char *text, size_t length)
{
    if (length > UINT8_MAX)
        return 0;
    for (size_t bucket = isa_first_bucket(text, length);;
         bucket = (bucket + 1) % ISA_BUCKET_COUNT) {
        size_t word = isa_buckets[bucket];
        if (word == 0 ||
            (isa_words[word].length == length && memcmp(isa_word_text(word), text, length) == 0))
            return word;
    }
}

bool isa_starts_opcode(const char *word, size_t length)
{
    return isa_words[isa_find_word(word, length)].starts_opcode;
}

ptxfe_opcode isa_find_opcode(const char *name)
{
    return (ptxfe_opcode)isa_words[isa_find_word(name, strlen(name))].opcode;
}

const char *isa_suggest_opcode(const char *name)
{
    struct suggestion suggestion = suggestion_for(name);
    for (size_t opcode = 1; opcode < PTXFE_OPCODE_COUNT; opcode++)
        suggestion_offer(&suggestion, isa_string(isa_opcodes[opcode].name));
    return suggestion.best;
}

size_t isa_find_type(const char *name)
{
    return isa_words[isa_find_word(name, strlen(name))].type;
}

/* What follows the prefix, or NULL if the text does not start with it. */
static const char *after_prefix(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

const struct isa_target *isa_find_target(const char *name)
{
    const char *number = after_prefix(name, name[0] == 'c' ? "compute_" : "sm_");
    if (number)
        number += strspn(number, "0"); /* ptxas reads sm_080 as sm_80 */
    for (size_t i = 0; number && i < isa_target_count; i++)
        if (strcmp(isa_string(isa_targets[i].name) + strlen("sm_"), number) == 0)
            return &isa_targets[i];
    return NULL;
}

static bool is_number_below(const char *text, unsigned long limit)
{
    if (!isdigit((unsigned char)text[0]))
        return false;
    char *end = NULL;
    return strtoul(text, &end, 10) < limit && *end == '\0';
}

const struct isa_special *isa_find_special(const char *name)
{
    if (name[0] == '\0')
        return NULL;
    for (size_t i = 0; i < isa_special_count; i++) {
        const struct isa_special *special = &isa_specials[i];
        const char *own_name = isa_string(special->name);
        const char *rest = own_name[1] == name[1] ? after_prefix(name, own_name) : NULL;
        if (rest && (special->range ? is_number_below(rest, special->range) : *rest == '\0'))
            return special;
    }
    return NULL;
}

const char *isa_slot_value(const struct isa_variant *variant, const char *slot)
{
    for (size_t i = 0; variant->form && i < variant->modifier_count; i++)
        if (strcmp(variant->modifiers[i].slot, slot) == 0)
            return variant->modifiers[i].value;
    return NULL;
}

bool isa_has_modifier(const struct isa_variant *variant, const char *value)
{
    for (size_t i = 0; i < variant->modifier_count; i++)
        if (strcmp(variant->modifiers[i].value, value) == 0)
            return true;
    return false;
}

int isa_operand_position(const struct isa_variant *variant, const char *name)
{
    for (int i = 0; i < variant->operand_count; i++) {
        const struct isa_operand *operand = &variant->operands[i];
        if (strcmp(operand->name, name) == 0)
            return i;
        for (size_t part = 0; part < operand->part_count; part++)
            if (strcmp(operand->parts[part].name, name) == 0)
                return i;
    }
    return -1;
}

bool isa_is_in(struct isa_rows intervals, int64_t value)
{
    ISA_FOR_ROWS (struct isa_interval, interval, isa_intervals, intervals)
        if (value >= interval->low && value <= interval->high &&
            (value - interval->low) % interval->step == 0)
            return true;
    return false;
}

const char *isa_form_syntax(struct arena *arena, ptxfe_opcode opcode, const struct isa_form *form)
{
    return arena_format(arena, "%s%s%s%s", isa_string(isa_opcodes[opcode].name),
                        isa_string(form->modifier_syntax), form->operand_syntax ? " " : "",
                        isa_string(form->operand_syntax));
}
