/* Reading a document.
 *
 * The document is first made into a draft: a tree that fits ast/kinds.h. That is printed and
 * parsed by the real grammar, and the parsed tree is the result if it equals the draft. So the
 * grammar stays the only judge of what a tree may be, and no text in a leaf can pass for
 * more PTX. */
#ifndef JSON_READER_H
#define JSON_READER_H

#include "ast/markers.h"
#include "ast/path.h"
#include "support/json_glue.h"
#include "json/format.h"

/* The document's text, and the values loaded from it. They are held here, so that a jump out of the
 * reading loses none. */
struct loader {
    const char *text, *next, *end;
    json_t *document, *directive, *statement, *key;
};

struct reader {
    struct loader loader;
    bool skips_statements; /* they are loaded, but not read */
    ptxfe_module *draft;
    ptxfe_module *parsed;
    struct arena *arena;       /* the draft's */
    VECTOR(ptxfe_node) parts;  /* the children so far of each unfinished node */
    VECTOR(char) mnemonic;     /* the one being joined */
    uint32_t position;         /* counts the parts of this statement, as their offsets would */
    unsigned blocks, branches; /* how deep the current node is in each */
    ptxfe_node body;           /* of the current directive: it is read before the rest */
    const json_t *body_array;  /* the empty array that stands for it in the directive */
    struct marked_lines lines; /* of the draft */
    const char *fault, *note;  /* why the document is refused; NULL if memory ran out */
    const char *fault_place;   /* in malformed JSON; else NULL */

    /* Where the document has each directive, and each statement directly in its body. */
    const char *place;          /* of the current one, or NULL */
    struct pointer_map offsets; /* by statement of the draft */
    struct source document;
    struct source_cursor cursor; /* in that, at the latest of: */
    VECTOR(struct document_place) places;
};

/* json/refuse.c */

/* Refuses the document, and jumps out of the reading. */
_Noreturn void reader_refuse(struct reader *reader, const struct step *path, const char *format,
                             ...) PRINTF_LIKE(3);

_Noreturn void reader_refuse_depth(struct reader *reader, const struct step *path);

/* json/load.c: each of these refuses malformed text. */

void load_start(struct reader *reader);
void load_end(struct reader *reader);

/* Where the next value or punctuation starts. */
const char *load_next(struct reader *reader);

/* Whether this is what comes next, after any white space. */
bool load_is_at(struct reader *reader, char punctuation);

/* The next value, whole. The caller owns it. */
json_t *load_value(struct reader *reader);

/* Loads the members of the next object into `object`, which starts empty. At an array under
 * `list_key` it stores an empty one and returns true: the caller loads the items, and calls again
 * for the other members. */
bool load_members(struct reader *reader, json_t *object, const char *list_key);

/* Moves to the item of that array with this index, or past the array's end. */
bool load_has_item(struct reader *reader, size_t index);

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

/* Appends the statement that a value describes. */
void read_statement(struct reader *reader, json_t *value, struct statement_list *list,
                    const struct step *path);

/* Refuses an object that is no module. Its directives have been read already. */
void check_module(struct reader *reader, json_t *object);

/* json/document.c */

void read_document(struct reader *reader);

/* json/compare.c */

/* Refuses the document unless the parsed module is valid, and equals the draft. */
void compare_with_draft(struct reader *reader);

#endif
