#include "input/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Not by tmpfile, which in glibc and musl takes no notice of TMPDIR. */
static int open_temporary_file(void)
{
    const char *directory = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/ptxfe-XXXXXX", directory && *directory ? directory : "/tmp");
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}

static bool append(struct storage *storage, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = write(storage->descriptor, bytes + done, length - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count < 0 ? 0 : (size_t)count;
    }
    storage->size += length;
    return true;
}

static bool copy_stream(struct storage *storage, FILE *stream, const char *head, size_t head_length)
{
    storage->descriptor = open_temporary_file();
    if (storage->descriptor < 0 || !append(storage, head, head_length))
        return false;
    char block[64 << 10];
    while (!feof(stream) && !ferror(stream))
        if (!append(storage, block, fread(block, 1, sizeof block, stream)))
            return false;
    return !ferror(stream);
}

bool storage_open(struct storage *storage, FILE *stream, const char *head, size_t head_length)
{
    struct stat facts;
    bool is_whole_file = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode) &&
                         ftello(stream) == (off_t)head_length;
    if (!is_whole_file)
        return copy_stream(storage, stream, head, head_length);
    storage->size = (uint64_t)facts.st_size;
    storage->descriptor = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
    return storage->descriptor >= 0 && fseeko(stream, 0, SEEK_END) == 0;
}

/* Opening a pipe would wait, and opening a device may do anything. */
bool storage_open_file(struct storage *storage, const char *path)
{
    struct stat facts;
    *storage = (struct storage){.descriptor = -1};
    if (stat(path, &facts) != 0)
        return false;
    errno = EINVAL;
    storage->size = (uint64_t)facts.st_size;
    if (S_ISREG(facts.st_mode))
        storage->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return storage->descriptor >= 0;
}

/* Not by mmap: a file that a linker rewrites meanwhile would end the program with SIGBUS. */
bool storage_read(const struct storage *storage, uint64_t offset, void *bytes, size_t length)
{
    if (storage->descriptor < 0) {
        memcpy(bytes, storage->memory + offset, length);
        return true;
    }
    for (size_t done = 0; done < length;) {
        ssize_t count =
            pread(storage->descriptor, (char *)bytes + done, length - done, (off_t)(offset + done));
        if (count == 0)
            errno = EIO; /* the file has shrunk */
        if (count <= 0 && errno != EINTR)
            return false;
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

void storage_close(struct storage *storage)
{
    if (storage->descriptor >= 0)
        close(storage->descriptor);
}
