/* The places inside a statement, in the order that the keys "place" and "lines" count them. */
#ifndef JSON_PLACES_H
#define JSON_PLACES_H

#include "ast/node.h"

/* `comment` is the comment or line marker that starts at `offset`, or NULL for a part's boundary.
 * The visitor may change the offset. */
typedef void place_visitor(void *context, uint32_t *offset, const ptxfe_node *comment);

/* Visits the start of each part of a statement, the end of each that has parts of its own, and the
 * comments between them. It does not go into a body. */
void visit_places(const ptxfe_node *statement, place_visitor *visit, void *context);

#endif
