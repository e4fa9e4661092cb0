/* The earliest unfinished file writes directly. Later ones hold their output back in memory, and
 * once that is full they wait for their turn. */
#include "cli/parallel.h"

#include "cli/file.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_BYTES_PER_THREAD = 8 << 20 };

/* musl would give a thread only 128 KB, which is less than the library needs. */
enum { STACK_SIZE = 8 << 20 };

struct piece {
    struct piece *next;
    FILE *stream;
    size_t length;
    char bytes[];
};

struct result {
    struct piece *first, *last; /* held back */
    bool is_finished;
};

struct pool {
    const struct options *options;
    const struct destination *destination;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t turn_has_passed;
    struct result *results;
    size_t next_to_take, turn;
    size_t room; /* for pieces, in bytes */
    enum exit_status status;
    int write_error; /* errno belongs to the thread that wrote, and the caller's must have it */
};

/* One file's way to one stream. */
struct channel {
    struct pool *pool;
    size_t index;
    FILE *stream;
};

static enum exit_status worse_of(enum exit_status a, enum exit_status b)
{
    return a > b ? a : b;
}

static bool hold(const struct channel *channel, const char *bytes, size_t length)
{
    struct pool *pool = channel->pool;
    size_t size = sizeof(struct piece) + length;
    struct piece *piece = size <= pool->room ? malloc(size) : NULL;
    if (!piece)
        return false;
    pool->room -= size;
    *piece = (struct piece){NULL, channel->stream, length};
    memcpy(piece->bytes, bytes, length);
    struct result *result = &pool->results[channel->index];
    *(result->first ? &result->last->next : &result->first) = piece;
    result->last = piece;
    return true;
}

static bool write_in_turn(void *context, const char *bytes, size_t length)
{
    const struct channel *channel = context;
    struct pool *pool = channel->pool;
    pthread_mutex_lock(&pool->lock);
    while (pool->turn != channel->index && !hold(channel, bytes, length))
        pthread_cond_wait(&pool->turn_has_passed, &pool->lock);
    bool is_held = pool->turn != channel->index;
    pthread_mutex_unlock(&pool->lock);
    return is_held || ptxfe_write_to_stream(channel->stream, bytes, length);
}

static void write_held(struct pool *pool, struct result *result)
{
    while (result->first) {
        struct piece *piece = result->first;
        result->first = piece->next;
        if (!ptxfe_write_to_stream(piece->stream, piece->bytes, piece->length)) {
            pool->write_error = errno;
            pool->status = piece->stream == stderr ? EXIT_TROUBLE : pool->status;
        }
        pool->room += sizeof *piece + piece->length;
        free(piece);
    }
}

static void pass_turn(struct pool *pool)
{
    size_t count = pool->options->file_count;
    while (pool->turn < count && pool->results[pool->turn].is_finished) {
        if (fflush(pool->destination->stream) != 0) /* keeps it in step with the diagnostics */
            pool->write_error = errno;
        if (++pool->turn < count)
            write_held(pool, &pool->results[pool->turn]);
    }
    pthread_cond_broadcast(&pool->turn_has_passed);
}

static void *work(void *context)
{
    struct pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (pool->next_to_take < pool->options->file_count) {
        size_t index = pool->next_to_take++;
        pthread_mutex_unlock(&pool->lock);
        struct channel out = {pool, index, pool->destination->stream};
        struct channel errors = {pool, index, stderr};
        enum exit_status status =
            process_file(pool->options, pool->destination, pool->options->files[index],
                         (struct sink){write_in_turn, &out}, (struct sink){write_in_turn, &errors});
        pthread_mutex_lock(&pool->lock);
        pool->status = worse_of(pool->status, status);
        pool->results[index].is_finished = true;
        pass_turn(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

enum exit_status process_files(const struct options *options, const struct destination *destination)
{
    size_t wanted = options->threads < options->file_count ? options->threads : options->file_count;
    struct pool pool = {.options = options,
                        .destination = destination,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .turn_has_passed = PTHREAD_COND_INITIALIZER,
                        .results = calloc(options->file_count, sizeof *pool.results),
                        .room = wanted * HELD_BYTES_PER_THREAD};
    pthread_t *threads = calloc(wanted, sizeof *threads);
    pthread_attr_t attributes;
    if (pool.results && threads && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        size_t started = 0; /* beside this one; if some cannot start, the rest do their share */
        while (started + 1 < wanted &&
               pthread_create(&threads[started], &attributes, work, &pool) == 0)
            started++;
        pthread_attr_destroy(&attributes);
        work(&pool);
        while (started)
            pthread_join(threads[--started], NULL);
    } else {
        complain("out of memory");
        pool.status = EXIT_TROUBLE;
    }
    free(threads);
    free(pool.results);
    errno = pool.write_error;
    return pool.status;
}
