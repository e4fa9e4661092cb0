/* Whether ptxas can decode .debug_info. */
#ifndef SEMA_DIRECTIVES_DWARF_H
#define SEMA_DIRECTIVES_DWARF_H

#include "sema/checker.h"

/* The bytes of all sections of one name. An address counts as its offset alone. */
struct debug_bytes {
    VECTOR(uint8_t) bytes;
    bool has_labels, has_differences;

    size_t next, end; /* while they are read */
    bool is_overrun;
};

/* Adds the bytes of a section's body, or of the piece of it that is there. */
void sema_add_debug_bytes(struct checker *checker, struct debug_bytes *section,
                          const ptxfe_node *body);

/* With the bytes of .debug_info and .debug_abbrev. It runs only on a module with no other error. */
void sema_check_debug_info(struct checker *checker, struct debug_bytes info,
                           struct debug_bytes table);

#endif
