/* Writes a file whole or not at all: the new one is made beside it, then renamed over it. */
#ifndef CLI_REPLACEMENT_H
#define CLI_REPLACEMENT_H

#include <stdbool.h>
#include <stdio.h>

struct replacement {
    FILE *stream;
    char *target;    /* with symbolic links followed */
    char *temporary; /* NULL for a device or a pipe, which is written directly */
    struct replacement *next_unfinished;
};

/* From now on an interrupt removes the unfinished files before it ends the program, and a closed
 * pipe or a file-size limit is a failed write. Call it before any other thread starts. */
void replacement_watch_signals(void);

/* These two return false with errno set, and then leave nothing behind. */
bool replacement_open(struct replacement *replacement, const char *path);
bool replacement_commit(struct replacement *replacement);

void replacement_abandon(struct replacement *replacement);

#endif
