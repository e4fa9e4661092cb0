/* Writes a file whole or not at all: the new one is made beside it, then renamed over it. */
#ifndef CLI_REPLACEMENT_H
#define CLI_REPLACEMENT_H

#include <stdbool.h>
#include <stdio.h>

struct replacement {
    FILE *stream;
    char *target;    /* with symbolic links followed */
    char *temporary; /* NULL for a device or a pipe, which is written directly */
};

/* These two return false with errno set, and then leave nothing behind. */
bool replacement_open(struct replacement *replacement, const char *path);
bool replacement_commit(struct replacement *replacement);

void replacement_abandon(struct replacement *replacement);

#endif
