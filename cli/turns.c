#include "cli/turns.h"

#include <ptxfe/print.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct piece {
    struct piece *next;
    struct channel channel;
    size_t length;
    char bytes[];
};

static bool write_now(const struct channel *channel, const char *bytes, size_t length)
{
    return (channel->can_be_muted && channel->turn->is_muted) ||
           ptxfe_write_to_stream(channel->stream, bytes, length);
}

static bool hold(const struct channel *channel, const char *bytes, size_t length)
{
    struct turn *turn = channel->turn;
    size_t size = sizeof(struct piece) + length;
    struct piece *piece = size <= turn->queue->room ? malloc(size) : NULL;
    if (!piece)
        return false;
    turn->queue->room -= size;
    *piece = (struct piece){NULL, *channel, length};
    memcpy(piece->bytes, bytes, length);
    *(turn->first ? &turn->last->next : &turn->first) = piece;
    turn->last = piece;
    return true;
}

bool write_in_turn(void *channel, const char *bytes, size_t length)
{
    const struct turn *turn = ((const struct channel *)channel)->turn;
    struct turn_queue *queue = turn->queue;
    pthread_mutex_lock(&queue->lock);
    while (queue->current != turn && !hold(channel, bytes, length))
        pthread_cond_wait(&queue->turn_has_passed, &queue->lock);
    bool is_held = queue->current != turn;
    pthread_mutex_unlock(&queue->lock);
    return is_held || write_now(channel, bytes, length);
}

static void write_held(struct turn *turn)
{
    struct turn_queue *queue = turn->queue;
    while (turn->first) {
        struct piece *piece = turn->first;
        turn->first = piece->next;
        if (!write_now(&piece->channel, piece->bytes, piece->length)) {
            queue->write_error = errno;
            queue->has_lost_errors |= piece->channel.stream == stderr;
        }
        queue->room += sizeof *piece + piece->length;
        free(piece);
    }
}

void turn_finish(struct turn *turn)
{
    struct turn_queue *queue = turn->queue;
    pthread_mutex_lock(&queue->lock);
    turn->is_finished = true;
    while (queue->current && queue->current->is_finished) {
        if (fflush(queue->output) != 0)
            queue->write_error = errno;
        queue->current = queue->current->next;
        if (queue->current)
            write_held(queue->current);
    }
    pthread_cond_broadcast(&queue->turn_has_passed);
    pthread_mutex_unlock(&queue->lock);
}

void turn_await(struct turn *turn)
{
    struct turn_queue *queue = turn->queue;
    pthread_mutex_lock(&queue->lock);
    while (queue->current != turn)
        pthread_cond_wait(&queue->turn_has_passed, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

void turns_insert(struct turn *after, struct turn *turns, size_t count)
{
    pthread_mutex_lock(&after->queue->lock);
    while (count--) {
        turns[count] = (struct turn){.queue = after->queue, .next = after->next};
        after->next = &turns[count];
    }
    pthread_mutex_unlock(&after->queue->lock);
}

void turns_mute(struct turn *turns, size_t count)
{
    pthread_mutex_lock(&turns->queue->lock);
    for (size_t i = 0; i < count; i++)
        turns[i].is_muted = true;
    pthread_mutex_unlock(&turns->queue->lock);
}

void turn_queue_add_room(struct turn_queue *queue, size_t bytes)
{
    pthread_mutex_lock(&queue->lock);
    queue->room += bytes;
    pthread_mutex_unlock(&queue->lock);
}
