/* What the parts that check directives and declarations share. */
#ifndef SEMA_DECLARATIONS_H
#define SEMA_DECLARATIONS_H

#include "ast/walk.h"
#include "sema/instructions/instruction.h"

#include <ptxfe/check.h>

/* sema/units.c */

/* Whether a unit's verdict is for the unit as it is, in this dialect. */
bool sema_is_judged(const struct unit *unit, struct dialect dialect);
void sema_judge_module(struct checker *checker, bool judges_all);
void sema_judge_body_again(struct checker *checker, struct unit *unit);

/* Forgets what is kept only for one body. */
void sema_end_body(struct checker *checker);

/* sema/publish.c */

void sema_publish(struct checker *checker);
void sema_publish_parse_only(ptxfe_module *module);

/* Whether the statement that a diagnostic of the parse is about is still in the module. */
bool sema_still_applies(const struct diagnostic *diagnostic);

/* sema/statements.c */

/* Calls `reach_body` for each definition, after its name has been checked. */
void sema_check_module_scope(struct checker *checker, node_visitor *reach_body, void *context);

/* The header and the body, but for what ties them to other declarations. */
void sema_check_definition(struct checker *checker, const ptxfe_node *function);

/* sema/directives/header.c */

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

/* sema/directives/qualifiers.c */

/* Those of one declaration; each is NULL if it is not written. */
struct qualifiers {
    const ptxfe_node *linkage, *space, *vector, *type;
    const ptxfe_node *managed, *unified;
    const ptxfe_node *pointer; /* the first of those after a parameter's type */
};

static inline bool sema_is_float_type(enum word type)
{
    return type == WORD_F16 || type == WORD_F32 || type == WORD_F64;
}

static inline bool sema_is_integer_type(enum word type)
{
    return type >= WORD_U8 && type <= WORD_S64;
}

/* False if they are too faulty to give the names a type. */
bool sema_read_qualifiers(struct checker *checker, const ptxfe_node *declaration, bool is_parameter,
                          struct qualifiers *qualifiers);

/* sema/directives/variables.c */

/* That the sizes of an array, or the count of a range, are sound. */
bool sema_check_shape(struct checker *checker, const ptxfe_node *declarator);

/* That a variable's state space can hold its type. */
bool sema_check_storage(struct checker *checker, const struct qualifiers *qualifiers,
                        const struct entity *variable);

/* Whether two variables have one type and shape. `[]` matches any length if `open_ended`. */
bool sema_have_same_type(const struct entity *a, const struct entity *b, bool open_ended);

/* ".v2 .f32", ".b8[16]" */
const char *sema_type_text(struct checker *checker, const struct entity *variable);
void sema_check_declaration(struct checker *checker, const ptxfe_node *declaration);

/* sema/directives/initializers.c */

void sema_check_initializer(struct checker *checker, const struct entity *variable,
                            const ptxfe_node *value);

/* sema/directives/properties.c */

void sema_check_properties(struct checker *checker, const struct entity *variable,
                           const ptxfe_node *value);

/* sema/directives/signature.c */

/* A header is a FUNCTION or a CALL_PROTOTYPE. False if one of its parameters has had an error. */
bool sema_check_signature(struct checker *checker, const ptxfe_node *header);

/* The same answer, with nothing reported. */
bool sema_is_signature_sound(struct checker *checker, const ptxfe_node *header);

/* The first way in which `a` differs from `b`, as a phrase; NULL if there is none. */
const char *sema_signature_difference(struct checker *checker, const ptxfe_node *a,
                                      const ptxfe_node *b);

/* sema/directives/tuning.c */

void sema_check_tuning(struct checker *checker, const ptxfe_node *header);

/* How two headers differ in .noreturn or an .abi_ directive, as a phrase; or NULL. */
const char *sema_tuning_difference(struct checker *checker, enum word word, const ptxfe_node *a,
                                   const ptxfe_node *b);

/* sema/directives/pragmas.c */

void sema_check_pragma(struct checker *checker, const ptxfe_node *pragma);

/* sema/directives/functions.c */

/* The header that a function or a .callprototype has at the current statement. */
const ptxfe_node *sema_header_of(const struct checker *checker, const struct entity *callee);

/* Its place, its linkage, and whether it agrees with earlier declarations; for a prototype, all. */
void sema_check_function(struct checker *checker, const ptxfe_node *function);

/* Its parameters, attributes and directives. */
void sema_check_header(struct checker *checker, const ptxfe_node *function);

/* Reports the functions that were promised and never defined. */
void sema_check_definitions_exist(struct checker *checker);

/* sema/directives/aliases.c */

void sema_check_alias(struct checker *checker, const ptxfe_node *alias);

/* sema/directives/labels.c */

void sema_check_branch_targets(struct checker *checker, const ptxfe_node *statement);

/* sema/instructions/calls.c */

void sema_check_call_targets(struct checker *checker, const ptxfe_node *statement);
void sema_check_call_prototype(struct checker *checker, const ptxfe_node *statement);

/* sema/directives/locations.c */

/* Checks that no two .file directives have one index, and notes what .loc directives may rest on.
 */
void sema_survey_debug_data(struct checker *checker);
void sema_check_file(struct checker *checker, const ptxfe_node *file);
void sema_check_loc(struct checker *checker, const ptxfe_node *loc);
void sema_check_ir_section(struct checker *checker, const ptxfe_node *section);

/* sema/directives/sections.c */

void sema_check_debug_data(struct checker *checker);
void sema_check_debug_option(struct checker *checker);

/* A label or a section, with or without an offset. */
bool sema_check_debug_address(struct checker *checker, const ptxfe_node *node);

/* sema/directives/dwarf.c */

/* Runs only on a module with no other error. */
void sema_check_debug_info(struct checker *checker);

/* sema/resources.c */

/* Sums up the module's .const variables, which the functions' own are then added to. */
void sema_check_constant_bank(struct checker *checker);

/* Counts a variable of the current body. */
void sema_count_storage(struct checker *checker, const struct entity *variable);
void sema_check_resources(struct checker *checker, const ptxfe_node *function);

/* sema/origins.c */

/* Adds to each error the place that a .loc or a line marker gives it. They must be sorted. */
void sema_note_origins(struct checker *checker);

/* sema/directives/bytes.c */

bool sema_has_lone_return(const struct source *source);
void sema_check_bytes(struct checker *checker);
bool sema_check_string(struct checker *checker, const ptxfe_node *string);

#endif
