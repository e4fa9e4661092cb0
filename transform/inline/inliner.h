/* Inlining works from the top down. A *root* is a function that stays in the module and has calls
 * to inline. Each such call becomes a *copy* of its callee, whose own calls become copies in turn.
 * Copies are always made from the code as it was, so each statement of the result is made once. */
#ifndef TRANSFORM_INLINE_INLINER_H
#define TRANSFORM_INLINE_INLINER_H

#include "analysis/call_sites.h"
#include "bind/scopes.h"
#include "transform/plan.h"

#include <ptxfe/transform.h>

/* A result or a parameter of a callee. Results come first, here and in the values of a site. */
struct formal {
    struct entity shape;
    ptxfe_symbol *symbol; /* NULL for `_` */
    VECTOR(ptxfe_call_piece) pieces;
    bool is_address_taken;
};

/* What carries one value between caller and callee, in place of .param: a register for each part if
 * both sides agree on the parts, and else local memory. */
struct channel {
    uint8_t *widths; /* by offset: the bytes of the register that starts there. NULL for memory */
    uint64_t size;
    unsigned align;
};

struct site {
    const ptxfe_call_site *call;
    struct function *callee; /* NULL unless the call is direct, and the callee has a body */
    const ptxfe_node *loc;   /* in force at the call */
    const char *obstacle;    /* why it cannot be inlined */
    bool is_inlined;
    struct channel *channels; /* by formal; planned for the first copy */
};

struct function {
    ptxfe_node *node;
    const struct scopes *scopes;
    struct call_sites calls;
    struct site *sites;
    struct parameter_use *parameter_uses; /* by symbol */
    size_t mentions, inlined_mentions;
    bool is_named, is_kept, is_recursive, is_removed, has_inlined_sites;

    /* As a callee. */
    struct formal *formals;
    size_t formal_count, result_count;
    const char *obstacle;
    uint64_t size; /* in statements and names; then with all that is inlined into it */
    const ptxfe_node *final_return; /* which needs no jump */
    const char *stack_type;         /* if it has an alloca */
    bool has_locs, takes_formal_address;

    /* What its copies share. The names are by symbol. */
    struct atom **static_names; /* of variables that move to module scope */
    struct atom **local_names;  /* of .local variables, in `latest_root` */
    const struct function *latest_root;
    struct atom *name_label; /* in .debug_str */
};

struct copy {
    struct function *function;
    struct site *site;
    struct copy *parent;  /* NULL for the root, which is no copy and keeps its names */
    struct copy *inner;   /* by site */
    struct atom **names;  /* by symbol */
    struct atom **stores; /* by formal: the name of its memory, or the prefix of its registers */
    struct atom *return_label;
    struct copy *loc_owner; /* whose `loc` is in force at the call */
    const ptxfe_node *loc;
    struct statement *place; /* of the code */
    unsigned depth;          /* of that place */
    bool declares_statics, declares_locals;
};

struct inliner {
    struct plan plan;
    ptxfe_inline_options options;
    const ptxfe_node *only_call;

    struct function *functions;
    size_t function_count;
    struct pointer_map function_numbers; /* by symbol, from 1 */
    struct pointer_map formal_numbers;   /* by symbol, from 1 in its function */
    struct pointer_map positions;        /* of the statements at module scope */
    struct pointer_map dropped;          /* statements that served only the calls that go */
    struct pointer_map unhidden;         /* symbols that have been renamed */
    bool has_inlined_at;                 /* the version of PTX has it */
    const ptxfe_node *misfit;            /* a call that would need an instruction that PTX lacks */
    struct pointer_map pool_numbers;     /* see local_name */
    VECTOR(struct name_pool) pools;

    /* Of the root that is being worked on. */
    struct function *root;
    struct statement *prologue;
    uint32_t latest_position; /* of the declarations that it needs */
    VECTOR(struct copy *) waiting;
};

static inline const ptxfe_call_value *site_value(const struct site *site, size_t index)
{
    const ptxfe_call_site *call = site->call;
    if (index < call->result_count)
        return &call->results[index];
    index -= call->result_count;
    return index < call->argument_count ? &call->arguments[index] : NULL; /* no variadic part */
}

static inline uint32_t position_of(const struct inliner *inliner, const ptxfe_node *node)
{
    const ptxfe_node *function = ast_unit_of(node)->function;
    return pointer_map_find(&inliner->positions, function ? function : ast_statement_of(node));
}

/* survey.c */

/* Lists the functions and their calls. Returns whether any call has a body to inline. */
bool survey_calls(struct inliner *inliner);
void survey_code(struct inliner *inliner);
struct function *function_of(const struct inliner *inliner, const ptxfe_symbol *symbol);

/* Notes that a site is inlined, and what goes with its call. */
void accept_site(struct inliner *inliner, struct function *caller, struct site *site);

/* recursion.c */

/* Marks the recursive functions, and lists all so that any other comes after its callees. */
struct function **order_bottom_up(struct inliner *inliner);

/* channels.c */

/* Names and declares the channels of a copy. */
void open_channels(struct inliner *inliner, struct copy *copy);

/* The caller's or the callee's load or store of a value, as one of its channel. `owner` is the copy
 * whose names it has. */
void emit_piece(struct inliner *inliner, struct copy *copy, size_t index, ptxfe_call_piece piece,
                struct copy *owner, struct statement *place);

/* Moves the values that either side has in a register, or as a constant. */
void emit_whole_values(struct inliner *inliner, struct copy *copy, bool are_results);

/* Turns an instruction on .param into one on .local. */
void move_to_local_space(struct inliner *inliner, const struct copy *copy, ptxfe_node *instruction);

/* names.c */

/* A name that nothing else in the root has. */
struct atom *local_name(struct inliner *inliner, const struct atom *pattern, bool is_prefix);

/* Gives the names in new code, which are bound as in the original, their meanings in a copy. */
void rename_code(struct inliner *inliner, struct copy *copy, ptxfe_node *code);
void start_names(struct inliner *inliner, struct copy *copy);

static inline bool is_static(const struct entity *entity)
{
    return entity->kind == ENTITY_VARIABLE && entity->space != WORD_LOCAL &&
           entity->space != WORD_PARAM;
}

/* expand.c */

void expand_root(struct inliner *inliner, struct function *root);

#endif
