/* --function and --inline: which of the names each module of an input has, and which none of them
 * has. */
#ifndef CLI_SELECTION_H
#define CLI_SELECTION_H

#include "cli/options.h"

#include <pthread.h>

struct job;

struct selection {
    struct names wanted;  /* sorted */
    pthread_mutex_t lock; /* for all below */
    bool *is_found;       /* for each wanted name */
    size_t missing_count;
    struct names seen; /* copies of all functions' names, to suggest from */
    size_t seen_capacity;
};

/* These two return false if memory has run out. */
bool selection_start(struct selection *selection, struct names wanted);

/* Gives this module's functions that the wanted names mean. The caller frees `here->items`. */
bool selection_match(struct selection *selection, const ptxfe_module *module, struct names *here);

ptxfe_status report_missing_functions(struct job *job, struct selection *selection);

void selection_free(struct selection *selection);

#endif
