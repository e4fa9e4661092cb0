#include "isa/generator/generator.h"

#include <stdlib.h>
#include <string.h>

struct word {
    size_t opcode, order;
    bool repeatable, starts_opcode;
};

/* A set or a class. */
struct named_list {
    const struct clause *at;
    const char *name;
    strings values;
};

struct type {
    const struct clause *at;
    const char *kind, *lane_kind, *lane_format;
    long long bits;
    strings registers, wider_registers;
};

static strings word_texts, type_names;
static VECTOR(struct word) words;
static VECTOR(struct type) types;
static VECTOR(struct named_list) sets, classes;
static clauses deferred; /* those that may use a set from further on */

size_t word_index(const char *text)
{
    if (position_in(word_texts, text) < 0) {
        PUSH(&word_texts, text);
        PUSH(&words, (struct word){0});
    }
    return (size_t)position_in(word_texts, text) + 1;
}

static struct word *word_named(const char *text)
{
    size_t index = word_index(text);
    return &words.items[index - 1];
}

const char *add_word_list(strings values)
{
    strings rows = {0};
    for (size_t i = 0; i < values.count; i++)
        PUSH(&rows, FORMAT("%zu", word_index(values.items[i])));
    return add_rows(WORD_LISTS, rows);
}

void declare_opcode(const char *name, size_t opcode)
{
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.'))
        word_named(trimmed(name, (size_t)(dot - name)))->starts_opcode = true;
    word_named(name)->starts_opcode = true;
    word_named(name)->opcode = opcode;
}

void require_opcode(const struct clause *at, const char *name)
{
    if (!word_named(name)->opcode)
        fail(at, "there is no instruction '%s'", name);
}

static bool is_common(const struct clause *clause)
{
    const char *slash = strrchr(clause->file, '/');
    return equal(slash ? slash + 1 : clause->file, "common.isa");
}

static const struct named_list *find_set(const struct clause *at, const char *name)
{
    const struct named_list *common = NULL;
    for (const struct named_list *set = sets.items; set < sets.items + sets.count; set++) {
        if (!equal(set->name, name))
            continue;
        if (set->at->file == at->file)
            return set;
        if (is_common(set->at))
            common = set;
    }
    return common;
}

static void expand_into(strings *all, const struct clause *at, strings values, int depth)
{
    if (depth > 16)
        fail(at, "a set contains itself");
    for (size_t i = 0; i < values.count; i++) {
        const char *value = values.items[i];
        if (value[0] != '$') {
            if (position_in(*all, value) < 0)
                PUSH(all, value);
            continue;
        }
        const struct named_list *set = find_set(at, value + 1);
        if (!set)
            fail(at, "there is no set '%s' in this file or in common.isa", value);
        expand_into(all, set->at, set->values, depth + 1);
    }
}

strings expand_sets(const struct clause *at, strings values)
{
    strings all = {0};
    expand_into(&all, at, values, 0);
    return all;
}

/* The words that follow the equals sign. */
static strings values_of(const struct clause *clause)
{
    int equals = position_in(clause->words, "=");
    if (equals < 0)
        fail(clause, "'=' is missing, or has no spaces around it");
    return strings_from(clause->words, (size_t)equals + 1);
}

static void declare_set(const struct clause *clause)
{
    strings values = values_of(clause);
    const char *name = clause->words.items[1];
    const struct named_list *earlier = find_set(clause, name);
    if (earlier && earlier->at->file == clause->file)
        fail(clause, "the set '%s' is already defined on line %d", name, earlier->at->line);
    PUSH(&sets, (struct named_list){clause, name, values});
}

bool declare_vocabulary(const struct clause *clause)
{
    if (has_keyword(clause, "set"))
        declare_set(clause);
    else if (has_keyword(clause, "class") || has_keyword(clause, "type") ||
             has_keyword(clause, "lanes") || equal(clause->words.items[0], "repeatable"))
        PUSH(&deferred, clause);
    else
        return false;
    return true;
}

static void declare_class(const struct clause *at, const char *name, strings values, bool ordered)
{
    static strings ordered_names;
    PUSH(&classes, (struct named_list){at, name, values});
    if (ordered && position_in(ordered_names, name) < 0)
        PUSH(&ordered_names, name);
    int order = position_in(ordered_names, name);
    for (size_t i = 0; order >= 0 && i < values.count; i++)
        word_named(values.items[i])->order = (size_t)order + 1;
}

/* type KIND BITS NAME... = REGISTER... [wider REGISTER...] */
static void declare_types(const struct clause *clause)
{
    strings registers = values_of(clause);
    strings names = strings_from(clause->words, 3);
    int name_count = position_in(names, "=");
    if (name_count < 1 || !is_common(clause))
        fail(clause, "expected 'type KIND BITS NAME... = REGISTER...', in common.isa");
    names.count = (size_t)name_count;
    struct type type = {.at = clause, .kind = clause->words.items[1]};
    if (!is_one_of(type.kind, "predicate bits unsigned signed float packed"))
        fail(clause, "'%s' is not a kind of type", type.kind);
    if (!equal(type.kind, "packed"))
        type.lane_kind = type.kind;
    type.lane_format = equal(type.kind, "float") ? "ieee" : "none";
    type.bits = parse_number(clause, clause->words.items[2]);
    int wider = position_in(registers, "wider");
    if (wider >= 0) {
        type.wider_registers = strings_from(registers, (size_t)wider + 1);
        registers.count = (size_t)wider;
    }
    type.registers = registers;
    for (size_t i = 0; i < names.count; i++) {
        PUSH(&type_names, names.items[i]);
        PUSH(&types, type);
    }
    declare_class(clause, "type", names, true);
}

size_t type_index(const char *name)
{
    int position = position_in(type_names, name);
    return position < 0 ? 0 : (size_t)position + 1;
}

/* lanes KIND [FORMAT] = TYPE... */
static void declare_lanes(const struct clause *clause)
{
    strings names = values_of(clause);
    bool has_format = position_in(clause->words, "=") == 3;
    for (size_t i = 0; i < names.count; i++) {
        if (!type_index(names.items[i]))
            fail(clause, "'%s' is no type", names.items[i]);
        struct type *type = &types.items[type_index(names.items[i]) - 1];
        type->lane_kind = clause->words.items[1];
        type->lane_format = has_format ? clause->words.items[2] : "none";
    }
}

/* The number after the x in the type's name, or 1. */
static long lane_count(size_t type)
{
    const char *x = strchr(type_names.items[type], 'x');
    return x ? strtol(x + 1, NULL, 10) : 1;
}

/* The first type of 32 bits with such lanes, and the least padding; a wider type is its own. */
static size_t filled(size_t index)
{
    const struct type *lane = &types.items[index];
    if (lane->bits >= 32)
        return index + 1;
    for (long long bits = lane->bits; bits <= 16; bits++)
        for (size_t i = 0; i < types.count; i++)
            if (types.items[i].bits == 32 && lane_count(i) * bits == 32 &&
                equal(types.items[i].lane_kind, lane->lane_kind) &&
                equal(types.items[i].lane_format, lane->lane_format))
                return i + 1;
    return 0;
}

uint32_t register_mask(const struct clause *at, strings names)
{
    uint32_t mask = 0;
    names = expand_sets(at, names);
    for (size_t i = 0; i < names.count; i++) {
        size_t type = type_index(names.items[i]);
        if (type == 0 || type >= 32)
            fail(at, "'%s' is not among the first 31 types", names.items[i]);
        mask |= 1U << type;
    }
    return mask;
}

static size_t doubled(const struct type *type)
{
    for (size_t i = 0; i < types.count; i++)
        if (equal(types.items[i].kind, type->kind) && types.items[i].bits == 2 * type->bits)
            return i + 1;
    return 0;
}

static void add_type_rows(void)
{
    for (size_t i = 0; i < types.count; i++)
        if (!types.items[i].lane_kind)
            fail(types.items[i].at, "no 'lanes' clause says what '%s' holds", type_names.items[i]);
    add_row(TYPES, "{.registers = UINT32_MAX}");
    for (size_t i = 0; i < types.count; i++) {
        const struct type *type = &types.items[i];
        add_row(TYPES,
                FORMAT("{%zu, %#x, %#x, %lld, %s, %zu, %zu, %s, %s, %ld}",
                       add_text(type_names.items[i]), register_mask(type->at, type->registers),
                       register_mask(type->at, type->wider_registers), type->bits,
                       c_name("ISA_TYPE", type->kind), doubled(type), filled(i),
                       c_name("PTXFE_TYPE", type->lane_kind),
                       c_name("PTXFE_FLOAT", type->lane_format), lane_count(i)));
    }
}

void settle_vocabulary(void)
{
    for (size_t i = 0; i < deferred.count; i++)
        if (has_keyword(deferred.items[i], "type"))
            declare_types(deferred.items[i]);
    for (size_t i = 0; i < deferred.count; i++) {
        const struct clause *clause = deferred.items[i];
        strings values = expand_sets(clause, values_of(clause));
        if (has_keyword(clause, "class"))
            declare_class(clause, clause->words.items[1], values,
                          equal(clause->words.items[2], "ordered"));
        else if (has_keyword(clause, "lanes"))
            declare_lanes(clause);
        else if (!has_keyword(clause, "type"))
            for (size_t j = 0; j < values.count; j++)
                word_named(values.items[j])->repeatable = true;
    }
    add_type_rows();
}

const char *class_of(const struct clause *at, const char *word)
{
    const char *common = NULL;
    for (size_t i = 0; i < classes.count; i++) {
        const struct named_list *class = &classes.items[i];
        if (position_in(class->values, word) < 0)
            continue;
        if (class->at->file == at->file)
            return class->name;
        if (is_common(class->at))
            common = class->name;
    }
    return common;
}

bool is_class(const char *name)
{
    for (size_t i = 0; i < classes.count; i++)
        if (equal(classes.items[i].name, name) && is_common(classes.items[i].at))
            return true;
    return false;
}

const char *space_of(const char *modifier)
{
    const char *name = trimmed(modifier, strcspn(modifier, ":["));
    if (!is_one_of(name, "generic global const local shared param tmem"))
        return NULL;
    return c_name("ISA_SPACE", name);
}

const char *exact_space_of(const char *modifier)
{
    if (is_one_of(modifier, "shared::cluster param::entry param::func fabric"))
        return c_name("PTXFE_SPACE", join(split(modifier, ":"), "_"));
    return space_of(modifier) ? FORMAT("PTXFE%s", space_of(modifier) + strlen("ISA")) : NULL;
}

void add_word_rows(void)
{
    static size_t buckets[ISA_BUCKET_COUNT];
    add_row(WORDS, "{0}");
    for (size_t i = 0; i < words.count; i++) {
        const struct word *word = &words.items[i];
        const char *text = word_texts.items[i];
        const char *space = space_of(text);
        add_row(WORDS, FORMAT("{%zu, %zu, %zu, %zu, %s, %s, %zu, %d, %d}", add_text(text),
                              word->opcode, strlen(text), type_index(text), space ? space : "0",
                              space ? exact_space_of(text) : "0", word->order, word->repeatable,
                              word->starts_opcode));
        size_t bucket = isa_first_bucket(text, strlen(text));
        while (buckets[bucket])
            bucket = (bucket + 1) % ISA_BUCKET_COUNT;
        buckets[bucket] = i + 1;
    }
    for (size_t i = 0; i < ISA_BUCKET_COUNT; i++)
        add_row(BUCKETS, FORMAT("%zu", buckets[i]));
}
