#include "isa/mnemonic.h"

static size_t end_of_word(const char *text, size_t length, size_t start)
{
    while (start < length && text[start] != '.' && text[start] != ' ')
        start++;
    return start;
}

/* Takes the longest opcode, or else the first word. */
static void split_opcode(struct mnemonic *mnemonic)
{
    size_t end = end_of_word(mnemonic->text, mnemonic->length, 0);
    mnemonic->opcode_length = end;
    for (;;) {
        const struct isa_word *word = &isa_words[isa_find_word(mnemonic->text, end)];
        if (word->opcode) {
            mnemonic->opcode = (ptxfe_opcode)word->opcode;
            mnemonic->opcode_length = end;
        }
        if (!word->starts_opcode || end == mnemonic->length || mnemonic->text[end] == ' ')
            return;
        end = end_of_word(mnemonic->text, mnemonic->length, end + 1);
    }
}

struct mnemonic isa_split_mnemonic(const char *text, size_t length)
{
    struct mnemonic mnemonic = {.text = text, .length = length, .first_gap = SIZE_MAX};
    split_opcode(&mnemonic);
    for (size_t next = mnemonic.opcode_length; next < length && !mnemonic.is_too_long;) {
        size_t start = next + 1;
        if (text[next] == ' ') {
            mnemonic.first_gap = mnemonic.count;
            next = start;
        } else if (mnemonic.count == ISA_MAX_MODIFIERS) {
            mnemonic.is_too_long = true;
        } else {
            next = end_of_word(text, length, start);
            mnemonic.words[mnemonic.count++] = (uint16_t)isa_find_word(text + start, next - start);
        }
    }
    return mnemonic;
}

uint8_t isa_choice_of(const struct isa_slot *slot, size_t word)
{
    const uint16_t *values = isa_word_lists + slot->values.first;
    for (size_t i = 0; i < slot->values.count; i++)
        if (values[i] == word)
            return (uint8_t)(i + 1);
    return 0;
}

size_t isa_first_use(const struct mnemonic *mnemonic, size_t modifier)
{
    size_t first = 0;
    while (mnemonic->words[first] != mnemonic->words[modifier])
        first++;
    return first;
}

size_t isa_lowest_slot(const struct mnemonic *mnemonic, const struct assignment *assignment,
                       size_t modifier)
{
    uint8_t order = isa_words[mnemonic->words[modifier]].order;
    for (size_t i = modifier; order && i-- > 0;)
        if (isa_words[mnemonic->words[i]].order == order && assignment->slots[i] < ISA_MAX_SLOTS)
            return assignment->slots[i] + 1U;
    return 0;
}

/* Backtracks, since a word may fit several slots. */
static bool assign_from(const struct mnemonic *mnemonic, const struct isa_form *form,
                        uint32_t required, struct assignment *assignment, size_t modifier)
{
    if (modifier == mnemonic->count)
        return (assignment->filled & required) == required;
    size_t word = mnemonic->words[modifier];
    if (isa_words[word].repeatable && isa_first_use(mnemonic, modifier) < modifier) {
        assignment->slots[modifier] = assignment->slots[isa_first_use(mnemonic, modifier)];
        return assign_from(mnemonic, form, required, assignment, modifier + 1);
    }
    for (size_t slot = isa_lowest_slot(mnemonic, assignment, modifier); slot < form->slots.count;
         slot++) {
        if (!(isa_form_slot(form, slot)->filter & isa_filter_bit(word)) ||
            assignment->choices[slot])
            continue;
        assignment->choices[slot] = isa_choice_of(isa_form_slot(form, slot), word);
        if (!assignment->choices[slot])
            continue;
        assignment->slots[modifier] = (uint8_t)slot;
        assignment->filled ^= 1U << slot;
        if (assign_from(mnemonic, form, required, assignment, modifier + 1))
            return true;
        assignment->filled ^= 1U << slot;
        assignment->choices[slot] = 0;
    }
    return false;
}

bool isa_assign_slots(const struct mnemonic *mnemonic, const struct isa_form *form, bool completely,
                      struct assignment *assignment)
{
    for (size_t i = 0; i < mnemonic->count; i++)
        if (!(form->filter & isa_filter_bit(mnemonic->words[i])))
            return false;
    *assignment = (struct assignment){0};
    return assign_from(mnemonic, form, completely ? form->required_slots : 0, assignment, 0);
}

size_t isa_first_detached(const struct mnemonic *mnemonic, const struct isa_form *form,
                          const struct assignment *assignment)
{
    unsigned previous = 0;
    for (size_t i = 0; form->has_attached_slots && i < mnemonic->count; i++) {
        unsigned rank = isa_form_slot(form, assignment->slots[i])->attached;
        if (rank && (rank < previous || i >= mnemonic->first_gap) &&
            isa_first_use(mnemonic, i) == i)
            return i;
        previous = rank ? rank : UINT8_MAX;
    }
    return mnemonic->count;
}
