/* The bytes of a file, on their way to becoming modules.
 *
 * Only a lone module is ever parsed. A listing or a binary has a table of entries, and each of
 * those is first extracted into an input of its own. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "input/entry.h"
#include "input/storage.h"
#include "support/source.h"

struct ptxfe_input {
    struct arena arena;
    struct arena text_arena; /* a lone module takes it over */
    struct source source;    /* empty for a binary, which has instead: */
    struct storage storage;
    ptxfe_input_kind kind;
    const char *refusal; /* why it has no entries */
    entry_list entries;
    struct entry lone_entry; /* the one item of those, which saves a small file an allocation */
    size_t next;             /* the entry that ptxfe_input_next parses */

    /* Of one that was extracted: what follows the file's name in its own, and whether its lines
     * are those of that file. */
    const char *name_suffix;
    bool has_lines_of_file;
};

/* Makes an input and has `fill` give it its bytes. `fill` returns false, with errno set, if a read
 * fails. On PTXFE_OK, *input is the caller's to free. */
ptxfe_status input_make(bool (*fill)(ptxfe_input *input, const void *context), const void *context,
                        ptxfe_input **input);

static inline bool input_is_container(const ptxfe_input *input)
{
    return input->kind == PTXFE_INPUT_LISTING || input->kind == PTXFE_INPUT_BINARY;
}

/* An empty module with these options, which may be NULL; or NULL if memory has run out. */
ptxfe_module *input_new_module(const ptxfe_parse_options *options);

/* Makes the text of a lone input the module's source. It is still the input's to free. */
void input_lend_text(const ptxfe_input *input, ptxfe_module *module);

#endif
