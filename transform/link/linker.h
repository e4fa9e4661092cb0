/* Linking reads all its inputs as they are, and copies the statements that stay from the others
 * into the first. */
#ifndef TRANSFORM_LINK_LINKER_H
#define TRANSFORM_LINK_LINKER_H

#include "ast/locations.h"
#include "bind/scopes.h"
#include "transform/plan.h"

/* A symbol at the module scope of one input, or a label in its .debug_str. */
struct global {
    ptxfe_symbol *symbol; /* NULL if the number is a member's or a special register's */
    struct input *input;
    struct atom *name;     /* in the result */
    struct global *winner; /* the one that it resolves to, which may be itself */
    uint32_t align;        /* the greatest that any input expects */
    bool is_declared;      /* in the result, at the point that the linker has reached */
    bool is_moved;         /* its definition has been written ahead of its turn */
    bool is_moving;
};

struct input {
    ptxfe_module *module;
    struct global *globals, *labels; /* by the symbol's number */
    struct atom **atoms;             /* the result's, by the number of the input's */
    struct atom **label_atoms;       /* likewise, of the labels that are renamed; or NULL */
    struct location_map files;       /* 1 + the new index of each .file */
    struct atom *strings_label;      /* at the start of its part of .debug_str */
    bool has_lost_a_body;
};

struct linker {
    struct plan plan;
    const ptxfe_module *const *others;
    struct input *inputs; /* the first is the module that is linked into */
    size_t input_count;
    ptxfe_status status;
    struct pointer_map global_names; /* not 0 for a name that some input has at module scope */
    struct pointer_map file_numbers; /* 1 + the index, by the atom of a file's name */
    uint32_t next_file;
};

/* symbols.c */

/* Gives every global its name and its winner, or reports the conflicts. */
void resolve_symbols(struct linker *linker);

/* Of a symbol or of its range; NULL for a function's own symbols and for special registers. */
struct global *global_of(const struct input *input, const ptxfe_symbol *symbol);

/* The same text in the result. */
struct atom *result_atom(struct linker *linker, struct input *input, const struct atom *atom);

/* The same for a label of a function. It gets a new name if a global has its own, since a jump
 * forward would find that first. */
struct atom *label_name(struct linker *linker, struct input *input, const struct atom *label);

/* A new name that no input has. */
struct atom *unused_name(struct linker *linker, const char *text, bool is_prefix);

/* An error at `node`, which is in any input, with a note at `other`. */
void report_conflict(struct linker *linker, const ptxfe_node *node, const ptxfe_node *other,
                     const char *format, ...) PRINTF_LIKE(4);

/* header.c */

void merge_headers(struct linker *linker);

#endif
