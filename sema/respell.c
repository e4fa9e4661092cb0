#include "sema/respell.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

const char *sema_respell_as_float(struct checker *checker, const ptxfe_node *node,
                                  struct constant value, unsigned bits)
{
    const char *text = node->kind == PTXFE_NODE_INTEGER ? ast_text(node) : "";
    size_t hex_digits = text[0] == '0' && (text[1] | 0x20) == 'x' ? strcspn(text + 2, "U") : 0;
    if (hex_digits == bits / 4)
        return arena_format(&checker->scratch, "0%c%0*" PRIX64, bits == 32 ? 'f' : 'd',
                            (int)hex_digits, value.bits);
    bool is_negative = value.type == CONSTANT_SIGNED && (int64_t)value.bits < 0;
    uint64_t size = is_negative ? 0 - value.bits : value.bits;
    bool is_exact =
        !size || size >> __builtin_ctzll(size) >> (bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG) == 0;
    if (!is_exact || hex_digits >= 8)
        return NULL;
    return arena_format(&checker->scratch, "%s%" PRIu64 ".0", is_negative ? "-" : "", size);
}

const char *sema_respell_as_integer(struct checker *checker, struct constant value, unsigned bits)
{
    double number = constant_as_double(value);
    double limit = (double)((uint64_t)1 << ((bits < 64 ? bits : 64) - 1));
    if (value.type != CONSTANT_DOUBLE || !(number >= -limit && number < limit) ||
        (double)(int64_t)number != number)
        return NULL;
    return arena_format(&checker->scratch, "%" PRId64, (int64_t)number);
}

const char *sema_respell_as_single(struct checker *checker, struct constant value)
{
    double number = constant_as_double(value);
    double size = number < 0 ? -number : number;
    if (!(size == 0 || (size >= FLT_MIN && size <= FLT_MAX)))
        return NULL;
    float single = (float)number;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return arena_format(&checker->scratch, "0f%08" PRIX32, bits);
}

const char *sema_respelling_advice(struct checker *checker, const char *spelling,
                                   const char *otherwise)
{
    return spelling ? arena_format(&checker->scratch, "; write %s", spelling) : otherwise;
}
