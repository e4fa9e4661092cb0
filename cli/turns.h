/* Keeps the output of several threads in order. Each step of the work has a turn. The step whose
 * turn it is writes directly. Later ones hold their output back in memory, and once that is full
 * they wait. */
#ifndef CLI_TURNS_H
#define CLI_TURNS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>

struct turn {
    struct turn_queue *queue;
    struct turn *next;
    struct piece *first, *last; /* held back */
    bool is_finished, is_muted;
};

struct turn_queue {
    pthread_mutex_t lock; /* for all below, and for the turns */
    pthread_cond_t turn_has_passed;
    struct turn *current;
    size_t room;     /* for pieces, in bytes */
    FILE *output;    /* flushed after each turn, to keep it in step with the diagnostics */
    int write_error; /* errno belongs to the thread that wrote, and the main one must have it */
    bool has_lost_errors; /* a write to standard error has failed */
};

/* One step's way to one stream. */
struct channel {
    struct turn *turn;
    FILE *stream;
    bool can_be_muted;
};

/* A ptxfe_writer whose context is a channel. */
bool write_in_turn(void *channel, const char *bytes, size_t length);

/* Puts new turns behind an unfinished one. They must last as long as the queue. */
void turns_insert(struct turn *after, struct turn *turns, size_t count);

/* Drops what these turns, which have not come yet, write to a channel that can be muted. */
void turns_mute(struct turn *turns, size_t count);

/* Returns once all earlier turns are finished. */
void turn_await(struct turn *turn);

void turn_finish(struct turn *turn);

void turn_queue_add_room(struct turn_queue *queue, size_t bytes);

#endif
