/* The program that turns isa/description into the tables of isa/tables.h at build time.
 * It stops at the first fault in the description. */
#ifndef ISA_GENERATOR_GENERATOR_H
#define ISA_GENERATOR_GENERATOR_H

#include "isa/keywords.h"
#include "isa/layout.h"
#include "support/arena.h"

#include <stdbool.h>
#include <stdio.h>

/* text.c: strings and lists of them, none ever freed. */

extern struct arena arena;

#define FORMAT(...) arena_format(&arena, __VA_ARGS__)
#define PUSH(vector, ...) VECTOR_PUSH(&arena, vector, __VA_ARGS__)

typedef VECTOR(const char *) strings;

/* Makes a list of isa/keywords.h into text for is_one_of. */
#define SPACED_WORD(name, word) " " word

bool equal(const char *left, const char *right);
bool starts_with(const char *text, const char *prefix);
const char *trimmed(const char *text, size_t length);
strings split(const char *text, const char *separators);
strings strings_from(strings list, size_t first);
const char *join(strings list, const char *separator);
int position_in(strings list, const char *text); /* or -1 */
bool is_one_of(const char *word, const char *spaced_words);
const char *c_name(const char *prefix, const char *name); /* "cp.async" gives PREFIX_CP_ASYNC */

/* clauses.c: the lines of the description. */

struct clause {
    const char *file;
    int line;
    const char *condition; /* what stands between `if` and the colon, or NULL */
    const char *text;      /* the rest, without its quoted string */
    const char *quoted;    /* or NULL */
    strings words;         /* of the text */
    bool is_in_group;
};

typedef VECTOR(const struct clause *) clauses;

void read_clauses(const char *path, clauses *all);
bool defines_slot(const struct clause *clause);
bool has_keyword(const struct clause *clause, const char *keyword);
bool starts_section(const struct clause *clause); /* `instruction` or `special` */
const char *find_colon(const char *text);         /* the first that is no part of "::", or NULL */
long long parse_number(const struct clause *at, const char *text);
unsigned parse_version(const struct clause *at, const char *text);
_Noreturn void fail(const struct clause *at, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* groups.c */

clauses paste_groups(const clauses *all);

/* output.c: the tables, as the text of their rows. */

enum table {
    WORDS,
    WORD_LISTS,
    BUCKETS,
    TYPES,
    TARGETS,
    SPECIALS,
    OPCODES,
    FORMS,
    SLOTS,
    PLACES,
    TESTS,
    RULES,
    FACTORS,
    INTERVALS,
    DEFINITIONS,
    MEANINGS,
    ACCESSES,
    TABLE_COUNT
};

size_t add_text(const char *text);
void add_row(enum table table, const char *row);
size_t store_rows(enum table table, strings rows);    /* gives the position of the first */
const char *add_rows(enum table table, strings rows); /* gives a struct isa_rows */
void write_tables(FILE *out);
void write_opcodes(FILE *out, strings names, strings summaries);
void write_checks(FILE *out, strings names);

/* vocabulary.c: words, and the sets, classes and types that name them. */

bool declare_vocabulary(const struct clause *clause); /* whether it was such a clause */
void settle_vocabulary(void);
strings expand_sets(const struct clause *at, strings values);
size_t word_index(const char *text);
const char *add_word_list(strings values);
void declare_opcode(const char *name, size_t opcode);
void require_opcode(const struct clause *at, const char *name);
const char *class_of(const struct clause *at, const char *word); /* or NULL */
bool is_class(const char *name);
size_t type_index(const char *name);              /* or 0 */
const char *space_of(const char *modifier);       /* "ISA_SPACE_SHARED", or NULL */
const char *exact_space_of(const char *modifier); /* "PTXFE_SPACE_SHARED_CLUSTER", or NULL */
uint32_t register_mask(const struct clause *at, strings names);
void add_word_rows(void);

/* targets.c */

struct target_set {
    uint64_t members;
    const char *text; /* "sm_80 or later" */
};

bool declare_targets(const struct clause *clause); /* whether it was such a clause */
struct target_set parse_targets(const struct clause *at, strings names);

/* syntax.c: what a `form` line says. */

struct slot {
    const char *name;
    strings values;
    bool optional, is_literal;
    size_t attached;
};

struct place {
    const char *name;
    const char *joint; /* the end of its name in enum isa_joint */
    unsigned optional_group;
};

struct form {
    const struct clause *at;
    const char *opcode, *name, *modifier_syntax, *operand_syntax;
    clauses clauses; /* the instruction's, then its own */
    VECTOR(struct slot) slots;
    VECTOR(struct place) places;
    unsigned optional_groups;
    /* The opcodes, slots, values and operands of all forms that share its instruction's clauses.
     * A clause that mentions anything else is misspelt. */
    const strings *known_names;
};

void parse_form(struct form *form);
int find_slot(const struct form *form, const char *name);  /* or -1 */
int find_place(const struct form *form, const char *name); /* or -1 */
void require_known_name(const struct form *form, const struct clause *at, const char *name);

/* conditions.c */

struct condition {
    bool never;    /* it cannot hold in this form */
    strings tests; /* rows; those that always hold are left out */
    bool tests_presence, is_dynamic;
};

struct condition parse_condition(const struct form *form, const struct clause *clause);
const char *add_condition(const struct condition *condition);

/* rules.c */

extern strings check_names;

bool is_rule(const struct clause *clause);
const char *add_rules(const struct form *form);
unsigned first_version(const struct form *form);

/* operands.c */

strings named_operands(const struct clause *clause, const char *keyword); /* in KEYWORD a b: ... */
strings defined_operands(const struct clause *clause); /* none unless it is a definition */
strings parse_intervals(const struct clause *at, const char *text); /* gives rows */
const char *tidy_operand_syntax(const struct form *form);
const char *add_places(const struct form *form);
const char *add_product(const struct form *form, const struct clause *at, const char *text);

/* Whether some definition makes the operand an address, a texture or a surface. */
bool points_to_memory(const struct form *form, const char *name);

/* accesses.c */

const char *add_accesses(const struct form *form);
const char *held_registers(const struct form *form); /* gives the last two fields of its row */

#endif
