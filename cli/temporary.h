/* A file beside another one, which goes when the program does. Where the system allows, it has no
 * name until it is complete, so that not even SIGKILL leaves it behind. */
#ifndef CLI_TEMPORARY_H
#define CLI_TEMPORARY_H

#include <stdbool.h>
#include <sys/types.h>

struct temporary {
    int descriptor;
    char *path; /* NULL while it has no name */
    struct temporary *next_named;
};

/* From now on a signal removes the temporary files before it ends the program, and a closed pipe or
 * a file-size limit is a failed write. Call it before any other thread starts. */
void temporary_watch_signals(void);

/* Between these two, no signal ends the program and no other thread is between them. */
void enter_critical_section(void);
void leave_critical_section(void);

/* The rest are called in the critical section. Those that can fail return false with errno set. */

/* The caller closes the descriptor. */
bool temporary_open(struct temporary *temporary, const char *neighbour, mode_t mode);
bool temporary_give_name(struct temporary *temporary, const char *neighbour);
void temporary_remove(struct temporary *temporary);

/* Opens one that has its final name from the start. It fails if anything has that name. */
bool temporary_create(struct temporary *temporary, const char *path);

/* For one that has been renamed, or is to stay. */
void temporary_forget(struct temporary *temporary);

#endif
