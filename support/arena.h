/* Memory that is handed out piece by piece and freed in one call.
 *
 * No allocation here returns NULL. When memory runs out the arena jumps out to arena_try,
 * which every entry point of the library calls. Code below an entry point therefore needs no
 * checks, provided that it owns nothing outside an arena and changes a tree only after it has
 * allocated. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

struct arena {
    char *next; /* the free part of the current chunk */
    char *limit;
    struct arena_block *blocks;          /* each holds one piece */
    struct arena_chunk *chunks, *spares; /* each holds many: in use, and waiting to be used again */
    sigjmp_buf *escape;
    struct arena *parent; /* if set, that one's escape is used */
};

enum { ARENA_ALIGNMENT = 8 };

/* Runs `work`, and returns false if either arena ran out of memory. `second` may be NULL. */
bool arena_try(struct arena *first, struct arena *second, void (*work)(void *context),
               void *context);

void arena_free(struct arena *arena);

/* Ends the life of all its pieces too, but keeps memory for the next ones. */
void arena_rewind(struct arena *arena);

/* Moves all the memory of `other` to `arena`. */
void arena_adopt(struct arena *arena, struct arena *other);

/* Jumps out to the innermost arena_try of this arena, which then returns false. */
_Noreturn void arena_escape(struct arena *arena);

static inline _Noreturn void arena_out_of_memory(struct arena *arena)
{
    arena_escape(arena);
}

void *arena_alloc_in_new_block(struct arena *arena, size_t size);

/* Uninitialised memory. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= (size_t)(arena->limit - arena->next))
        return arena_alloc_in_new_block(arena, size);
    void *memory = arena->next;
    arena->next += size;
    return memory;
}

/* Zeroed memory for `count` items. */
void *arena_calloc(struct arena *arena, size_t count, size_t size);

/* A NUL-terminated copy. */
char *arena_copy_text(struct arena *arena, const char *text, size_t length);

char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

char *arena_format_list(struct arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* What vsnprintf would return. The arguments can still be used. */
int formatted_length(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* Like realloc, for memory with a block of its own: `memory` is NULL or came from this call. */
void *arena_resize(struct arena *arena, void *memory, size_t size);

/* A hint that all of this is about to be written: one system call then saves a fault a page. */
void arena_will_fill(void *memory, size_t size);

/* Gives back, early, memory that came from arena_resize. NULL is fine. */
void arena_release(void *memory);

#define ARENA_NEW(arena, type) ((type *)arena_calloc(arena, 1, sizeof(type)))

/* A growing array. It starts zeroed, and its items move when it grows. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *arena_grow_vector(struct arena *arena, void *items, size_t *capacity, size_t item_size);

#define VECTOR_PUSH(arena, vector, ...)                                                            \
    do {                                                                                           \
        if ((vector)->count == (vector)->capacity)                                                 \
            (vector)->items = arena_grow_vector(arena, (vector)->items, &(vector)->capacity,       \
                                                sizeof *(vector)->items);                          \
        (vector)->items[(vector)->count] = (__VA_ARGS__);                                          \
        (vector)->count++;                                                                         \
    } while (0)

/* Makes room, so that this many more pushes take no memory. */
#define VECTOR_RESERVE(arena, vector, more)                                                        \
    do {                                                                                           \
        while ((vector)->capacity - (vector)->count < (more))                                      \
            (vector)->items = arena_grow_vector(arena, (vector)->items, &(vector)->capacity,       \
                                                sizeof *(vector)->items);                          \
    } while (0)

/* Empties a vector, and gives its memory back. */
#define VECTOR_RELEASE(vector)                                                                     \
    do {                                                                                           \
        arena_release((void *)(vector)->items);                                                    \
        (vector)->items = NULL;                                                                    \
        (vector)->count = (vector)->capacity = 0;                                                  \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
