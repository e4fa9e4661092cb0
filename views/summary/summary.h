/* A summary: facts.c gathers it a function at a time, and two formats write it. */
#ifndef VIEWS_SUMMARY_SUMMARY_H
#define VIEWS_SUMMARY_SUMMARY_H

#include "analysis/callees.h"
#include "analysis/layout.h"
#include "ast/constant.h"
#include "support/output.h"
#include "views/demangle.h"
#include "views/summary/totals.h"

#include <ptxfe/check.h>

struct tally {
    const char *name;
    uint64_t count;
};

typedef VECTOR(struct tally) tallies;

struct memory_facts {
    uint64_t global_bytes, const_bytes, shared_bytes, local_bytes;
    uint32_t local_align; /* the widest of a .local variable */
    bool has_dynamic_shared;
};

struct module_facts {
    const char *version;          /* NULL if the module does not say */
    const char *target;           /* likewise */
    VECTOR(const char *) options; /* the other names in .target */
    unsigned address_size;
    ptxfe_requirements needs;
    struct memory_facts memory;        /* at module scope */
    size_t kernels, functions, errors; /* of the first two, those that have a body */
};

struct function_facts {
    const ptxfe_node *node;
    const char *name, *demangled; /* the latter may be NULL */
    bool is_alias;                /* of its only callee */
    bool has_total;               /* it has a body, or is an alias */
    uint32_t call_node;           /* its node among the totals */
    tallies registers, opcodes;   /* the commonest first */
    uint64_t instruction_count;
    struct memory_facts memory; /* its own variables, and the module's .shared ones that it names */
    struct callees callees;
    VECTOR(const char *) tables; /* that it calls through, and whose members are listed apart */
};

/* Of a function with all that it calls. */
struct total_facts {
    const struct call_node *call_node;
    ptxfe_requirements needs;
    tallies types, spaces; /* the commonest first */
};

/* A variable at module scope that holds the targets of an indirect call. */
struct call_table {
    const char *name;
    const ptxfe_node *members; /* its initialiser */
    size_t bytes, caller_count;
    const ptxfe_node *last_counted, *last_listed; /* functions, so that each is taken once */
};

struct call_tables {
    VECTOR(struct call_table) all;
    struct pointer_map numbers; /* by initialiser: 1 + its place in `all` */
};

struct summary {
    const ptxfe_module *module;
    const struct isa_target *target;
    const struct summary_format *format;
    struct output *out;
    struct demangler demangler;
    struct module_facts whole;
    struct function_facts function;
    size_t functions_written;
    struct call_tables tables;

    struct totals totals;
    struct total_facts total;
    VECTOR(struct variant_use) variants;   /* see views/summary/usage.c */
    VECTOR(uint32_t) variants_in_function; /* places in that */
    struct pointer_map variant_numbers;    /* 1 + a place in that */

    bool has_outer_shared;
    /* For a .shared variable of the module: 1 + the last function to name it. */
    struct pointer_map counted;
    uint64_t opcode_counts[PTXFE_OPCODE_COUNT];
    uint64_t register_counts[3][WORD_COUNT]; /* by half the vector length, and by type */
};

struct summary_format {
    void (*start)(struct summary *summary);
    void (*function)(struct summary *summary);
    void (*total)(struct summary *summary, const struct total_facts *total); /* or NULL */
    void (*end)(struct summary *summary);
};

extern const struct summary_format summary_as_text, summary_as_json;

/* views/summary/summary.c */

/* Checks an outline, and writes what ptxfe_write_summary would for the whole tree. If the outline
 * is abandoned or has a diagnostic, it writes nothing. */
ptxfe_status summarize_outline(ptxfe_module *outline, bool json, ptxfe_writer *writer,
                               void *context);

/* views/summary/facts.c */

void gather_module_facts(struct summary *summary);

/* False for a prototype of a function that is defined, or declared, elsewhere in the module. */
bool gather_function_facts(struct summary *summary, const ptxfe_node *function);

void sort_tallies(tallies *list);

/* views/summary/usage.c */

/* These add to the current function's share in the totals, and the last one completes it. */
void count_instruction(struct summary *summary, const ptxfe_node *instruction);
void count_shared_variable(struct summary *summary, const struct entity *variable, uint64_t bytes);
void count_function(struct summary *summary);

/* Adds the tables that are listed apart, once all functions have been added. */
void count_tables(struct summary *summary);

void gather_total_facts(struct summary *summary, uint32_t node);

/* views/summary/tables.c */

/* Adds what a call may reach to the facts of the current function. */
void add_call(struct summary *summary, const ptxfe_node *call);

bool is_listed_apart(const struct call_table *table);

/* The answer takes the place of the current function's callees. */
const struct callees *members_of(struct summary *summary, const struct call_table *table);

#endif
