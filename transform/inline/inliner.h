/* Inlining works from the top down. A *root* is a function that stays in the module and has calls
 * to inline. Each such call becomes a *copy* of its callee, whose own calls become copies in turn.
 * Copies are always made from the code as it was, so each statement of the result is made once. */
#ifndef TRANSFORM_INLINE_INLINER_H
#define TRANSFORM_INLINE_INLINER_H

#include "analysis/call_sites.h"
#include "bind/scopes.h"
#include "transform/plan.h"

#include <ptxfe/transform.h>

struct piece_list {
    ptxfe_call_piece piece;
    const struct piece_list *next;
};

/* A result or a parameter of a callee. Results come first, here and in the values of a site. */
struct formal {
    struct entity shape;
    ptxfe_symbol *symbol;            /* NULL for `_` */
    const struct piece_list *pieces; /* the callee's loads and stores of it */
    bool is_address_taken;
};

/* What carries one value between caller and callee, in place of .param: a register for each part if
 * both sides agree on the parts, and else local memory. */
struct channel {
    uint8_t *widths; /* by offset: the bytes of the register that starts there. NULL for memory */
    uint64_t size;
    unsigned align;
};

/* A .param variable of a body, through which calls pass values. */
struct call_variable {
    uint32_t mentions, tied, inlined; /* all; those of call sites; those of inlined ones */
    uint64_t most_stored;
    bool is_carried_over; /* some call relies on what an earlier one left in it */
};

struct site {
    const ptxfe_call_site *call;
    struct function *callee; /* NULL unless the call is direct, and the callee has a body */
    const ptxfe_node *loc;   /* in force at the call */
    struct call_variable **variables; /* by value; NULL for one that is no such variable */
    bool is_inlined;
    struct channel *channels; /* by formal; planned for the first copy */
};

/* A statement that inlining may change or drop: a call, a load or store of a value, the pragma of
 * such a load, or the declaration of a call variable. */
struct mark {
    ptxfe_node *statement;
    enum { MARK_OF_NOTHING, MARK_OF_SITE, MARK_OF_FORMAL, MARK_OF_VARIABLE } kind;
    union {
        uint32_t index; /* of the site or the formal */
        struct call_variable *variable;
    };
};

struct function {
    ptxfe_node *node;
    const struct scopes *scopes;
    size_t number; /* its place in the inliner's list */
    struct site *sites;
    struct mark *marks; /* in source order */
    size_t site_count, mark_count;
    size_t mentions, inlined_mentions;
    bool is_called, is_surveyed;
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
    struct copy *parent; /* NULL for the root, which is no copy and keeps its names */
    struct copy *inner;  /* by site */
    size_t next_mark;
    struct atom **names;  /* by symbol */
    struct atom **stores; /* by formal: the name of its memory, or the prefix of its registers */
    struct atom *return_label;
    struct copy *loc_owner; /* the copy or root that `loc` stands in */
    const ptxfe_node *loc; /* in force at the call, or at the nearest call around it that has one */
    struct statement *place; /* of the code */
    unsigned depth;          /* of that place */
    bool declares_statics, declares_locals;
};

struct inliner {
    struct plan plan;
    ptxfe_inline_options options;
    ptxfe_node *only_call;

    VECTOR(struct function *) functions; /* all; with `only_call`, its caller and what it reaches */
    struct function **by_symbol;         /* of module scope */
    struct pointer_map renamed;          /* the symbols that are planned to get new names */
    struct pointer_map unhidden;         /* by global name: 1 + the last root to make way */
    bool has_inlined_at;                 /* the version of PTX has it */
    const ptxfe_node *misfit;            /* a call that would need an instruction that PTX lacks */
    struct pointer_map pool_numbers[2];  /* from 1: by the pattern of a name, and of a prefix */
    VECTOR(struct name_pool) pools;

    /* Of the root that is being worked on. */
    struct function *root;
    struct statement *prologue;
    bool needs_later_declaration;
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

/* survey.c */

/* Lists all functions, and reads those that call one with a body or are called. */
void survey_module(struct inliner *inliner);

/* Reads only the code around `only_call`, and the functions that it reaches. */
void survey_call(struct inliner *inliner);

/* NULL if it has not been listed. */
struct function *function_of(const struct inliner *inliner, const ptxfe_symbol *symbol);

/* Why a call of a function with a body cannot be inlined, or NULL. */
const char *find_obstacle(const struct site *site);

/* Notes that a site is inlined. */
void accept_site(struct function *caller, struct site *site);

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
