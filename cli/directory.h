/* The directory of --extract, and the files in it. No name in an input has a say in theirs. */
#ifndef CLI_DIRECTORY_H
#define CLI_DIRECTORY_H

#include "cli/options.h"

struct directory {
    const char *path;
    struct stem *stems; /* malloc'd: how the names start, for each input */
};

/* Makes it, and its parents, where they are missing. Returns false after saying why it cannot. */
bool directory_open(struct directory *directory, const struct options *options);

/* DIRECTORY/STEM.NUMBER.TARGET.ptx, for the caller to free; or NULL. */
char *directory_path_for(const struct directory *directory, size_t file_index, size_t number,
                         const char *target);

/* Replaces nothing, follows no link, and leaves no part behind. Returns false with errno set. */
bool write_new_file(const char *path, const char *bytes, size_t length);

void directory_close(struct directory *directory);

#endif
