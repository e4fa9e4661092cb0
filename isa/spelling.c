/* From a mnemonic to the variants that it can be. */
#include "isa/mnemonic.h"

#include <string.h>

enum { MAX_VARIANTS = 64 }; /* for one spelling; the description comes nowhere near it */

static const struct isa_modifier *list_modifiers(struct arena *arena,
                                                 const struct mnemonic *mnemonic,
                                                 const struct isa_form *form,
                                                 const struct assignment *assignment)
{
    struct isa_modifier *modifiers = arena_alloc(arena, mnemonic->count * sizeof *modifiers);
    for (size_t i = 0; i < mnemonic->count; i++) {
        modifiers[i].slot = isa_string(isa_form_slot(form, assignment->slots[i])->name);
        modifiers[i].value = isa_word_text(mnemonic->words[i]);
    }
    return modifiers;
}

static void *copy_of(struct arena *arena, const void *memory, size_t size)
{
    return memcpy(arena_alloc(arena, size), memory, size);
}

static void find_variants(struct arena *arena, const struct mnemonic *mnemonic,
                          struct isa_spelling *spelling)
{
    const struct isa_opcode *opcode = &isa_opcodes[mnemonic->opcode];
    struct isa_variant variants[MAX_VARIANTS];
    size_t count = 0;
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, opcode->forms) {
        struct assignment assignment;
        if (!isa_assign_slots(mnemonic, form, true, &assignment) ||
            isa_first_detached(mnemonic, form, &assignment) < mnemonic->count ||
            isa_find_exclusion(form, assignment.choices))
            continue;
        const struct isa_variant common = {
            .spelling = spelling,
            .opcode = mnemonic->opcode,
            .opcode_name = isa_string(opcode->name),
            .form = form,
            .form_name = isa_string(form->name),
            .modifiers = list_modifiers(arena, mnemonic, form, &assignment),
            .modifier_count = (uint8_t)mnemonic->count,
            .choices = copy_of(arena, assignment.choices, form->slots.count),
        };
        for (unsigned groups = 0; groups < 1U << form->optional_groups && count < MAX_VARIANTS;
             groups++) {
            variants[count] = common;
            count += isa_build_variant(arena, &variants[count], groups);
        }
    }
    spelling->variants = copy_of(arena, variants, count * sizeof *variants);
    spelling->variant_count = count;
}

static void set_text(struct arena *arena, struct isa_spelling *spelling, const struct atom *atom)
{
    spelling->text = atom->text;
    spelling->length = atom->length;
    const char *gap = memchr(atom->text, ' ', atom->length);
    if (!gap)
        return;
    char *text = arena_copy_text(arena, atom->text, atom->length);
    size_t before = (size_t)(gap - atom->text);
    memcpy(text + before, gap + 1, atom->length - before);
    spelling->text = text;
    spelling->length--;
}

const struct isa_spelling *isa_resolve_spelling(struct arena *arena, struct atom *mnemonic)
{
    if (mnemonic->meaning)
        return mnemonic->meaning;
    struct isa_spelling *spelling = ARENA_NEW(arena, struct isa_spelling);
    set_text(arena, spelling, mnemonic);
    struct mnemonic words = isa_split_mnemonic(mnemonic->text, mnemonic->length);
    if (!words.is_too_long)
        find_variants(arena, &words, spelling);
    if (spelling->variant_count == 0) {
        spelling->complaint = ARENA_NEW(arena, struct isa_complaint);
        spelling->complaint->arena = arena;
    }
    mnemonic->meaning = spelling;
    return spelling;
}

const struct isa_variant *isa_unknown_variant(struct arena *arena, struct atom *mnemonic)
{
    const struct isa_spelling *spelling = isa_resolve_spelling(arena, mnemonic);
    char *text = arena_copy_text(arena, spelling->text, spelling->length);
    /* Past the limit, the last modifier holds all the rest. */
    struct isa_modifier modifiers[UINT8_MAX];
    uint8_t count = 0;
    size_t opcode_length = isa_split_mnemonic(mnemonic->text, mnemonic->length).opcode_length;
    for (char *dot = strchr(text + opcode_length, '.'); dot && count < UINT8_MAX;
         dot = strchr(dot + 1, '.')) {
        *dot = '\0';
        modifiers[count++] = (struct isa_modifier){.value = dot + 1};
    }
    const struct isa_variant variant = {
        .spelling = spelling,
        .opcode_name = text,
        .modifiers = copy_of(arena, modifiers, count * sizeof *modifiers),
        .modifier_count = count,
        .targets = UINT64_MAX,
    };
    return copy_of(arena, &variant, sizeof variant);
}
