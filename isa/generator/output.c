#include "isa/generator/generator.h"

#include <string.h>

/* Where something was put, so that it is stored only once. */
struct stored {
    const char *key;
    size_t position;
    struct stored *next;
};

struct store {
    struct stored *buckets[ISA_BUCKET_COUNT];
};

static const char *const declarations[TABLE_COUNT] = {
    [WORDS] = "struct isa_word isa_words",
    [WORD_LISTS] = "uint16_t isa_word_lists",
    [BUCKETS] = "uint16_t isa_buckets",
    [TYPES] = "struct isa_type isa_types",
    [TARGETS] = "struct isa_target isa_targets",
    [SPECIALS] = "struct isa_special isa_specials",
    [OPCODES] = "struct isa_opcode isa_opcodes",
    [FORMS] = "struct isa_form isa_forms",
    [SLOTS] = "struct isa_slot isa_slots",
    [PLACES] = "struct isa_place isa_places",
    [TESTS] = "struct isa_test isa_tests",
    [RULES] = "struct isa_rule isa_rules",
    [FACTORS] = "struct isa_factor isa_factors",
    [INTERVALS] = "struct isa_interval isa_intervals",
    [DEFINITIONS] = "struct isa_definition isa_definitions",
    [MEANINGS] = "struct isa_meaning isa_meanings",
    [ACCESSES] = "struct isa_access isa_accesses",
};

static const char banner[] = "Generated from isa/description. Do not edit.";

static strings tables[TABLE_COUNT], texts;
static struct store stored_rows[TABLE_COUNT], stored_texts;
static size_t text_size = 1;

/* The position that `key` had before; or `fresh`, which it has from now on. */
static size_t position_of(struct store *store, const char *key, size_t fresh)
{
    struct stored **bucket = &store->buckets[isa_first_bucket(key, strlen(key))];
    for (const struct stored *entry = *bucket; entry; entry = entry->next)
        if (equal(entry->key, key))
            return entry->position;
    struct stored *entry = ARENA_NEW(&arena, struct stored);
    *entry = (struct stored){key, fresh, *bucket};
    *bucket = entry;
    return fresh;
}

size_t add_text(const char *text)
{
    if (!text || !*text)
        return 0;
    size_t offset = position_of(&stored_texts, text, text_size);
    if (offset == text_size) {
        PUSH(&texts, text);
        text_size += strlen(text) + 1;
    }
    return offset;
}

void add_row(enum table table, const char *row)
{
    PUSH(&tables[table], row);
}

size_t store_rows(enum table table, strings rows)
{
    size_t first = position_of(&stored_rows[table], join(rows, ";"), tables[table].count);
    if (first == tables[table].count)
        for (size_t i = 0; i < rows.count; i++)
            add_row(table, rows.items[i]);
    return first;
}

const char *add_rows(enum table table, strings rows)
{
    return FORMAT("{%zu, %zu}", rows.count ? store_rows(table, rows) : 0, rows.count);
}

/* The caller tests the stream for errors when it closes it. */
#define PRINT(...) (void)fprintf(out, __VA_ARGS__)

/* As characters, since C lets a compiler refuse a string literal this long. */
static void write_texts(FILE *out)
{
    PRINT("const char isa_strings[] = {\n    0,\n");
    for (size_t i = 0; i < texts.count; i++) {
        PRINT("    ");
        for (const char *c = texts.items[i]; *c; c++)
            PRINT(*c < ' ' || *c > '~' || strchr("'\\", *c) ? "'\\%o'," : "'%c',", *c & 0xff);
        PRINT("0,\n");
    }
    PRINT("};\n");
}

void write_tables(FILE *out)
{
    PRINT("/* %s */\n#include \"isa/tables.h\"\n\n", banner);
    write_texts(out);
    for (size_t table = 0; table < TABLE_COUNT; table++) {
        PRINT("\nconst %s[] = {\n", declarations[table]);
        for (size_t i = 0; i < tables[table].count; i++)
            PRINT("    %s,\n", tables[table].items[i]);
        PRINT("%s};\n", tables[table].count ? "" : "    {0}\n");
    }
    PRINT("\nconst size_t isa_target_count = %zu;\n", tables[TARGETS].count);
    PRINT("const size_t isa_special_count = %zu;\n", tables[SPECIALS].count);
}

void write_opcodes(FILE *out, strings names, strings summaries)
{
    PRINT("/* The opcodes of PTX. %s */\n", banner);
    PRINT("#ifndef PTXFE_OPCODES_H\n#define PTXFE_OPCODES_H\n\n");
    PRINT("/** In the order in which PTX gained them, so a new version only adds values. */\n");
    PRINT("typedef enum ptxfe_opcode {\n");
    PRINT("    PTXFE_OP_UNKNOWN, /**< An instruction that matches no form */\n");
    for (size_t i = 0; i < names.count; i++)
        PRINT("    %s, /**< %s */\n", c_name("PTXFE_OP", names.items[i]), summaries.items[i]);
    PRINT("    PTXFE_OPCODE_COUNT\n} ptxfe_opcode;\n\n#endif\n");
}

void write_checks(FILE *out, strings names)
{
    PRINT("/* The names in `check` clauses. %s */\n", banner);
    PRINT("#define ISA_CHECKS(X)");
    for (size_t i = 0; i < names.count; i++)
        PRINT(" \\\n    X(%s)", names.items[i]);
    PRINT("\n");
}
