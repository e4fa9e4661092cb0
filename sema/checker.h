/* What the parts of the checker share. They read a tree that is bound, and change nothing in it. */
#ifndef SEMA_CHECKER_H
#define SEMA_CHECKER_H

#include "ast/constant.h"
#include "ast/form.h"
#include "ast/locations.h"
#include "bind/entity.h"

/* What the module's header says at some statement. All code is judged by it. */
struct dialect {
    const struct isa_target *target;
    unsigned version; /* 10 * major + minor */
    unsigned address_size;
    bool independent_textures, has_debug_target;
    bool header_is_broken; /* the version or the target is a guess, so neither is ever too low */
    bool has_parse_errors;
};

/* What judging one unit found, and what that rests on. */
struct verdict {
    struct diagnostics diagnostics;

    /* Every requirement narrows these, whether or not the module meets it. */
    unsigned needed_version;
    uint64_t fitting_targets; /* see isa_target_bit */

    uint64_t revision; /* of the unit; 0 if it must be judged again */
    uint32_t pass;     /* of its binding */
    struct dialect dialect;
    uint32_t position;        /* how many definitions come before it, itself included */
    bool has_locations;       /* so it rests on the .file directives and on .debug_str */
    bool borrows_locations;   /* from the .loc directives of other functions */
    bool has_constant_memory; /* which it shares with the module's variables */
};

/* What a check leaves for the next. */
struct check_memory {
    bool is_valid;
    unsigned forced_version;                /* by an option, or 0 */
    const struct isa_target *forced_target; /* by an option, or NULL */
    bool has_lone_return;                   /* the source has a CR that no LF follows */

    VECTOR(struct unit *) noted; /* the bodies that have diagnostics or borrow locations */
    struct pointer_map faults;   /* at module scope: see sema/names.c */
    uint64_t constant_bytes;     /* of the module's variables */
    uint64_t debug_digest;       /* of the .file directives and the names of the sections */
    bool has_debug_strings;

    struct location_map locations; /* the position of the first function to have each */
    uint64_t line_revision;        /* 1 + the one that `locations` is for, or 0 */
    uint64_t judged_line_revision;
};

/* What is kept only while one body is judged. */
struct body_state {
    struct pointer_map faults;
    struct location_map locations; /* of its .loc directives so far */
    struct pointer_map call_targets;
    VECTOR(struct callee_list *) callee_lists;
    const ptxfe_node *cta_group; /* the first mnemonic that has one */
    uint64_t constant_bytes, shared_bytes;
    const ptxfe_node *constant_overflow; /* the first name that does not fit the bank */
    size_t ranged_labels;
    bool has_warned_of_file;
};

struct checker {
    ptxfe_module *module;
    struct check_memory *memory;
    struct arena scratch; /* freed when the check ends */
    struct header *header;
    struct dialect dialect;

    struct verdict *verdict;         /* of the unit that is being judged */
    struct diagnostics *diagnostics; /* its own; their subject is the current statement */
    const ptxfe_node *function;      /* NULL at module scope, and if its header did not parse */
    unsigned depth;                  /* how many blocks are around the current statement */
    uint32_t position;               /* see struct verdict */
    struct body_state body;
    bool has_faults; /* in either map */
    unsigned suggestions_made;
};

/* sema/report.c */

/* Reports an error at a node, and returns false. */
bool sema_error(struct checker *checker, enum code code, const ptxfe_node *node, const char *format,
                ...) PRINTF_LIKE(4);
void sema_warning(struct checker *checker, enum code code, const ptxfe_node *node,
                  const char *format, ...) PRINTF_LIKE(4);
void sema_note(struct checker *checker, const ptxfe_node *node, const char *format, ...)
    PRINTF_LIKE(3);

/* Narrows the latest diagnostic to a part of its node, unless that part has no place. */
void sema_narrow(struct checker *checker, ptxfe_span span);

/* The name in the declaration that holds at the current statement: the definition if that has been
 * passed, and else the first. */
const ptxfe_node *sema_declaring_name(const struct checker *checker, const struct entity *entity);

/* Adds a note that points at the declaration, if there is one. */
void sema_note_declaration(struct checker *checker, const ptxfe_symbol *symbol);

/* "a .f32 register", "a .shared variable", "a label" */
const char *sema_describe_symbol(struct checker *checker, const ptxfe_symbol *symbol);

/* Reports "RULE, but 'x' is a label" at a bound NAME, notes its declaration, and returns false. */
bool sema_wrong_kind(struct checker *checker, enum code code, const ptxfe_node *name,
                     const char *rule);

/* sema_evaluate_integer names the expression by `what`; a count must fit in 32 bits. */
bool sema_evaluate_integer(struct checker *checker, const ptxfe_node *node, const char *what,
                           uint64_t *value);
bool sema_evaluate_count(struct checker *checker, const ptxfe_node *node, uint32_t *value);

/* sema/names.c */

const ptxfe_symbol *sema_resolve_slowly(struct checker *checker, const ptxfe_node *name);

/* The symbol of a NAME. NULL if it is undeclared, which is reported, or if its declaration has had
 * an error. */
static inline const ptxfe_symbol *sema_resolve(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    return symbol && !checker->has_faults ? symbol : sema_resolve_slowly(checker, name);
}

/* Resolves every NAME in an operand. False if one of them gives NULL. */
bool sema_resolve_all(struct checker *checker, const ptxfe_node *node);

/* For a NAME that must be a label. */
void sema_check_label_use(struct checker *checker, const ptxfe_node *name);

/* One fault is one error. After these, nothing is said of the uses of an entity, of a name that is
 * undeclared, or of any name in a statement. */
void sema_mark_faulty(struct checker *checker, const struct entity *entity);
void sema_silence_names(struct checker *checker, const ptxfe_node *statement);
bool sema_is_faulty(const struct checker *checker, const struct entity *entity);

/* Reports a declaring NAME if its scope has that name already. */
void sema_check_unique(struct checker *checker, const ptxfe_node *name);
void sema_report_duplicate(struct checker *checker, const ptxfe_symbol *symbol,
                           const ptxfe_symbol *earlier);

/* sema/undeclared.c. Returns the prefix of the name if all its like are undeclared too, or NULL. */
const struct atom *sema_report_undeclared(struct checker *checker, const ptxfe_node *name,
                                          bool is_label);

/* sema/instructions/instruction.c */

void sema_check_instruction(struct checker *checker, const ptxfe_node *instruction);

/* sema/gates.c */

/* Reports "WHAT needs ..." unless the module has at least this version and this sm_ number. */
bool sema_require(struct checker *checker, const ptxfe_node *node, const char *what,
                  unsigned version, unsigned sm);

/* sema_require for the keyword of a qualifier or directive. */
bool sema_require_word(struct checker *checker, const ptxfe_node *node, enum word word,
                       unsigned version, unsigned sm);

/* Reports that `what` is gone, unless the module is older than `version`. */
bool sema_require_before(struct checker *checker, const ptxfe_node *node, const char *what,
                         unsigned version, const char *advice);

#endif
