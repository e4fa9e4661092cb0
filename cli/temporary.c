#include "cli/temporary.h"

#include "cli/path.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t critical_section = PTHREAD_MUTEX_INITIALIZER;
static struct temporary *named;

void enter_critical_section(void)
{
    pthread_mutex_lock(&critical_section);
}

void leave_critical_section(void)
{
    pthread_mutex_unlock(&critical_section);
}

static void *await_interrupt(void *signals)
{
    int received = 0;
    sigwait(signals, &received);
    enter_critical_section();
    for (const struct temporary *each = named; each; each = each->next_named)
        unlink(each->path);
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    raise(received);
    return NULL;
}

void temporary_watch_signals(void)
{
    static const int interrupts[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,  SIGALRM,
                                     SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM};
    static sigset_t watched;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&watched);
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaddset(&watched, interrupts[i]);
    }
    pthread_t watcher;
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    if (pthread_create(&watcher, NULL, await_interrupt, &watched) == 0)
        pthread_detach(watcher);
    else
        pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
}

/* Links the file there if it is open, and else creates it there. */
static bool put_at(struct temporary *temporary, const char *path, mode_t mode)
{
    if (temporary->descriptor < 0) {
        temporary->descriptor = open(path, O_RDWR | O_CREAT | O_EXCL, mode);
        return temporary->descriptor >= 0;
    }
    char link[40];
    snprintf(link, sizeof link, "/proc/self/fd/%d", temporary->descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Takes over the path, which may be NULL. */
static bool give_name(struct temporary *temporary, char *path, mode_t mode)
{
    if (!path || !put_at(temporary, path, mode)) {
        free(path);
        return false;
    }
    temporary->path = path;
    temporary->next_named = named;
    named = temporary;
    return true;
}

/* Not by mkstemp: it takes no mode, so a new file would miss its directory's default ACL. */
static bool put_beside(struct temporary *temporary, const char *neighbour, mode_t mode)
{
    static unsigned long serial;
    do {
        char name[64];
        snprintf(name, sizeof name, ".ptxfe-%ld-%lu", (long)getpid(), serial++);
        if (give_name(temporary, path_beside(neighbour, name), mode))
            return true;
    } while (errno == EEXIST);
    return false;
}

bool temporary_create(struct temporary *temporary, const char *path)
{
    *temporary = (struct temporary){.descriptor = -1};
    return give_name(temporary, strdup(path), 0666);
}

bool temporary_open(struct temporary *temporary, const char *neighbour, mode_t mode)
{
    *temporary = (struct temporary){.descriptor = -1};
#ifdef O_TMPFILE
    char *directory = path_beside(neighbour, ".");
    if (directory && access("/proc/self/fd", F_OK) == 0)
        temporary->descriptor = open(directory, O_RDWR | O_TMPFILE, mode);
    free(directory);
#endif
    return temporary->descriptor >= 0 || put_beside(temporary, neighbour, mode);
}

bool temporary_give_name(struct temporary *temporary, const char *neighbour)
{
    return temporary->path || put_beside(temporary, neighbour, 0);
}

void temporary_forget(struct temporary *temporary)
{
    if (!temporary->path)
        return;
    struct temporary **link = &named;
    while (*link != temporary)
        link = &(*link)->next_named;
    *link = temporary->next_named;
    free(temporary->path);
    temporary->path = NULL;
}

void temporary_remove(struct temporary *temporary)
{
    if (temporary->path)
        unlink(temporary->path);
    temporary_forget(temporary);
}
