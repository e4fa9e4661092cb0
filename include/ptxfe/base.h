/* ptxfe: the types that every part of the library shares. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_BASE_H
#define PTXFE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A build that takes the library into another one defines PTXFE_EMBEDDED, to export none of it. */
#if defined PTXFE_EMBEDDED
#define PTXFE_API
#elif defined __cplusplus
#define PTXFE_API extern "C" __attribute__((visibility("default")))
#else
#define PTXFE_API __attribute__((visibility("default")))
#endif

/* A PTX module: its tree, its source text and its diagnostics. It owns every node and string
 * that is read from it. */
typedef struct ptxfe_module ptxfe_module;

/* One node of a module's tree. */
typedef struct ptxfe_node ptxfe_node;

/* What a name stands for. All uses of one register, variable, label or function share one. */
typedef struct ptxfe_symbol ptxfe_symbol;

/* How a call ended. */
typedef enum ptxfe_status {
    PTXFE_OK,
    PTXFE_INVALID,       /* the PTX has errors; the module's diagnostics describe them */
    PTXFE_OUT_OF_MEMORY, /* nothing has leaked, and the module is as it was */
    PTXFE_IO_ERROR,      /* a read or a write failed; errno says why */
    PTXFE_BAD_ARGUMENT,  /* such as a node of the wrong kind */
    PTXFE_STALE,         /* the symbol is dead, or what was analysed has been edited since */
    PTXFE_TOO_LARGE      /* the answer would be out of all proportion to the input */
} ptxfe_status;

/* A short English description of a status. */
PTXFE_API const char *ptxfe_status_text(ptxfe_status status);

/* Byte offsets into the source text, from `start` up to but not including `end`. */
typedef struct ptxfe_span {
    uint32_t start, end;
} ptxfe_span;

/* Both ends of the span of something that is not in the source text, such as a new node. */
#define PTXFE_NO_OFFSET UINT32_MAX

/* The most bytes that one text or module may have: Flex counts them in an int. */
#define PTXFE_MAX_INPUT 2000000000

/* How grave a diagnostic is. A note explains the error or warning before it. */
typedef enum ptxfe_severity { PTXFE_NOTE, PTXFE_WARNING, PTXFE_ERROR } ptxfe_severity;

/* Receives output piece by piece, and returns false to stop it with PTXFE_IO_ERROR. */
typedef bool ptxfe_writer(void *context, const char *bytes, size_t length);

#endif
