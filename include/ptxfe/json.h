/* ptxfe: a tree as JSON, and back. Include <ptxfe/ptxfe.h>. docs/json.md describes the format. */
#ifndef PTXFE_JSON_H
#define PTXFE_JSON_H

#include <ptxfe/parse.h>

/* The "format_version" that this release writes, and the newest that it reads. */
#define PTXFE_JSON_VERSION 1

/* Writes a node as one line of JSON, with its newline. The root of a module gives a document that
 * ptxfe_read_json takes. `flags` is 0 or PTXFE_STRIP_COMMENTS. */
PTXFE_API ptxfe_status ptxfe_write_json(const ptxfe_node *node, unsigned flags,
                                        ptxfe_writer *writer, void *context);

/* Reads such a document, with the contract of ptxfe_parse.
 *
 * The module's source is the PTX that the document prints as, and spans refer to that. Each
 * diagnostic, here and from ptxfe_check, starts with a path such as `directives[3].body[7]`; one
 * for malformed JSON has its line and column instead. On PTXFE_INVALID the module has no
 * statements. */
PTXFE_API ptxfe_status ptxfe_read_json(const char *text, size_t length,
                                       const ptxfe_parse_options *options, ptxfe_module **module);

#endif
