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

#endif
