/* -j: several files at once, with their output in the order of the arguments. */
#include "cli/file.h"
#include "cli/message.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

struct captured {
    char *bytes;
    size_t length;
};

struct result {
    struct captured out, errors;
    enum exit_status status;
    bool is_ready, is_whole;
};

struct pool {
    const struct options *options;
    FILE *out;
    struct result *results;
    pthread_mutex_t lock;
    size_t next_to_take, next_to_show;
    enum exit_status status;
    int write_error; /* errno belongs to the thread that wrote, and the caller's must have it */
};

static bool close_capture(FILE *stream)
{
    if (!stream)
        return false;
    bool has_failed = ferror(stream);
    return fclose(stream) == 0 && !has_failed;
}

static void capture(const struct options *options, const char *path, struct result *result)
{
    FILE *out = open_memstream(&result->out.bytes, &result->out.length);
    FILE *errors = open_memstream(&result->errors.bytes, &result->errors.length);
    if (out && errors)
        result->status = process_file(options, path, out, errors);
    result->is_whole = close_capture(out);
    result->is_whole &= close_capture(errors);
}

static void show(struct pool *pool, size_t index)
{
    struct result *result = &pool->results[index];
    if (result->is_whole) {
        fwrite(result->errors.bytes, 1, result->errors.length, stderr);
        fwrite(result->out.bytes, 1, result->out.length, pool->out);
        fflush(pool->out);
        if (ferror(pool->out) && !pool->write_error)
            pool->write_error = errno;
    } else {
        complain(stderr, "%s: out of memory", pool->options->files[index]);
    }
    pool->status = worse_of(pool->status, result->is_whole ? result->status : EXIT_TROUBLE);
    free(result->errors.bytes);
    free(result->out.bytes);
}

static void *work(void *context)
{
    struct pool *pool = context;
    size_t count = pool->options->file_count;
    pthread_mutex_lock(&pool->lock);
    while (pool->next_to_take < count) {
        size_t index = pool->next_to_take++;
        pthread_mutex_unlock(&pool->lock);
        capture(pool->options, pool->options->files[index], &pool->results[index]);
        pthread_mutex_lock(&pool->lock);
        pool->results[index].is_ready = true;
        while (pool->next_to_show < count && pool->results[pool->next_to_show].is_ready)
            show(pool, pool->next_to_show++);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static enum exit_status process_at_once(const struct options *options, FILE *out, size_t wanted)
{
    struct pool pool = {.options = options,
                        .out = out,
                        .results = calloc(options->file_count, sizeof *pool.results),
                        .lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_t *threads = calloc(wanted, sizeof *threads);
    if (pool.results && threads) {
        size_t started = 0; /* beside this one; if some cannot start, the rest do their share */
        while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &pool) == 0)
            started++;
        work(&pool);
        while (started)
            pthread_join(threads[--started], NULL);
    } else {
        complain(stderr, "out of memory");
        pool.status = EXIT_TROUBLE;
    }
    free(threads);
    free(pool.results);
    errno = pool.write_error;
    return pool.status;
}

enum exit_status process_files(const struct options *options, FILE *out)
{
    size_t threads =
        options->threads < options->file_count ? options->threads : options->file_count;
    if (threads > 1)
        return process_at_once(options, out, threads);
    enum exit_status status = EXIT_FINE;
    for (size_t i = 0; i < options->file_count; i++) {
        status = worse_of(status, process_file(options, options->files[i], out, stderr));
        fflush(out); /* keeps it in step with the diagnostics */
    }
    return status;
}
