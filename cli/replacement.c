#include "cli/replacement.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Those whose temporary file exists. The lock is held while one is made, renamed or removed. */
static struct replacement *unfinished;
static pthread_mutex_t unfinished_lock = PTHREAD_MUTEX_INITIALIZER;

static void *await_interrupt(void *signals)
{
    int received = 0;
    sigwait(signals, &received);
    pthread_mutex_lock(&unfinished_lock);
    for (const struct replacement *each = unfinished; each; each = each->next_unfinished)
        unlink(each->temporary);
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    raise(received);
    return NULL;
}

void replacement_watch_signals(void)
{
    static const int interrupts[] = {SIGHUP, SIGINT, SIGTERM};
    static sigset_t watched;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&watched);
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&watched, interrupts[i]);
    }
    pthread_t watcher;
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    if (pthread_create(&watcher, NULL, await_interrupt, &watched) == 0)
        pthread_detach(watcher);
    else
        pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
}

/* A path to `name` from the directory of `path`, for the caller to free. */
static char *beside(const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    int directory = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", directory, path, name) < 0 ? NULL : joined;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *target = strdup(path);
    char link[PATH_MAX];
    for (ssize_t length; target && (length = readlink(target, link, sizeof link - 1)) >= 0;) {
        link[length] = '\0';
        char *next = beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

static mode_t default_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int make_temporary(struct replacement *replacement)
{
    char *name = beside(replacement->target, ".ptxfe-XXXXXX");
    pthread_mutex_lock(&unfinished_lock);
    int descriptor = name ? mkstemp(name) : -1;
    if (descriptor >= 0) {
        replacement->temporary = name;
        replacement->next_unfinished = unfinished;
        unfinished = replacement;
    } else {
        free(name);
    }
    pthread_mutex_unlock(&unfinished_lock);
    return descriptor;
}

/* Puts the temporary file in its target's place, or else removes it. Says whether it did the first.
 */
static bool finish_temporary(struct replacement *replacement, bool is_whole)
{
    pthread_mutex_lock(&unfinished_lock);
    bool is_in_place = is_whole && rename(replacement->temporary, replacement->target) == 0;
    int cause = errno;
    if (!is_in_place)
        unlink(replacement->temporary);
    struct replacement **link = &unfinished;
    while (*link != replacement)
        link = &(*link)->next_unfinished;
    *link = replacement->next_unfinished;
    pthread_mutex_unlock(&unfinished_lock);
    free(replacement->temporary);
    replacement->temporary = NULL;
    errno = cause;
    return is_in_place;
}

static bool open_temporary(struct replacement *replacement, const struct stat *old)
{
    int descriptor = make_temporary(replacement);
    if (descriptor < 0)
        return false;
    replacement->stream = fdopen(descriptor, "wb");
    if (!replacement->stream) {
        close(descriptor);
        return false;
    }
    /* Only root may give a file away, so for others the new file is their own. */
    if (old && fchown(descriptor, old->st_uid, old->st_gid) != 0 && errno != EPERM &&
        errno != EINVAL)
        return false;
    return fchmod(descriptor, old ? old->st_mode & 07777 : default_mode()) == 0;
}

bool replacement_open(struct replacement *replacement, const char *path)
{
    *replacement = (struct replacement){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return false;
    if (exists && !S_ISREG(old.st_mode)) {
        replacement->stream = fopen(path, "wb");
        return replacement->stream;
    }
    replacement->target = follow_links(path);
    if (replacement->target && open_temporary(replacement, exists ? &old : NULL))
        return true;
    replacement_abandon(replacement);
    return false;
}

bool replacement_commit(struct replacement *replacement)
{
    FILE *stream = replacement->stream;
    bool is_done = fflush(stream) == 0 && !ferror(stream);
    if (is_done && replacement->temporary)
        is_done = finish_temporary(replacement, fsync(fileno(stream)) == 0);
    replacement_abandon(replacement);
    return is_done;
}

void replacement_abandon(struct replacement *replacement)
{
    int cause = errno;
    if (replacement->stream)
        fclose(replacement->stream);
    if (replacement->temporary)
        finish_temporary(replacement, false);
    free(replacement->target);
    errno = cause;
}
