/* Candidates for a mnemonic: those one step away that some form has. */
#include "fixes/propose.h"
#include "isa/isa.h"
#include "support/suggest.h"

#include <string.h>

enum { MAX_WORDS = 24, MAX_MNEMONIC_BYTES = 256 };

/* Ranks, from the change that is likeliest to keep the meaning. A spelling adds its distance. */
enum {
    SAME_MEANING,
    SPELLING,
    SIBLING = 8, /* .rn for .rni, or a shape with one number changed */
    ADDED,
    DROPPED,
    SAME_WIDTH, /* of a type */
    OTHER_WIDTH,
    OTHER_SHAPE,
    UNRELATED
};

struct words {
    const char *items[MAX_WORDS + 1];
    size_t count;
};

struct search {
    const struct proposer *proposer;
    ptxfe_span span;
    const char *written;
    struct words words;
    size_t opcode_words; /* how many of those name the opcode, if it is known */
    struct isa_rows forms;
    struct atom_table *tried;
};

static const char *join(const struct search *search, const struct words *words, size_t count)
{
    char text[2 * MAX_MNEMONIC_BYTES] = "";
    for (size_t i = 0; i < count; i++) {
        if (i)
            strncat(text, ".", sizeof text - strlen(text) - 1);
        strncat(text, words->items[i], sizeof text - strlen(text) - 1);
    }
    return arena_copy_text(search->proposer->arena, text, strlen(text));
}

/* With `count` words from `at` on replaced by `word`, or by nothing if that is NULL. */
static struct words splice(struct words words, size_t at, size_t count, const char *word)
{
    size_t added = word != NULL;
    memmove((void *)(words.items + at + added), (const void *)(words.items + at + count),
            (words.count - at - count) * sizeof *words.items);
    if (word)
        words.items[at] = word;
    words.count += added - count;
    return words;
}

static size_t count_dots(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '.';
    return count;
}

/* The first that a mnemonic can be, or NULL if no form has it. */
static const struct isa_variant *variant_of(const struct search *search, const char *mnemonic)
{
    struct atom *atom = atom_intern(search->tried, mnemonic, strlen(mnemonic));
    const struct isa_spelling *spelling = atom->meaning;
    if (!spelling)
        spelling = isa_resolve_spelling(search->proposer->arena, atom);
    return spelling->variant_count ? spelling->variants : NULL;
}

/* Proposes it if some form has it. Where words are only replaced, the fix is those alone. */
static struct candidate *offer(const struct search *search, unsigned rank, struct words words)
{
    const char *old = search->written;
    const char *new = join(search, &words, words.count);
    if (!variant_of(search, new))
        return NULL;
    size_t old_end = strlen(old);
    size_t new_end = strlen(new);
    size_t start = 0;
    size_t tail = 0;
    for (size_t i = 0; old[i] && old[i] == new[i]; i++)
        start = old[i] == '.' ? i : start;
    for (size_t i = 1;
         start + i < old_end && start + i < new_end && old[old_end - i] == new[new_end - i]; i++)
        tail = old[old_end - i] == '.' ? i : tail;
    if (count_dots(old) != count_dots(new) || strpbrk(old, " \t\r\n"))
        start = tail = 0;
    ptxfe_span span = {search->span.start + (uint32_t)start, search->span.end - (uint32_t)tail};
    return propose(search->proposer, rank, span,
                   arena_copy_text(search->proposer->arena, new + start, new_end - tail - start));
}

static bool is_synonym(const char *written, const char *meant)
{
    static const struct synonym synonyms[] = {
        {"gte", "ge"},      {"geq", "ge"},     {"lte", "le"},   {"leq", "le"},   {"neq", "ne"},
        {"lo", "lt"},       {"ls", "le"},      {"hi", "gt"},    {"hs", "ge"},    {"int", "s32"},
        {"uint", "u32"},    {"i32", "s32"},    {"i64", "s64"},  {"i16", "s16"},  {"float", "f32"},
        {"double", "f64"},  {"half", "f16"},   {"fp32", "f32"}, {"fp64", "f64"}, {"fp16", "f16"},
        {"block", "cta"},   {"device", "gpu"}, {"load", "ld"},  {"store", "st"}, {"return", "ret"},
        {"jmp", "bra"},     {"goto", "bra"},   {"br", "bra"},   {"cmp", "setp"}, {"mod", "rem"},
        {"select", "selp"}, {"convert", "cvt"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (strcmp(synonyms[i].written, written) == 0 && strcmp(synonyms[i].meant, meant) == 0)
            return true;
    return false;
}

/* Also .saturate for .sat, and wait for try_wait. */
static unsigned spelling_rank(const char *written, const char *meant)
{
    size_t length = strlen(meant);
    const char *last_part = strrchr(meant, '_');
    if (is_synonym(written, meant))
        return SAME_MEANING;
    size_t distance = edit_distance(written, meant);
    if (distance && last_part && strcmp(last_part + 1, written) == 0)
        return SPELLING + 1;
    /* Letters too many or too few are a likelier slip than a wrong one. */
    if (distance < suggestion_for(written).distance && distance < 3)
        return SPELLING + 2 * (unsigned)distance - (distance && strlen(written) != length);
    return length > 2 && strncmp(written, meant, length) == 0 ? SPELLING + 5 : UNRELATED;
}

static void offer_opcodes(const struct search *search)
{
    for (size_t i = 1; i < PTXFE_OPCODE_COUNT; i++) {
        const char *name = isa_string(isa_opcodes[i].name);
        const char *text = name;
        unsigned rank = SAME_MEANING;
        size_t count = 0;
        for (; *text && count < search->words.count && rank < UNRELATED; count++) {
            size_t length = strcspn(text, ".");
            const char *word = arena_copy_text(search->proposer->arena, text, length);
            if (strcmp(word, search->words.items[count]) != 0)
                rank += spelling_rank(search->words.items[count], word);
            text += length + (text[length] == '.');
        }
        if (!*text && rank < SIBLING && count >= search->opcode_words &&
            strcmp(name, join(search, &search->words, count)) != 0)
            offer(search, rank, splice(search->words, 0, count, name));
    }
}

/* An integer is never taken for a float, nor one format of float for another. */
static unsigned type_rank(const struct isa_type *written, const struct isa_type *meant)
{
    if (written->bits != meant->bits)
        return written->kind == meant->kind && isa_takes_integers(written) &&
                       (written->bits == 2 * meant->bits || meant->bits == 2 * written->bits)
                   ? OTHER_WIDTH
                   : UNRELATED;
    if (meant->kind == ISA_TYPE_BITS)
        return SPELLING;
    return written->kind == ISA_TYPE_BITS ||
                   (isa_takes_integers(written) && isa_takes_integers(meant))
               ? SAME_WIDTH
               : UNRELATED;
}

static bool is_shape(const char *word)
{
    return word[0] == 'm' && word[1] >= '0' && word[1] <= '9';
}

static bool is_layout(const char *word)
{
    return strcmp(word, "row") == 0 || strcmp(word, "col") == 0;
}

static unsigned modifier_rank(const char *written, const char *meant)
{
    size_t old_type = isa_find_type(written);
    size_t new_type = isa_find_type(meant);
    if (old_type)
        return new_type ? type_rank(&isa_types[old_type], &isa_types[new_type]) : UNRELATED;
    if (is_shape(written) && is_shape(meant))
        return edit_distance(written, meant) <= 2 ? SIBLING : OTHER_SHAPE;
    if (!isa_find_word(written, strlen(written)))
        return spelling_rank(written, meant);
    /* A real modifier is rarely a slip for another, unless it is a sibling such as .rn for .rni. */
    size_t shared = strlen(written) < strlen(meant) ? strlen(written) : strlen(meant);
    if (is_synonym(written, meant) || edit_distance(written, meant) == 0)
        return SAME_MEANING;
    return strncmp(written, meant, shared) == 0 && shared >= 2 ? SIBLING : UNRELATED;
}

static void offer_in_place_of_each(const struct search *search, const char *word)
{
    for (size_t i = search->opcode_words; i < search->words.count; i++)
        if (strcmp(search->words.items[i], word) == 0 && !isa_find_type(word) && !is_layout(word))
            return;
    for (size_t i = search->opcode_words; i < search->words.count; i++) {
        const char *written = search->words.items[i];
        unsigned rank = modifier_rank(written, word);
        struct candidate *candidate = rank < UNRELATED && strcmp(written, word) != 0
                                          ? offer(search, rank, splice(search->words, i, 1, word))
                                          : NULL;
        if (candidate && search->proposer->code == CODE_MISSING_MODIFIER)
            candidate->cause = arena_format(search->proposer->arena,
                                            "'.%s' does not go with the other modifiers", written);
    }
}

static size_t slot_number(const struct isa_variant *variant, size_t modifier)
{
    size_t slot = 0;
    while (slot < variant->form->slots.count &&
           isa_string(isa_slots[variant->form->slots.first + slot].name) !=
               variant->modifiers[modifier].slot)
        slot++;
    return slot;
}

/* How many pairs of modifiers are not in the order of the manual; SIZE_MAX if no form has them. */
static size_t disorder(const struct search *search, struct words words)
{
    const struct isa_variant *variant = variant_of(search, join(search, &words, words.count));
    if (!variant)
        return SIZE_MAX;
    size_t pairs = 0;
    for (size_t i = 0; i < variant->modifier_count; i++)
        for (size_t j = 0; j < i; j++)
            pairs += slot_number(variant, j) > slot_number(variant, i);
    return pairs;
}

/* ptxas takes a modifier almost anywhere, so it goes where the manual has it. That can be several
 * places, each with its own meaning, as for the types of cvt. */
static void offer_added(const struct search *search, unsigned rank, struct words words,
                        const char *word)
{
    size_t scores[MAX_WORDS + 1];
    size_t least = SIZE_MAX - 1;
    for (size_t at = search->opcode_words; at <= words.count; at++) {
        scores[at] = disorder(search, splice(words, at, 0, word));
        least = scores[at] < least ? scores[at] : least;
    }
    for (size_t at = search->opcode_words; at <= words.count; at++)
        if (scores[at] == least && offer(search, rank, splice(words, at, 0, word)) &&
            !isa_find_type(word) && !is_layout(word))
            return;
}

static void offer_modifiers(const struct search *search)
{
    enum code code = search->proposer->code;
    struct pointer_map seen = {0};
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, search->forms)
        ISA_FOR_ROWS (struct isa_slot, slot, isa_slots, form->slots)
            ISA_FOR_ROWS (uint16_t, word, isa_word_lists, slot->values) {
                if ((*pointer_map_at(search->proposer->arena, &seen, &isa_words[*word]))++)
                    continue;
                offer_in_place_of_each(search, isa_word_text(*word));
                if (code == CODE_MISSING_MODIFIER || code == CODE_MODIFIER_CONFLICT)
                    offer_added(search, ADDED, search->words, isa_word_text(*word));
            }
}

/* Moving another modifier would only say the same in another order. Types are never moved, since
 * their order is their meaning. */
static void offer_moved(const struct search *search)
{
    const struct problem *problem = search->proposer->problem;
    size_t earlier = problem->candidates.count;
    for (size_t i = search->opcode_words;
         i < search->words.count && problem->candidates.count == earlier; i++)
        if (!isa_find_type(search->words.items[i]))
            offer_added(search, SPELLING, splice(search->words, i, 1, NULL),
                        search->words.items[i]);
}

/* A word that PTX does not have at all meant something, so it is never just dropped. Nor is a state
 * space, or a type that is not a repeat. */
static void offer_dropped(const struct search *search)
{
    for (size_t i = search->opcode_words; i < search->words.count; i++) {
        const char *word = search->words.items[i];
        struct words without = splice(search->words, i, 1, NULL);
        bool is_space =
            word_class(word_find(arena_format(search->proposer->arena, ".%.*s",
                                              (int)strcspn(word, ":"), word))) == CLASS_SPACE;
        if (strcmp(word, search->words.items[i - 1]) == 0)
            offer(search, SAME_MEANING, without);
        else if (isa_find_word(word, strlen(word)) && !isa_find_type(word) && !is_space)
            offer(search, DROPPED, without);
    }
}

static bool start_search(struct search *search, const struct proposer *proposer,
                         ptxfe_span mnemonic)
{
    *search = (struct search){.proposer = proposer,
                              .span = mnemonic,
                              .written = text_at(proposer, mnemonic),
                              .tried = ARENA_NEW(proposer->arena, struct atom_table)};
    search->tried->arena = proposer->arena;
    if (strlen(search->written) > MAX_MNEMONIC_BYTES)
        return false;
    for (const char *at = search->written; *at; at += strspn(at, ". \t\r\n")) {
        size_t length = strcspn(at, ". \t\r\n");
        if (search->words.count == MAX_WORDS)
            return false;
        search->words.items[search->words.count++] = arena_copy_text(proposer->arena, at, length);
        at += length;
        ptxfe_opcode opcode = isa_find_opcode(join(search, &search->words, search->words.count));
        if (opcode) {
            search->opcode_words = search->words.count;
            search->forms = isa_opcodes[opcode].forms;
        }
    }
    return true;
}

void propose_mnemonics(const struct proposer *proposer, ptxfe_span mnemonic)
{
    struct search search;
    if (!start_search(&search, proposer, mnemonic))
        return;
    if (search.opcode_words && offer(&search, SAME_MEANING, search.words))
        return; /* it only had a space in it */
    if (search.opcode_words) {
        offer_moved(&search);
        offer_dropped(&search);
        offer_modifiers(&search);
    }
    if (proposer->code == CODE_UNKNOWN_INSTRUCTION || proposer->code == CODE_UNKNOWN_MODIFIER)
        offer_opcodes(&search);
}

void propose_vector_size(const struct proposer *proposer, ptxfe_span mnemonic, size_t length)
{
    struct search search;
    if (!start_search(&search, proposer, mnemonic))
        return;
    struct words words = search.words;
    for (size_t i = words.count; i-- > search.opcode_words;)
        if (words.items[i][0] == 'v' && words.items[i][1] >= '0' && words.items[i][1] <= '9')
            words = splice(words, i, 1, NULL);
    offer_added(&search, 0, words, arena_format(proposer->arena, "v%zu", length));
}
