/* Reading a document.
 *
 * The document is first made into a draft: a tree that fits ast/schema.c. That is printed and
 * parsed by the real grammar, and the parsed tree is the result if it equals the draft. So the
 * grammar stays the only judge of what a tree may be, and no text in a leaf can pass for more PTX.
 */
#ifndef JSON_READER_H
#define JSON_READER_H

#include "ast/lines.h"
#include "json/format.h"
#include "json/path.h"
#include "json/text.h"

struct reader {
    const char *brace, *end;   /* of the document's text */
    VECTOR(const char *) cuts; /* the bytes around each batch of directives; or none */
    json_t *document, *batch;
    ptxfe_module *draft;
    ptxfe_module *parsed;
    struct arena *arena;       /* the draft's */
    VECTOR(ptxfe_node) parts;  /* the children so far of each unfinished node */
    VECTOR(char) mnemonic;     /* the one being joined */
    uint32_t edges;            /* passed in this statement; they stand in for offsets */
    unsigned blocks, branches; /* how deep the current node is in each */
    struct marked_lines lines; /* of the draft */
    const char *fault, *note;  /* why the document is refused */
    const char *fault_place;   /* in malformed JSON; else NULL */
};

/* json/read.c */

/* Refuses the document, and jumps out of the reading. */
_Noreturn void reader_refuse(struct reader *reader, const struct step *path, const char *format,
                             ...) PRINTF_LIKE(3);

_Noreturn void reader_refuse_depth(struct reader *reader, const struct step *path);

/* json/split.c */

void split_directives(struct reader *reader, const char *brace, const char *end);

/* json/load.c */

/* Sets `document`. If there are `cuts`, its directives are left out. */
void load_document(struct reader *reader, const char *text, size_t length);

/* An array of those directives, which lasts until the next call. NULL after the last. */
json_t *load_batch(struct reader *reader, size_t number);

/* json/values.c: each of these refuses a value of the wrong kind. */

/* The name of a JSON value's type, as in "found an array". */
const char *type_of_value(const json_t *value);

/* "'name', 'select' or 'integer'" */
const char *names_of_kinds(struct arena *arena, uint64_t kinds);

void expect_array(struct reader *reader, const json_t *value, const struct step *path);
uint32_t read_count(struct reader *reader, const json_t *value, const struct step *path);
ptxfe_kind read_kind(struct reader *reader, const json_t *object, uint64_t kinds,
                     const struct step *path);
enum word read_word(struct reader *reader, const json_t *value, ptxfe_kind kind,
                    const struct step *path);

/* A leaf of whichever of these kinds the text spells. */
ptxfe_node read_leaf(struct reader *reader, const json_t *value, uint64_t kinds,
                     const struct step *path);

/* A MNEMONIC that holds an atom, until resolve_instruction gives it a variant. */
ptxfe_node read_mnemonic(struct reader *reader, const json_t *instruction, const struct step *path);
void resolve_instruction(struct reader *reader, ptxfe_node *instruction, const json_t *object,
                         const struct step *path);

/* json/marked_lines.c */

/* Puts a statement of the draft on the lines that its object names, if it names any. */
void read_lines(struct reader *reader, const json_t *object, ptxfe_node *statement,
                const struct step *path);

/* json/draft.c */

void read_draft(struct reader *reader);

/* json/compare.c */

/* Refuses the document unless the parsed module is valid, and equals the draft. */
void compare_with_draft(struct reader *reader);

#endif
