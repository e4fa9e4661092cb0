#include "cli/search.h"

#include "cli/message.h"
#include "cli/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

struct search {
    const char *suffix;
    char **files;
    size_t count, capacity;
    size_t troubles;
};

static void complain_of(struct search *search, const char *path)
{
    complain("cannot read %s: %s", path, strerror(errno));
    search->troubles++;
}

static void add_file(struct search *search, const char *path)
{
    if (search->count == search->capacity) {
        size_t capacity = 2 * search->capacity + 16;
        char **files = (char **)realloc((void *)search->files, capacity * sizeof *files);
        if (files) {
            search->files = files;
            search->capacity = capacity;
        }
    }
    char *copy = search->count < search->capacity ? strdup(path) : NULL;
    if (copy)
        search->files[search->count++] = copy;
    else
        complain_of(search, path);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static void search_directory(struct search *search, const char *directory);

/* A link to a directory is not followed, so the search ends. */
static void search_entry(struct search *search, const char *directory, const char *name)
{
    size_t size = strlen(directory) + strlen(name) + 2;
    char *path = malloc(size);
    if (!path) {
        complain_of(search, directory);
        return;
    }
    snprintf(path, size, "%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/",
             name);
    const char *suffix = strrchr(name, '.');
    struct stat facts;
    if (lstat(path, &facts) != 0)
        complain_of(search, path);
    else if (S_ISDIR(facts.st_mode))
        search_directory(search, path);
    else if (suffix && strcmp(suffix, search->suffix) == 0 &&
             (stat(path, &facts) != 0 || S_ISREG(facts.st_mode)))
        add_file(search, path);
    free(path);
}

static void search_directory(struct search *search, const char *directory)
{
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, is_visible, alphasort);
    if (count < 0)
        complain_of(search, directory);
    for (int i = 0; i < count; i++) {
        search_entry(search, directory, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
}

static void search_argument(struct search *search, const char *path)
{
    struct stat facts;
    if (is_standard_input(path) || stat(path, &facts) != 0 || !S_ISDIR(facts.st_mode)) {
        add_file(search, path);
        return;
    }
    size_t outcomes = search->count + search->troubles;
    search_directory(search, path);
    if (search->count + search->troubles > outcomes)
        return;
    complain("%s is a directory with no *%s file under it", path, search->suffix);
    search->troubles++;
}

enum exit_status search_directories(struct options *options)
{
    struct search search = {.suffix = options->from_json ? ".json" : ".ptx"};
    for (size_t i = 0; i < options->file_count; i++)
        (options->mode == MODE_DIFF ? add_file : search_argument)(&search, options->files[i]);
    options->files = search.files;
    options->file_count = search.count;
    return search.troubles ? EXIT_TROUBLE : EXIT_FINE;
}

void free_found_files(struct options *options)
{
    for (size_t i = 0; i < options->file_count; i++)
        free(options->files[i]);
    free((void *)options->files);
}
