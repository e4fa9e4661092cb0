#include "cli/directory.h"

#include "cli/message.h"
#include "cli/path.h"
#include "cli/temporary.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* An input's name without its directory and extension. */
struct stem {
    const char *text;
    int length;
    size_t file_index;
    bool is_repeated; /* an earlier input has the same */
};

static struct stem stem_of(const char *path, size_t file_index)
{
    const char *slash = strrchr(path, '/');
    const char *name = is_standard_input(path) ? "stdin" : slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return (struct stem){name, dot && dot > name ? (int)(dot - name) : (int)strlen(name),
                         file_index, false};
}

static int compare_text(const struct stem *a, const struct stem *b)
{
    return a->length != b->length ? a->length - b->length
                                  : memcmp(a->text, b->text, (size_t)a->length);
}

static int by_file(const void *left, const void *right)
{
    return ((const struct stem *)left)->file_index < ((const struct stem *)right)->file_index ? -1
                                                                                              : 1;
}

static int by_text(const void *left, const void *right)
{
    int order = compare_text(left, right);
    return order ? order : by_file(left, right);
}

static struct stem *find_stems(const struct options *options)
{
    size_t count = options->file_count;
    struct stem *stems = calloc(count, sizeof *stems);
    if (!stems)
        return NULL;
    for (size_t i = 0; i < count; i++)
        stems[i] = stem_of(options->files[i], i);
    qsort(stems, count, sizeof *stems, by_text);
    for (size_t i = 1; i < count; i++)
        stems[i].is_repeated = compare_text(&stems[i - 1], &stems[i]) == 0;
    qsort(stems, count, sizeof *stems, by_file);
    return stems;
}

static bool make_directories(const char *path)
{
    char *parent = strdup(path);
    if (!parent)
        return false;
    for (char *slash = parent; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(parent, 0777); /* if this matters, the last one fails too */
    }
    free(parent);
    struct stat facts;
    if (stat(path, &facts) != 0)
        return mkdir(path, 0777) == 0;
    errno = ENOTDIR;
    return S_ISDIR(facts.st_mode);
}

bool directory_open(struct directory *directory, const struct options *options)
{
    *directory = (struct directory){options->directory, find_stems(options)};
    if (directory->stems && make_directories(directory->path))
        return true;
    complain("cannot make the directory %s: %s", directory->path, strerror(errno));
    directory_close(directory);
    return false;
}

char *directory_path_for(const struct directory *directory, size_t file_index, size_t number,
                         const char *target)
{
    const struct stem *stem = &directory->stems[file_index];
    char position[24] = "";
    if (stem->is_repeated)
        snprintf(position, sizeof position, "~%zu", file_index + 1);
    char *path = NULL;
    int length = asprintf(&path, "%s/%.*s%s.%zu%s%s.ptx", directory->path, stem->length, stem->text,
                          position, number, *target ? "." : "", target);
    return length < 0 ? NULL : path;
}

static bool write_and_close(int descriptor, const char *bytes, size_t length)
{
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
        return false;
    }
    bool is_written = ptxfe_write_to_stream(stream, bytes, length);
    return fclose(stream) == 0 && is_written;
}

bool write_new_file(const char *path, const char *bytes, size_t length)
{
    struct temporary file;
    enter_critical_section();
    bool is_created = temporary_create(&file, path);
    leave_critical_section();
    if (!is_created)
        return false;
    bool is_written = write_and_close(file.descriptor, bytes, length);
    int cause = errno;
    enter_critical_section();
    if (is_written)
        temporary_forget(&file);
    else
        temporary_remove(&file);
    leave_critical_section();
    errno = cause;
    return is_written;
}

void directory_close(struct directory *directory)
{
    free(directory->stems);
}
