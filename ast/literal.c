/* The values of integer and floating-point literals. */
#include "ast/literal.h"

#include "ast/diagnostics.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* More digits than can decide how a double rounds. */
enum { MAX_DIGITS = 800, MAX_EXPONENT = 100000 };

static unsigned digit_value(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10);
}

static unsigned base_of(const char *text)
{
    if (text[0] != '0')
        return 10;
    if ((text[1] | ' ') == 'x')
        return 16;
    return (text[1] | ' ') == 'b' ? 2 : 8;
}

/* ptxas sees an overflow only when the top bit is set and another digit follows; else it wraps. */
bool ast_read_integer(struct diagnostics *diagnostics, const ptxfe_node *literal,
                      struct constant *value)
{
    const char *text = ast_text(literal);
    unsigned base = base_of(text);
    const char *digit = base == 16 || base == 2 ? text + 2 : text;
    uint64_t bits = 0;
    bool wraps = false;
    for (; *digit && *digit != 'U'; digit++) {
        if (bits > INT64_MAX)
            return ast_error(diagnostics, CODE_INTEGER_TOO_LARGE, literal,
                             "'%.80s' does not fit in 64 bits", text);
        wraps |= __builtin_mul_overflow(bits, base, &bits);
        wraps |= __builtin_add_overflow(bits, digit_value(*digit), &bits);
    }
    if (wraps)
        ast_warning(diagnostics, CODE_INTEGER_OVERFLOW, literal,
                    "'%.80s' does not fit in 64 bits; ptxas silently reads it as %" PRIu64, text,
                    bits);
    bool is_unsigned = *digit == 'U' || bits > INT64_MAX;
    *value = (struct constant){is_unsigned ? CONSTANT_UNSIGNED : CONSTANT_SIGNED, bits};
    return true;
}

static int64_t read_exponent(const char *text)
{
    bool is_negative = *text == '-';
    int64_t exponent = 0;
    for (text += is_negative || *text == '+'; *text && exponent <= UINT32_MAX; text++)
        exponent = 10 * exponent + digit_value(*text);
    return is_negative ? -exponent : exponent;
}

/* strtod takes its decimal point from the locale, so it is given "125e-2" for "1.25". Returns false
 * if the number is neither zero nor in the normal range. */
static bool read_decimal(const char *text, double *value)
{
    char plain[MAX_DIGITS + 32];
    size_t length = 0;
    int64_t exponent = 0;
    bool after_point = false;
    for (; *text && (*text | ' ') != 'e'; text++) {
        if (*text == '.') {
            after_point = true;
            continue;
        }
        exponent -= after_point;
        if (length == MAX_DIGITS) {
            exponent++;
            if (*text != '0')
                plain[length - 1] = '1'; /* something is left over */
        } else if (length || *text != '0') {
            plain[length++] = *text;
        }
    }
    exponent += *text ? read_exponent(text + 1) : 0;
    *value = 0;
    if (length == 0)
        return true;
    if (llabs(exponent) > MAX_EXPONENT)
        return false;
    (void)snprintf(plain + length, sizeof plain - length, "e%" PRId64, exponent);
    *value = strtod(plain, NULL);
    return isnormal(*value);
}

bool ast_read_float(struct diagnostics *diagnostics, const ptxfe_node *literal,
                    struct constant *value)
{
    const char *text = ast_text(literal);
    int letter = text[1] | ' ';
    *value = (struct constant){letter == 'f' ? CONSTANT_SINGLE : CONSTANT_DOUBLE, 0};
    if (letter == 'f' || letter == 'd') {
        for (text += 2; *text; text++)
            value->bits = value->bits << 4 | digit_value(*text);
        return true;
    }
    double number;
    if (read_decimal(text, &number)) {
        memcpy(&value->bits, &number, sizeof number);
        return true;
    }
    ast_error(diagnostics, CODE_FLOAT_RANGE, literal,
              "'%.80s' is outside the normal range of .f64; write an infinity or a "
              "subnormal by its bits, as in 0d7FF0000000000000",
              text);
    return false;
}
