#include "support/codes.h"

#include <stdint.h>
#include <string.h>

#define CODE_ROW(id, name, level) [CODE_##id] = {name, level},
static const struct {
    char name[31];
    uint8_t level;
} codes[CODE_COUNT] = {ALL_CODES(CODE_ROW)};

const char *code_name(enum code code)
{
    return code == CODE_NONE ? NULL : codes[code].name;
}

enum warning_level code_level(enum code code)
{
    return codes[code].level;
}

enum code code_find(const char *name)
{
    for (enum code code = CODE_NONE + 1; code < CODE_COUNT; code++)
        if (strcmp(codes[code].name, name) == 0)
            return code;
    return CODE_NONE;
}
