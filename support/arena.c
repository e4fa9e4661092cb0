#include "support/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct arena_block {
    struct arena_block *next;
    struct arena_block **link; /* what points to this block */
};

struct arena_chunk {
    struct arena_chunk *next;
    size_t size; /* with this header */
};

/* Each chunk is twice the size of the one before, up to a cap. */
enum { FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 256 << 10 };

/* Test builds define this, so that a sanitizer sees the bounds of each piece, and so that any one
 * allocation can be made to fail. */
#ifndef EACH_PIECE_ALONE
#define EACH_PIECE_ALONE 0
#endif

void arena_escape(struct arena *arena)
{
    while (arena->parent)
        arena = arena->parent;
    siglongjmp(*arena->escape, 1);
}

/* Plain setjmp would make a system call on macOS, to save the signal mask. */
static bool runs_to_its_end(sigjmp_buf *escape, void (*work)(void *context), void *context)
{
    if (sigsetjmp(*escape, 0))
        return false;
    work(context);
    return true;
}

bool arena_try(struct arena *first, struct arena *second, void (*work)(void *context),
               void *context)
{
    if (!second)
        second = first;
    sigjmp_buf escape;
    sigjmp_buf *outer[] = {first->escape, second->escape};
    first->escape = second->escape = &escape;
    bool finished = runs_to_its_end(&escape, work, context);
    first->escape = outer[0];
    second->escape = outer[1];
    return finished;
}

static void move_chunks(struct arena_chunk **from, struct arena_chunk **to)
{
    while (*from) {
        struct arena_chunk *chunk = *from;
        *from = chunk->next;
        chunk->next = *to;
        *to = chunk;
    }
}

void arena_rewind(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    move_chunks(&arena->chunks, &arena->spares);
    arena->next = arena->limit = NULL;
}

void arena_free(struct arena *arena)
{
    arena_rewind(arena);
    while (arena->spares) {
        struct arena_chunk *chunk = arena->spares;
        arena->spares = chunk->next;
        free(chunk);
    }
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    while (other->blocks) {
        struct arena_block *block = other->blocks;
        other->blocks = block->next;
        *block = (struct arena_block){arena->blocks, &arena->blocks};
        arena->blocks = block;
        if (block->next)
            block->next->link = &block->next;
    }
    move_chunks(&other->chunks, arena->chunks ? &arena->chunks->next : &arena->chunks);
    arena_free(other);
}

/* Huge pages would be cheaper still, but in a virtual machine the first use of one can take longer
 * than all the rest of a parse. */
void arena_will_fill(void *memory, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    size_t into_page = (uintptr_t)memory % 4096;
    if (size >= LARGEST_CHUNK)
        madvise((char *)memory - into_page, size + into_page, MADV_POPULATE_WRITE);
#else
    (void)memory, (void)size;
#endif
}

void *arena_resize(struct arena *arena, void *memory, size_t size)
{
    struct arena_block *block = memory ? (struct arena_block *)memory - 1 : NULL;
    if (size > SIZE_MAX / 2)
        arena_out_of_memory(arena);
    block = realloc(block, sizeof *block + size);
    if (!block)
        arena_out_of_memory(arena);
    if (!memory)
        *block = (struct arena_block){arena->blocks, &arena->blocks};
    *block->link = block;
    if (block->next)
        block->next->link = &block->next;
    return block + 1;
}

void arena_release(void *memory)
{
    if (!memory)
        return;
    struct arena_block *block = (struct arena_block *)memory - 1;
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    free(block);
}

void *arena_alloc_in_new_block(struct arena *arena, size_t size)
{
    if (EACH_PIECE_ALONE)
        return arena_resize(arena, NULL, size);
    struct arena_chunk *chunk = arena->spares;
    size_t chunk_size = chunk ? chunk->size : arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK;
    if (chunk_size > LARGEST_CHUNK)
        chunk_size = LARGEST_CHUNK;
    if (size > chunk_size / 4) {
        void *piece = arena_resize(arena, NULL, size);
        arena_will_fill(piece, size);
        return piece;
    }
    if (chunk) {
        arena->spares = chunk->next;
    } else {
        chunk = malloc(chunk_size);
        if (!chunk)
            arena_out_of_memory(arena);
        arena_will_fill(chunk, chunk_size);
    }
    *chunk = (struct arena_chunk){arena->chunks, chunk_size};
    arena->chunks = chunk;
    arena->next = (char *)(chunk + 1) + size;
    arena->limit = (char *)chunk + chunk_size;
    return chunk + 1;
}

void *arena_calloc(struct arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        arena_out_of_memory(arena);
    return memset(arena_alloc(arena, count * size), 0, count * size);
}

char *arena_copy_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = memcpy(arena_alloc(arena, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

int formatted_length(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    return length;
}

char *arena_format_list(struct arena *arena, const char *format, va_list arguments)
{
    int length = formatted_length(format, arguments);
    if (length < 0)
        arena_out_of_memory(arena);
    char *text = arena_alloc(arena, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow_vector(struct arena *arena, void *items, size_t *capacity, size_t item_size)
{
    size_t larger = *capacity ? 2 * *capacity : 8;
    if (larger > SIZE_MAX / 2 / item_size)
        arena_out_of_memory(arena);
    items = arena_resize(arena, items, larger * item_size);
    *capacity = larger;
    return items;
}
