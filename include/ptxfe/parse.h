/* ptxfe: text to a module. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_PARSE_H
#define PTXFE_PARSE_H

#include <ptxfe/base.h>

#include <stdio.h>

/* All zeros, or a NULL pointer to it, gives the defaults. */
typedef struct ptxfe_parse_options {
    const char *name;   /* for diagnostics; by default the path, or "<input>" */
    bool allow_unknown; /* only warn of an unknown instruction, or a newer version or target */
} ptxfe_parse_options;

/* Parses a module, or any statements. The text is copied, and need not end in a NUL.
 *
 * On PTXFE_OK and on PTXFE_INVALID, *module is the caller's to free. In the second case it has
 * diagnostics, and error nodes where the faults are. Otherwise *module is NULL. */
PTXFE_API ptxfe_status ptxfe_parse(const char *text, size_t length,
                                   const ptxfe_parse_options *options, ptxfe_module **module);

/* The same for a file. */
PTXFE_API ptxfe_status ptxfe_parse_file(const char *path, const ptxfe_parse_options *options,
                                        ptxfe_module **module);

/* The bytes of a file, and the modules in them. Most files hold one; the output of
 * `cuobjdump -ptx` may hold several, which keep the line numbers of the listing. */
typedef struct ptxfe_input ptxfe_input;

typedef enum ptxfe_input_kind {
    PTXFE_INPUT_MODULE,
    PTXFE_INPUT_LISTING, /* the output of `cuobjdump -ptx` */
    PTXFE_INPUT_FOREIGN, /* a cubin, UTF-16, nothing at all...: parsing it gives one error that says
                            so */
    PTXFE_INPUT_JSON     /* a tree, for ptxfe_read_json; parsing it gives one error too */
} ptxfe_input_kind;

/* Copies text from memory. On PTXFE_OK, *input is the caller's to free. */
PTXFE_API ptxfe_status ptxfe_input_new(const char *text, size_t length, ptxfe_input **input);

/* Reads a stream to its end. On PTXFE_OK, *input is the caller's to free. */
PTXFE_API ptxfe_status ptxfe_input_read(FILE *stream, ptxfe_input **input);

/* The bytes as they were read. A lone module takes them over, and they are freed with it. */
PTXFE_API const char *ptxfe_input_text(const ptxfe_input *input, size_t *length);

PTXFE_API ptxfe_input_kind ptxfe_input_kind_of(const ptxfe_input *input);

/* Whether there is a module left to parse. It is true at least once. */
PTXFE_API bool ptxfe_input_has_next(const ptxfe_input *input);

/* Parses the next module, as ptxfe_parse does. The module may outlive the input. */
PTXFE_API ptxfe_status ptxfe_input_next(ptxfe_input *input, const ptxfe_parse_options *options,
                                        ptxfe_module **module);

/* NULL is fine. */
PTXFE_API void ptxfe_input_free(ptxfe_input *input);

#endif
