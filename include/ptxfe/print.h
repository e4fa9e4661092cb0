/* ptxfe: a tree back to text. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_PRINT_H
#define PTXFE_PRINT_H

#include <ptxfe/tokens.h>

/* Flags for the functions that write a tree. */
enum {
    PTXFE_STRIP_COMMENTS = 1,

    /* For PTX: what no edit touched keeps its bytes, and new lines take their neighbour's
     * indentation and line ending. A module ends as its text did, in a string too. A part of a
     * statement, and a module that was built or read from JSON, have no layout to keep. */
    PTXFE_KEEP_LAYOUT = 2
};

/* A ptxfe_writer whose context is a FILE *. */
PTXFE_API bool ptxfe_write_to_stream(void *stream, const char *bytes, size_t length);

/* Writes any node as tidy PTX. A module or a statement ends with a newline. */
PTXFE_API ptxfe_status ptxfe_print(const ptxfe_node *node, unsigned flags, ptxfe_writer *writer,
                                   void *context);

/* The same as a string, for the caller to free(). NULL if out of memory. It has no final newline,
 * unless it is one line with a CR inside, which would otherwise be read back as a line end. */
PTXFE_API char *ptxfe_to_string(const ptxfe_node *node, unsigned flags);

/* The same as tokens. On PTXFE_OK, *lexer is the caller's to free. */
PTXFE_API ptxfe_status ptxfe_to_tokens(const ptxfe_node *node, unsigned flags, ptxfe_lexer **lexer);

typedef enum ptxfe_dump_style {
    PTXFE_DUMP_TREE,   /* a node a line, with fields and positions */
    PTXFE_DUMP_COMPACT /* a statement a line */
} ptxfe_dump_style;

/* Writes the tree below a node of this module, for people to read. */
PTXFE_API ptxfe_status ptxfe_dump(const ptxfe_module *module, const ptxfe_node *node,
                                  ptxfe_dump_style style, unsigned flags, ptxfe_writer *writer,
                                  void *context);

#endif
