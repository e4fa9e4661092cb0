/* Writes a regular file whole or not at all, and changes nothing about it but its bytes. */
#ifndef CLI_REPLACEMENT_H
#define CLI_REPLACEMENT_H

#include "cli/temporary.h"

#include <stdio.h>

struct replacement {
    FILE *stream; /* onto the temporary file */
    char *target; /* with symbolic links followed */
    struct temporary temporary;
};

/* These two return false with errno set, and then leave nothing behind. */
bool replacement_open(struct replacement *replacement, const char *path);
bool replacement_commit(struct replacement *replacement);

void replacement_abandon(struct replacement *replacement);

#endif
