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

/* The same for a file. A listing or a binary (see below) must hold just one module. */
PTXFE_API ptxfe_status ptxfe_parse_file(const char *path, const ptxfe_parse_options *options,
                                        ptxfe_module **module);

/* The bytes of a file, and the modules in them. Most files hold one. Several may be in a listing,
 * which is the output of `cuobjdump -ptx`, or in a binary: an ELF program, library or object, a
 * static archive or a fatbin.
 *
 * Such a module's name says where it came from, as in `libk.a(k.o)#3@sm_90`: the file, the member
 * of an archive, its number from 1, and its target. In a listing it keeps the listing's lines.
 *
 * Any number of threads may use the calls that take a const input at once. */
typedef struct ptxfe_input ptxfe_input;

typedef enum ptxfe_input_kind {
    PTXFE_INPUT_MODULE,
    PTXFE_INPUT_LISTING, /* the output of `cuobjdump -ptx` */
    PTXFE_INPUT_FOREIGN, /* UTF-16, a binary that is corrupt or has no PTX, nothing at all...:
                            parsing it gives one error that says so */
    PTXFE_INPUT_JSON,    /* a tree, for ptxfe_read_json; parsing it gives one error too */
    PTXFE_INPUT_BINARY
} ptxfe_input_kind;

/* What a listing or a binary says of one module. Later releases may add members at the end. */
typedef struct ptxfe_input_entry {
    const char *target;      /* such as "sm_90a"; NULL if only the text tells */
    const char *ptx_version; /* such as "9.0"; likewise */
    const char *member;      /* of an archive, with '?' for what is not printable; or NULL */
    uint32_t first_line;     /* 1, except in a listing */
} ptxfe_input_entry;

/* Copies bytes from memory. On PTXFE_OK, *input is the caller's to free. */
PTXFE_API ptxfe_status ptxfe_input_new(const char *text, size_t length, ptxfe_input **input);

/* Reads a stream to its end, after which it may be closed. On PTXFE_OK, *input is the caller's to
 * free.
 *
 * Of a binary it reads only the headers, and keeps a descriptor of the file for the rest. A binary
 * on a pipe is copied to a temporary file, in TMPDIR or /tmp. */
PTXFE_API ptxfe_status ptxfe_input_read(FILE *stream, ptxfe_input **input);

/* The same for a file. If that is a thin archive, it also reads the objects that the
 * archive names. */
PTXFE_API ptxfe_status ptxfe_input_open(const char *path, ptxfe_input **input);

/* Whether a file that starts with these bytes is an ELF file, an archive or a fatbin, whatever is
 * in it. PTXFE_MAGIC_SIZE bytes are enough to tell. */
PTXFE_API bool ptxfe_is_binary(const char *bytes, size_t length);
#define PTXFE_MAGIC_SIZE 8

/* The text as it was read; for a binary, none. A lone module that ptxfe_input_next parses takes it
 * over, and it is freed with that. */
PTXFE_API const char *ptxfe_input_text(const ptxfe_input *input, size_t *length);

PTXFE_API ptxfe_input_kind ptxfe_input_kind_of(const ptxfe_input *input);

/* How many modules it holds. 0 for a foreign input or JSON. */
PTXFE_API size_t ptxfe_input_count(const ptxfe_input *input);

/* Why it holds none, with the next step; else NULL. */
PTXFE_API const char *ptxfe_input_error(const ptxfe_input *input);

/* One of the modules, from 0; NULL past the last. It lasts as long as the input. */
PTXFE_API const ptxfe_input_entry *ptxfe_input_entry_at(const ptxfe_input *input, size_t index);

/* Parses one of the modules, as ptxfe_parse does, and reads none of the others. The module may
 * outlive the input. PTXFE_BAD_ARGUMENT past the last, or if the text has been taken over. */
PTXFE_API ptxfe_status ptxfe_input_parse(const ptxfe_input *input, size_t index,
                                         const ptxfe_parse_options *options, ptxfe_module **module);

/* The first half of that: an input that holds only this module, decompressed, and knows where it
 * came from. ptxfe_input_text gives its text, less the NULs that end it in a binary.
 *
 * On PTXFE_OK and on PTXFE_INVALID, *part is the caller's to free. In the second case it is
 * foreign, and ptxfe_input_error says why the text could not be had. */
PTXFE_API ptxfe_status ptxfe_input_extract(const ptxfe_input *input, size_t index,
                                           ptxfe_input **part);

/* What follows the file's name in the name of such a part, as in `(k.o)#3@sm_90`; else "". */
PTXFE_API const char *ptxfe_input_name_suffix(const ptxfe_input *part);

/* Whether there is a module left to parse. It is true at least once. */
PTXFE_API bool ptxfe_input_has_next(const ptxfe_input *input);

/* Parses the next module, as ptxfe_parse does. The module may outlive the input. */
PTXFE_API ptxfe_status ptxfe_input_next(ptxfe_input *input, const ptxfe_parse_options *options,
                                        ptxfe_module **module);

/* NULL is fine. */
PTXFE_API void ptxfe_input_free(ptxfe_input *input);

#endif
