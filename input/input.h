/* The bytes of a file, on their way to becoming modules. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "input/listing.h"

#include <ptxfe/parse.h>

struct ptxfe_input {
    struct arena arena; /* holds the text, until a lone module takes it over */
    struct source source;
    ptxfe_input_kind kind;
    const char *refusal; /* why a foreign input is not parsed */
    bool has_next;
    ptxfe_span next_listed;
    struct listing_cursor listing; /* just past that module */
    struct source_cursor cursor;   /* counts the lines of a listing */
};

#endif
