/* What the parts of the checker share. They read a tree that is bound, and change nothing in it. */
#ifndef SEMA_CHECKER_H
#define SEMA_CHECKER_H

#include "ast/constant.h"
#include "ast/form.h"
#include "ast/locations.h"
#include "ast/walk.h"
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

    /* For sema/shared_memory.c: the size of its own .shared variables, and the functions and
     * .shared variables of the module that it uses. */
    uint64_t shared_bytes;
    VECTOR(const ptxfe_symbol *) uses;
};

/* Whether it has something to say, or rests on other functions. */
static inline bool verdict_is_noted(const struct verdict *verdict)
{
    return verdict && (verdict->diagnostics.list.count || verdict->borrows_locations);
}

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

    bool has_shared_variables,
        has_shared_in_bodies; /* or has had: at module scope, and elsewhere */
    struct diagnostics of_shared_memory;

    struct location_map locations; /* the position of the first function to have each */
    uint64_t line_revision;        /* 1 + the one that `locations` is for, or 0 */
    uint64_t judged_line_revision;
};

/* What is kept only while one body is judged. */
struct body_state {
    struct pointer_map faults;
    struct location_map locations; /* of its .loc directives so far */
    struct pointer_map call_targets;
    struct pointer_map used; /* those in the verdict's `uses` */
    VECTOR(struct callee_list *) callee_lists;
    const ptxfe_node *cta_group; /* the first mnemonic that has one */
    uint64_t constant_bytes;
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
    bool has_new_uses; /* some verdict's have changed */

    node_visitor *visit; /* see sema/check.h */
    void *visit_context;
};

static inline uint64_t saturating_add(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* Forgets what is kept only for one body. */
void sema_end_body(struct checker *checker);

#endif
