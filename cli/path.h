/* What a path leads to: a file, or a stream such as a pipe, a device or an open descriptor. */
#ifndef CLI_PATH_H
#define CLI_PATH_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static inline bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static inline bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* These two give a path for the caller to free, or NULL with errno set. */

/* To `name` from the directory of `path`. */
char *path_beside(const char *path, const char *name);

/* Unlike realpath, this also follows a link to a file that does not exist yet, and it stops at the
 * name of a descriptor, such as /dev/fd/2. */
char *follow_links(const char *path);

bool is_stream(const char *path);

/* For writing at its end, or wherever its descriptor stands. NULL with errno set on failure. */
FILE *open_stream(const char *path);

#endif
