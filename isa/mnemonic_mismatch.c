/* Says why a mnemonic fits no form. The likeliest slips are tried first. */
#include "isa/mnemonic.h"
#include "isa/phrase.h"
#include "support/suggest.h"

#include <string.h>

enum { NO_SLOT = UINT8_MAX, LONGEST_QUOTE = 80 };

struct inquiry {
    struct arena *arena;
    struct mnemonic mnemonic;
    const char *opcode; /* its name */
    struct isa_rows forms;
    int opcode_words;
    struct isa_mismatch answer;
};

#define FORMAT(...) arena_format(inquiry->arena, __VA_ARGS__)
#define FOR_FORMS(form) ISA_FOR_ROWS (struct isa_form, form, isa_forms, inquiry->forms)

static int count_words(const char *text, size_t length)
{
    int count = 1;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '.';
    return count;
}

/* The words from `first` to `last` as they are written, cut short if they are very long. */
static const char *written(const struct inquiry *inquiry, int first, int last)
{
    char text[LONGEST_QUOTE];
    size_t length = 0;
    int word = 0;
    for (const char *c = inquiry->mnemonic.text; *c && length < sizeof text; c++) {
        if (word >= first && *c != ' ' && (*c != '.' || word < last))
            text[length++] = *c;
        if (*c == '.' && word++ == last)
            break;
    }
    return arena_copy_text(inquiry->arena, text, length);
}

static const char *modifier_text(const struct inquiry *inquiry, size_t modifier)
{
    int word = inquiry->opcode_words + (int)modifier;
    return written(inquiry, word, word);
}

/* Gives true, for `return blame_modifier(...)`. */
static bool blame_modifier(struct inquiry *inquiry, size_t modifier, const char *message)
{
    inquiry->answer.first_word = inquiry->opcode_words + (int)modifier;
    inquiry->answer.last_word = inquiry->answer.first_word;
    inquiry->answer.message = message;
    return true;
}

static bool fits_some_form(const struct mnemonic *mnemonic, bool completely)
{
    struct assignment assignment;
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, isa_opcodes[mnemonic->opcode].forms)
        if (isa_assign_slots(mnemonic, form, completely, &assignment) &&
            !(completely && isa_find_exclusion(form, assignment.choices)))
            return true;
    return false;
}

static bool is_taken(const struct inquiry *inquiry, size_t word)
{
    struct mnemonic alone = {.opcode = inquiry->mnemonic.opcode, .count = 1};
    alone.words[0] = (uint16_t)word;
    return fits_some_form(&alone, false);
}

/* Opcodes */

/* Whether every word of an opcode is somewhere in the mnemonic. */
static bool has_words_of(const struct inquiry *inquiry, const char *opcode)
{
    for (const char *part = opcode; *part; part += *part == '.') {
        size_t length = strcspn(part, ".");
        const char *text = inquiry->mnemonic.text;
        while (strncmp(text, part, length) != 0 || !strchr(". ", text[length])) {
            text = part == opcode ? NULL : strchr(text, '.');
            if (!text)
                return false;
            text++;
        }
        part += length;
    }
    return true;
}

/* cp.bulk.async, or cp.async .wait_all */
static bool blame_scattered_opcode(struct inquiry *inquiry)
{
    const char *longest = inquiry->mnemonic.opcode ? inquiry->opcode : "";
    const char *found = NULL;
    for (size_t i = 1; i < PTXFE_OPCODE_COUNT; i++) {
        const char *name = isa_string(isa_opcodes[i].name);
        bool is_longer =
            !*longest || count_words(name, strlen(name)) > count_words(longest, strlen(longest));
        if (is_longer && has_words_of(inquiry, name))
            found = longest = name;
    }
    if (found)
        inquiry->answer.message = FORMAT(
            "'%s' is one name: write its parts first, in this order and with no space", found);
    return found != NULL;
}

/* Offers the opcodes that have as many words as the mnemonic has up to `last`. */
static const char *opcode_near(const struct inquiry *inquiry, int last)
{
    struct suggestion suggestion = suggestion_for(written(inquiry, 0, last));
    size_t tail = strlen(written(inquiry, last, last));
    for (size_t i = 1; i < PTXFE_OPCODE_COUNT; i++) {
        const char *name = isa_string(isa_opcodes[i].name);
        /* A long sound beginning must not excuse a last word that is wholly different. */
        if (count_words(name, strlen(name)) == last + 1 &&
            (last == 0 || 2 * edit_distance(suggestion.misspelt, name) <= tail))
            suggestion_offer(&suggestion, name);
    }
    return suggestion.best;
}

static bool blame_misspelt_opcode(struct inquiry *inquiry, int lowest_last)
{
    int word_count = inquiry->answer.last_word + 1;
    for (int last = word_count < 6 ? word_count - 1 : 5; last >= lowest_last; last--) {
        const char *near = opcode_near(inquiry, last);
        if (!near)
            continue;
        inquiry->answer.last_word = last;
        inquiry->answer.message =
            FORMAT("unknown instruction '%s'; did you mean '%s'?", written(inquiry, 0, last), near);
        return true;
    }
    return false;
}

/* Names what may follow the first words of an opcode, if anything follows them with `separator`. */
static bool blame_unfinished_opcode(struct inquiry *inquiry, int last, const char *separator)
{
    const char *words = written(inquiry, 0, last);
    const char *start = FORMAT("%s%s", words, separator);
    struct isa_choices rests = {0};
    for (size_t i = 1; i < PTXFE_OPCODE_COUNT; i++)
        if (strncmp(isa_string(isa_opcodes[i].name), start, strlen(start)) == 0)
            isa_add_choice(&rests, isa_string(isa_opcodes[i].name) + strlen(start));
    if (rests.count > 0)
        inquiry->answer.message = FORMAT("unknown instruction: '%s' must be followed by %s", words,
                                         isa_join_choices(inquiry->arena, &rests, separator));
    return rests.count > 0;
}

static void blame_unknown_opcode(struct inquiry *inquiry)
{
    int known = 0;
    while (known <= inquiry->answer.last_word) {
        const char *start = written(inquiry, 0, known);
        if (!isa_starts_opcode(start, strlen(start)))
            break;
        known++;
    }
    if (blame_scattered_opcode(inquiry) || blame_unfinished_opcode(inquiry, known, "::") ||
        blame_misspelt_opcode(inquiry, known))
        return;
    if (known < inquiry->answer.last_word)
        inquiry->answer.last_word = known;
    if (known == 0 || !blame_unfinished_opcode(inquiry, known - 1, "."))
        inquiry->answer.message = FORMAT("unknown instruction '%s'", written(inquiry, 0, known));
}

/* Single modifiers */

/* The words that would make the mnemonic sound in the place of this modifier. */
static struct isa_choices replacements(const struct inquiry *inquiry, size_t modifier)
{
    struct isa_choices choices = {0};
    struct mnemonic changed = inquiry->mnemonic;
    FOR_FORMS (form)
        ISA_FOR_ROWS (struct isa_slot, slot, isa_slots, form->slots)
            ISA_FOR_ROWS (uint16_t, word, isa_word_lists, slot->values) {
                struct assignment assignment;
                changed.words[modifier] = *word;
                if (isa_assign_slots(&changed, form, true, &assignment) &&
                    !isa_find_exclusion(form, assignment.choices) &&
                    !(isa_words[*word].repeatable &&
                      (size_t)__builtin_popcount(assignment.filled) < changed.count))
                    isa_add_choice(&choices, isa_word_text(*word));
            }
    return choices;
}

/* Whether some slot holds both words, as it does two roundings or two scopes. */
static bool are_alternatives(const struct inquiry *inquiry, size_t word, size_t other)
{
    FOR_FORMS (form)
        ISA_FOR_ROWS (struct isa_slot, slot, isa_slots, form->slots)
            if (isa_choice_of(slot, word) && isa_choice_of(slot, other))
                return true;
    return false;
}

static bool is_superfluous(const struct inquiry *inquiry, size_t modifier)
{
    struct mnemonic without = inquiry->mnemonic;
    without.count--;
    memmove(without.words + modifier, without.words + modifier + 1,
            (without.count - modifier) * sizeof *without.words);
    return fits_some_form(&without, true);
}

/* Where the modifier could simply go, only its own alternatives are worth naming. */
static void note_replacements(struct inquiry *inquiry, size_t modifier)
{
    struct isa_choices all = replacements(inquiry, modifier);
    struct isa_choices choices = {0};
    bool may_go = is_superfluous(inquiry, modifier);
    for (size_t i = 0; i < all.count; i++)
        if (!may_go || are_alternatives(inquiry, inquiry->mnemonic.words[modifier],
                                        isa_find_word(all.items[i], strlen(all.items[i]))))
            isa_add_choice(&choices, all.items[i]);
    if (choices.count > 0)
        inquiry->answer.note =
            FORMAT("%s %s in its place", may_go ? "remove it, or write" : "write",
                   isa_join_choices(inquiry->arena, &choices, "."));
    else if (may_go)
        inquiry->answer.note =
            FORMAT("the instruction is valid without '.%s'", modifier_text(inquiry, modifier));
}

/* Prefers a word that mends the whole mnemonic to one that the opcode merely has. */
static const char *modifier_near(const struct inquiry *inquiry, size_t modifier)
{
    struct suggestion suggestion = suggestion_for(modifier_text(inquiry, modifier));
    struct isa_choices choices = replacements(inquiry, modifier);
    for (size_t i = 0; i < choices.count; i++)
        suggestion_offer(&suggestion, choices.items[i]);
    if (suggestion.best)
        return suggestion.best;
    for (size_t i = 0; i < choices.count; i++) /* .saturate for .sat */
        if (strlen(choices.items[i]) > 2 &&
            strncmp(suggestion.misspelt, choices.items[i], strlen(choices.items[i])) == 0)
            return choices.items[i];
    FOR_FORMS (form)
        ISA_FOR_ROWS (struct isa_slot, slot, isa_slots, form->slots)
            ISA_FOR_ROWS (uint16_t, word, isa_word_lists, slot->values)
                suggestion_offer(&suggestion, isa_word_text(*word));
    return suggestion.best;
}

static bool blame_foreign_modifier(struct inquiry *inquiry)
{
    size_t i = 0;
    while (i < inquiry->mnemonic.count && is_taken(inquiry, inquiry->mnemonic.words[i]))
        i++;
    if (i == inquiry->mnemonic.count)
        return false;
    size_t word = inquiry->mnemonic.words[i];
    const char *near = isa_words[word].type ? NULL : modifier_near(inquiry, i);
    if (blame_scattered_opcode(inquiry) ||
        (!near && !word && blame_misspelt_opcode(inquiry, inquiry->opcode_words + (int)i)))
        return true;
    const char *message =
        FORMAT("'%s' has no %s '.%s'", inquiry->opcode, isa_words[word].type ? "type" : "modifier",
               modifier_text(inquiry, i));
    /* A real modifier is rarely a slip for another, unless only its case is wrong. */
    if (near && (!word || edit_distance(near, isa_word_text(word)) == 0))
        message = FORMAT("%s; did you mean '.%s'?", message, near);
    else
        note_replacements(inquiry, i);
    return blame_modifier(inquiry, i, message);
}

/* Combinations */

static bool blame_rule(struct inquiry *inquiry)
{
    const struct mnemonic *mnemonic = &inquiry->mnemonic;
    FOR_FORMS (form) {
        struct assignment assignment;
        if (!isa_assign_slots(mnemonic, form, true, &assignment))
            continue;
        const struct isa_rule *rule = isa_find_exclusion(form, assignment.choices);
        if (!rule) {
            size_t i = isa_first_detached(mnemonic, form, &assignment);
            const char *before = inquiry->opcode;
            unsigned rank = isa_form_slot(form, assignment.slots[i])->attached;
            for (size_t j = 0; j < i; j++)
                if (isa_form_slot(form, assignment.slots[j])->attached - 1U < rank - 1)
                    before = FORMAT("%s.%s", before, modifier_text(inquiry, j));
            return blame_modifier(inquiry, i,
                                  FORMAT("'.%s' must come right after '%s', with no space",
                                         modifier_text(inquiry, i), before));
        }
        inquiry->answer.message = isa_string(rule->text);
        ISA_FOR_ROWS (struct isa_test, test, isa_tests, rule->condition.tests)
            for (size_t i = 0; i < mnemonic->count; i++)
                if (assignment.slots[i] == test->subject)
                    return blame_modifier(inquiry, i, isa_string(rule->text));
        return true;
    }
    return false;
}

/* Puts each modifier in the first slot that has room for it, and counts what is then wrong. */
static unsigned assign_loosely(const struct mnemonic *mnemonic, const struct isa_form *form,
                               struct assignment *assignment)
{
    unsigned faults = 0;
    *assignment = (struct assignment){0};
    for (size_t i = 0; i < mnemonic->count; i++) {
        size_t slot = isa_lowest_slot(mnemonic, assignment, i);
        while (slot < form->slots.count &&
               (assignment->filled >> slot & 1 ||
                !isa_choice_of(isa_form_slot(form, slot), mnemonic->words[i])))
            slot++;
        if (slot < form->slots.count) {
            assignment->slots[i] = (uint8_t)slot;
            assignment->filled |= 1U << slot;
        } else if (isa_words[mnemonic->words[i]].repeatable && isa_first_use(mnemonic, i) < i) {
            assignment->slots[i] = assignment->slots[isa_first_use(mnemonic, i)];
        } else {
            assignment->slots[i] = NO_SLOT;
            /* A type is the least likely to be the slip. */
            faults += isa_words[mnemonic->words[i]].type ? 3 : 2;
        }
    }
    return faults + (unsigned)__builtin_popcount(form->required_slots & ~assignment->filled);
}

/* Whether adding a word somewhere leaves the form with nothing to refuse, if it is then whole. */
static bool helps(const struct mnemonic *mnemonic, const struct isa_form *form, uint16_t word,
                  bool completely)
{
    for (size_t at = 0; at <= mnemonic->count && mnemonic->count < ISA_MAX_MODIFIERS; at++) {
        struct mnemonic longer = *mnemonic;
        memmove(longer.words + at + 1, longer.words + at, (longer.count++ - at) * sizeof word);
        longer.words[at] = word;
        struct assignment assignment;
        if (isa_assign_slots(&longer, form, completely, &assignment) &&
            !(completely && isa_find_exclusion(form, assignment.choices)))
            return true;
    }
    return false;
}

static void note_form(struct inquiry *inquiry, const struct isa_form *form)
{
    inquiry->answer.note = FORMAT("the nearest form is '%s'",
                                  isa_form_syntax(inquiry->arena, inquiry->mnemonic.opcode, form));
}

/* Offers the first missing slot of each form that lacks the fewest. */
static bool blame_missing_modifier(struct inquiry *inquiry)
{
    struct isa_choices choices = {0};
    const struct isa_form *nearest = NULL;
    int fewest = ISA_MAX_SLOTS + 1;
    FOR_FORMS (form) {
        struct assignment assignment;
        if (!isa_assign_slots(&inquiry->mnemonic, form, false, &assignment))
            continue;
        uint32_t missing = form->required_slots & ~assignment.filled;
        int count = __builtin_popcount(missing);
        if (count == 0 || count > fewest)
            continue;
        if (count < fewest) {
            fewest = count;
            nearest = form;
            choices.count = 0;
        }
        const struct isa_slot *slot = isa_form_slot(form, (size_t)__builtin_ctz(missing));
        ISA_FOR_ROWS (uint16_t, word, isa_word_lists, slot->values)
            if (helps(&inquiry->mnemonic, form, *word, count == 1))
                isa_add_choice(&choices, isa_word_text(*word));
    }
    if (choices.count == 0)
        return false;
    const char *lack = isa_find_type(choices.items[0]) ? "a type:" : "a modifier:";
    inquiry->answer.message =
        FORMAT("'%s' lacks %s %s", written(inquiry, 0, inquiry->answer.last_word),
               fewest > 1 ? "several modifiers, first of all" : lack,
               isa_join_choices(inquiry->arena, &choices, "."));
    note_form(inquiry, nearest);
    return true;
}

/* Looks for one other modifier that no form has along with this one. */
static bool blame_pair(struct inquiry *inquiry, size_t culprit)
{
    const uint16_t *words = inquiry->mnemonic.words;
    const char *text = isa_word_text(words[culprit]);
    for (size_t i = 0; i < inquiry->mnemonic.count; i++) {
        struct mnemonic pair = {.opcode = inquiry->mnemonic.opcode, .count = 2};
        pair.words[culprit < i] = words[i];
        pair.words[culprit > i] = words[culprit];
        if (i == culprit || fits_some_form(&pair, false))
            continue;
        const char *other = isa_word_text(words[i]);
        if (words[i] == words[culprit])
            return blame_modifier(inquiry, culprit, FORMAT("'.%s' is written twice", text));
        if (are_alternatives(inquiry, words[i], words[culprit]))
            return blame_modifier(
                inquiry, culprit,
                FORMAT("'%s' takes either '.%s' or '.%s', not both", inquiry->opcode, other, text));
        note_replacements(inquiry, culprit);
        return blame_modifier(
            inquiry, culprit,
            FORMAT("'%s' cannot have '.%s' together with '.%s'", inquiry->opcode, text, other));
    }
    return false;
}

/* mma.col.row, or cp.async.global.shared */
static bool blame_order(struct inquiry *inquiry)
{
    const uint16_t *words = inquiry->mnemonic.words;
    for (size_t i = 0; i < inquiry->mnemonic.count; i++)
        for (size_t j = 0; j < i; j++) {
            struct mnemonic swapped = inquiry->mnemonic;
            swapped.words[i] = words[j];
            swapped.words[j] = words[i];
            uint8_t order = isa_words[words[i]].order;
            if (order && order == isa_words[words[j]].order && !isa_words[words[i]].type &&
                fits_some_form(&swapped, true))
                return blame_modifier(inquiry, i,
                                      FORMAT("in '%s', '.%s' must come before '.%s'",
                                             inquiry->opcode, isa_word_text(words[i]),
                                             isa_word_text(words[j])));
        }
    return false;
}

static void blame_misfit(struct inquiry *inquiry)
{
    const struct isa_form *nearest = isa_forms + inquiry->forms.first;
    struct assignment assignment;
    unsigned fewest = UINT32_MAX;
    FOR_FORMS (form) {
        unsigned faults = assign_loosely(&inquiry->mnemonic, form, &assignment);
        if (faults < fewest) {
            fewest = faults;
            nearest = form;
        }
    }
    assign_loosely(&inquiry->mnemonic, nearest, &assignment);
    note_form(inquiry, nearest);
    const uint8_t *misfit = memchr(assignment.slots, NO_SLOT, inquiry->mnemonic.count);
    if (!misfit) {
        inquiry->answer.message = FORMAT("no form of '%s' has these modifiers", inquiry->opcode);
        return;
    }
    size_t culprit = (size_t)(misfit - assignment.slots);
    if (isa_words[inquiry->mnemonic.words[culprit]].type && is_superfluous(inquiry, culprit)) {
        blame_modifier(inquiry, culprit,
                       FORMAT("'.%s' is one type too many for this '%s'",
                              modifier_text(inquiry, culprit), inquiry->opcode));
        return;
    }
    if (blame_pair(inquiry, culprit))
        return;
    note_replacements(inquiry, culprit);
    blame_modifier(inquiry, culprit,
                   FORMAT("'.%s' does not go with the other modifiers of this '%s'",
                          modifier_text(inquiry, culprit), inquiry->opcode));
}

static enum code blame(struct inquiry *inquiry)
{
    if (!inquiry->mnemonic.opcode) {
        blame_unknown_opcode(inquiry);
        return CODE_UNKNOWN_INSTRUCTION;
    }
    if (inquiry->mnemonic.is_too_long) {
        inquiry->answer.message = FORMAT("'%s' has too many modifiers", inquiry->opcode);
        return CODE_MODIFIER_CONFLICT;
    }
    if (blame_foreign_modifier(inquiry))
        return CODE_UNKNOWN_MODIFIER;
    if (blame_rule(inquiry))
        return CODE_MODIFIER_CONFLICT;
    if (blame_missing_modifier(inquiry))
        return CODE_MISSING_MODIFIER;
    if (blame_order(inquiry))
        return CODE_MODIFIER_ORDER;
    blame_misfit(inquiry);
    return CODE_MODIFIER_CONFLICT;
}

struct isa_mismatch isa_describe_mnemonic(struct arena *arena, const struct atom *mnemonic)
{
    struct inquiry inquiry = {
        .arena = arena,
        .mnemonic = isa_split_mnemonic(mnemonic->text, mnemonic->length),
        .answer = {.operand = ISA_AT_MNEMONIC,
                   .last_word = count_words(mnemonic->text, mnemonic->length) - 1},
    };
    inquiry.opcode = isa_string(isa_opcodes[inquiry.mnemonic.opcode].name);
    inquiry.forms = isa_opcodes[inquiry.mnemonic.opcode].forms;
    inquiry.opcode_words = count_words(mnemonic->text, inquiry.mnemonic.opcode_length);
    inquiry.answer.code = blame(&inquiry);
    return inquiry.answer;
}
