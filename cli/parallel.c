/* A thread always takes the earliest module that is waiting, and opens another file only if there
 * is none. So the step whose turn it is never lacks a thread, and few files are open at once. */
#include "cli/parallel.h"

#include "cli/file.h"

#include <errno.h>
#include <stdlib.h>

enum { HELD_BYTES_PER_THREAD = 8 << 20 };

/* musl would give a thread only 128 KB, which is less than the library needs. */
enum { STACK_SIZE = 8 << 20 };

struct progress {
    struct file file;
    size_t taken, finished; /* of its modules */
    struct progress *next_waiting;
};

struct pool {
    struct progress *files;
    size_t file_count, most_threads;
    struct turn_queue turns;
    pthread_mutex_t lock; /* for all below, and for the progress */
    pthread_cond_t file_has_opened;
    struct progress *waiting; /* the files that have modules to take, in order */
    size_t files_taken, files_opening, threads;
    enum exit_status status;
};

/* Each thread starts the next one when it first leaves work behind, and joins it in the end. */
struct worker {
    struct pool *pool;
    bool has_helper;
    pthread_t helper;
};

static void *work(void *context);

/* If it cannot start, the others do its share. */
static void start_helper_if_useful(struct worker *worker)
{
    struct pool *pool = worker->pool;
    bool is_useful = pool->waiting || pool->files_taken < pool->file_count;
    pthread_attr_t attributes;
    if (!is_useful || worker->has_helper || pool->threads == pool->most_threads ||
        pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    worker->has_helper = pthread_create(&worker->helper, &attributes, work, pool) == 0;
    pool->threads += worker->has_helper;
    pthread_attr_destroy(&attributes);
}

/* These are called with the lock held, and let go of it while they work. */

static void close_file(struct pool *pool, struct progress *progress)
{
    pthread_mutex_unlock(&pool->lock);
    enum exit_status status = file_close(&progress->file);
    pthread_mutex_lock(&pool->lock);
    pool->status = worse_of(pool->status, status);
}

static void open_next_file(struct worker *worker)
{
    struct pool *pool = worker->pool;
    struct progress *progress = &pool->files[pool->files_taken++];
    pool->files_opening++;
    start_helper_if_useful(worker);
    pthread_mutex_unlock(&pool->lock);
    enum exit_status status = file_open(&progress->file);
    pthread_mutex_lock(&pool->lock);
    pool->status = worse_of(pool->status, status);
    pool->files_opening--;
    if (status == EXIT_FINE) {
        struct progress **link = &pool->waiting;
        while (*link && *link < progress)
            link = &(*link)->next_waiting;
        progress->next_waiting = *link;
        *link = progress;
    }
    pthread_cond_broadcast(&pool->file_has_opened);
}

static void process_next_module(struct worker *worker)
{
    struct pool *pool = worker->pool;
    struct progress *progress = pool->waiting;
    size_t step = progress->taken++;
    if (progress->taken == progress->file.module_count)
        pool->waiting = progress->next_waiting;
    start_helper_if_useful(worker);
    pthread_mutex_unlock(&pool->lock);
    enum exit_status status = file_process_module(&progress->file, step);
    pthread_mutex_lock(&pool->lock);
    pool->status = worse_of(pool->status, status);
    if (++progress->finished == progress->file.module_count)
        close_file(pool, progress);
}

static void *work(void *context)
{
    struct pool *pool = context;
    struct worker worker = {.pool = pool};
    turn_queue_add_room(&pool->turns, HELD_BYTES_PER_THREAD);
    pthread_mutex_lock(&pool->lock);
    while (pool->waiting || pool->files_taken < pool->file_count || pool->files_opening) {
        if (pool->waiting)
            process_next_module(&worker);
        else if (pool->files_taken < pool->file_count)
            open_next_file(&worker);
        else
            pthread_cond_wait(&pool->file_has_opened, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    if (worker.has_helper)
        pthread_join(worker.helper, NULL);
    return NULL;
}

enum exit_status process_files(const struct options *options, const struct destination *destination,
                               struct comparison *comparison)
{
    struct pool pool = {.files = calloc(options->file_count, sizeof *pool.files),
                        .file_count = options->links ? 1 : options->file_count,
                        .most_threads = options->threads,
                        .turns = {.lock = PTHREAD_MUTEX_INITIALIZER,
                                  .turn_has_passed = PTHREAD_COND_INITIALIZER,
                                  .output = destination->stream},
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .file_has_opened = PTHREAD_COND_INITIALIZER,
                        .threads = 1};
    if (!pool.files) {
        complain("out of memory");
        return EXIT_TROUBLE;
    }
    for (size_t i = pool.file_count; i--;) {
        struct turn opening = {.queue = &pool.turns, .next = pool.turns.current};
        pool.files[i].file = (struct file){.options = options,
                                           .destination = destination,
                                           .comparison = comparison,
                                           .index = i,
                                           .opening = opening};
        pool.turns.current = &pool.files[i].file.opening;
    }
    work(&pool);
    for (size_t i = 0; i < pool.file_count; i++)
        free(pool.files[i].file.turns);
    free(pool.files);
    errno = pool.turns.write_error;
    return pool.turns.has_lost_errors ? EXIT_TROUBLE : pool.status;
}
