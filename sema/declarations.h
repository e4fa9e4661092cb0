/* What the parts that check directives and declarations share. */
#ifndef SEMA_DECLARATIONS_H
#define SEMA_DECLARATIONS_H

#include "sema/scope.h"

#include <ptxfe/check.h>

/* sema/check.c */

/* Reports an error at a node, and returns false. */
bool sema_error(struct checker *checker, const ptxfe_node *node, const char *format, ...)
    PRINTF_LIKE(3);

/* Reports "RULE, but 'x' is a label" at a bound NAME, notes its declaration, and returns false. */
bool sema_refuse_name(struct checker *checker, const ptxfe_node *name, const char *rule);

/* Adds a note to the error at `anchor`, which need not be the last one reported. */
void sema_note_for(struct checker *checker, uint32_t anchor, ptxfe_span span, const char *format,
                   ...) PRINTF_LIKE(4);

/* sema_require for the keyword of a qualifier or directive. */
bool sema_require_word(struct checker *checker, const ptxfe_node *node, enum word word,
                       unsigned version, unsigned sm);

/* Reports that `what` is gone, unless the module is older than `version`. */
bool sema_require_before(struct checker *checker, const ptxfe_node *node, const char *what,
                         unsigned version, const char *advice);

/* Calls `visit` for a node and for all that is below it, in source order. */
void sema_visit(ptxfe_node *node, void (*visit)(ptxfe_node *node, void *context), void *context);

/* sema/statements.c */

void sema_check_module(struct checker *checker);

/* Checks the statements of a body or block in the current scope. */
void sema_check_statements(struct checker *checker, ptxfe_node *block);

/* Declares every name in a faulty statement as broken. */
void sema_excuse_names(struct checker *checker, ptxfe_node *statement);

/* sema/literal.c */

bool sema_read_integer(struct diagnostics *diagnostics, const ptxfe_node *literal,
                       struct constant *value);
bool sema_read_float(struct diagnostics *diagnostics, const ptxfe_node *literal,
                     struct constant *value);

/* sema/constant.c */

static inline bool sema_is_float(struct constant value)
{
    return value.type >= CONSTANT_DOUBLE;
}

/* An expression that must be an integer; `what` names it in the error. */
bool sema_evaluate_integer(struct checker *checker, const ptxfe_node *node, const char *what,
                           uint64_t *value);

/* A number in a directive, which must fit in 32 bits. */
bool sema_evaluate_count(struct checker *checker, const ptxfe_node *node, uint32_t *value);

/* The value of a number that has been evaluated before; 0 if it is faulty or NULL. */
uint64_t sema_value_of(const ptxfe_node *node);

/* sema/header.c */

enum header_stage { BEFORE_VERSION, BEFORE_TARGET, AFTER_TARGET, AFTER_HEADER };

struct header {
    enum header_stage stage;
    unsigned forced_version;                                         /* by an option, or 0 */
    const struct isa_target *forced_target;                          /* by an option, or NULL */
    const ptxfe_node *version, *address_size, *texture_mode, *debug; /* where each was said */
    bool has_target;
    bool is_whole_module; /* then ptxas does not compare the target with the version */
    bool is_excused;      /* a part of it is missing or did not parse, and that has been reported */
};

/* Sets the version and target from the options. False if it does not know one of them. */
bool sema_start_header(struct checker *checker, const ptxfe_check_options *options);

/* Every statement at module scope comes here first, and then NULL for the end. */
void sema_follow_header(struct checker *checker, const ptxfe_node *statement);
void sema_check_target(struct checker *checker, const ptxfe_node *directive);

/* sema/qualifiers.c */

/* Those of one declaration; each is NULL if it is not written. */
struct qualifiers {
    const ptxfe_node *linkage, *space, *vector, *type;
    const ptxfe_node *managed, *unified;
    const ptxfe_node *pointer; /* the first of those after a parameter's type */
    uint32_t align;
};

static inline bool sema_is_float_type(enum word type)
{
    return type == WORD_F16 || type == WORD_F32 || type == WORD_F64;
}

static inline bool sema_is_integer_type(enum word type)
{
    return type >= WORD_U8 && type <= WORD_S64;
}

static inline bool sema_is_opaque(enum word type)
{
    return type >= WORD_TEXREF && type <= WORD_SURFREF;
}

static inline uint8_t sema_lane_count(const struct qualifiers *qualifiers)
{
    if (!qualifiers->vector)
        return 1;
    return qualifiers->vector->word == WORD_V2 ? 2 : 4;
}

/* False if they are too faulty to give the names a type. */
bool sema_read_qualifiers(struct checker *checker, const ptxfe_node *declaration, bool is_parameter,
                          struct qualifiers *qualifiers);

/* sema/variables.c */

/* The symbol of one declarator, not yet declared; broken if `qualifiers` is NULL. */
struct ptxfe_symbol *sema_new_variable(struct checker *checker, ptxfe_node *declaration,
                                       const struct qualifiers *qualifiers, ptxfe_node *declarator);

/* That a variable's state space can hold its type. */
bool sema_check_storage(struct checker *checker, const struct qualifiers *qualifiers,
                        const struct entity *variable);

/* Whether two variables have one type and shape. `[]` matches any length if `open_ended`. */
bool sema_have_same_type(const struct entity *a, const struct entity *b, bool open_ended);

/* ".v2 .f32", ".b8[16]" */
const char *sema_type_text(struct checker *checker, const struct entity *variable);
void sema_check_declaration(struct checker *checker, ptxfe_node *declaration);

/* sema/initializers.c */

/* Also gives an array with `[]` its size. */
void sema_check_initializer(struct checker *checker, struct entity *variable, ptxfe_node *value);

/* sema/properties.c */

void sema_check_properties(struct checker *checker, const struct entity *variable,
                           const ptxfe_node *value);

/* sema/signature.c */

/* Of a FUNCTION or CALL_PROTOTYPE. Its parameters are checked, but not declared. */
struct signature *sema_read_signature(struct checker *checker, ptxfe_node *header);

/* The first way in which `a` differs from `b`, as a phrase; NULL if there is none. */
const char *sema_signature_difference(struct checker *checker, const struct signature *a,
                                      const struct signature *b);

/* sema/tuning.c */

void sema_check_tuning(struct checker *checker, struct signature *signature);

/* How two signatures differ in .noreturn or an .abi_ directive, as a phrase; or NULL. */
const char *sema_tuning_difference(struct checker *checker, enum word word,
                                   const struct signature *a, const struct signature *b);

/* sema/pragmas.c */

void sema_check_pragma(struct checker *checker, const ptxfe_node *pragma);

/* sema/functions.c */

static inline bool sema_is_kernel(const struct entity *entity)
{
    return entity->kind == ENTITY_FUNCTION && entity->declaration->word == WORD_ENTRY;
}

static inline bool sema_is_defined(const struct entity *function)
{
    return function->signature->body != NULL;
}

void sema_check_function(struct checker *checker, ptxfe_node *function);

/* Reports those that were promised and never defined. */
void sema_finish_functions(struct checker *checker);

/* sema/resources.c */

void sema_check_resources(struct checker *checker);

/* sema/aliases.c */

void sema_check_alias(struct checker *checker, ptxfe_node *alias);

/* sema/labels.c */

/* Declares the name of a LABEL or of any other labelled statement. */
struct entity *sema_declare_label(struct checker *checker, enum entity_kind kind,
                                  ptxfe_node *statement);
void sema_check_branch_targets(struct checker *checker, ptxfe_node *statement);

/* sema/calls.c */

void sema_check_call_targets(struct checker *checker, ptxfe_node *statement);
void sema_check_call_prototype(struct checker *checker, ptxfe_node *statement);

/* sema/locations.c */

struct source_file {
    uint32_t index, order;
    const ptxfe_node *directive;
};

struct debug_data {
    VECTOR(struct source_file) files;   /* sorted by index */
    VECTOR(ptxfe_node *) sections;      /* checked last, since they may name what follows them */
    VECTOR(ptxfe_node *) inlined_names; /* the function_name of each .loc that has one */
    struct atom_table places;           /* the file, line and column of each .loc, as bytes */
    bool has_warned_of_file, has_dwarf;
};

/* Lists every .file. It runs first, since a .loc may come before its file. */
void sema_collect_files(struct checker *checker);

/* The .file with this index, or NULL. */
const ptxfe_node *sema_find_file(const struct checker *checker, uint64_t index);
void sema_check_file(struct checker *checker, const ptxfe_node *file);
void sema_check_loc(struct checker *checker, ptxfe_node *loc);
void sema_check_ir_section(struct checker *checker, const ptxfe_node *section);

/* sema/sections.c */

void sema_check_dwarf(struct checker *checker, ptxfe_node *line);
void sema_check_sections(struct checker *checker);

/* sema/dwarf.c */

/* Runs only on a module with no other error. */
void sema_check_debug_info(struct checker *checker);

/* sema/origins.c */

/* Adds to each error the place that a .loc or a line marker gives it. They must be sorted. */
void sema_note_origins(struct checker *checker);

/* sema/bytes.c */

void sema_check_bytes(struct checker *checker);
bool sema_check_string(struct checker *checker, const ptxfe_node *string);

#endif
