/* Constant expressions. Integers have 64 bits and wrap; floats are doubles; the two never mix. */
#include "ast/constant.h"

#include "ast/diagnostics.h"
#include "ast/literal.h"

#include <string.h>

enum { WARP_SIZE = 32 };

#define CONSTANT_KINDS                                                                             \
    (KIND_BIT(INTEGER) | KIND_BIT(FLOAT) | KIND_BIT(WARP_SIZE) | KIND_BIT(BINARY) |                \
     KIND_BIT(CAST) | KIND_BIT(PAREN) | KIND_BIT(CONDITIONAL))

bool ast_is_constant(const ptxfe_node *node)
{
    while (node->kind == PTXFE_NODE_UNARY)
        node = ast_child(node, 0);
    return ast_is_one_of(node, CONSTANT_KINDS);
}

/* Like ptxas, this does not convert a 0f literal: it takes the bits as they are. */
static double bits_as_double(struct constant value)
{
    double number;
    memcpy(&number, &value.bits, sizeof number);
    return number;
}

static struct constant of_double(double number)
{
    struct constant value = {CONSTANT_DOUBLE, 0};
    memcpy(&value.bits, &number, sizeof number);
    return value;
}

static struct constant of_truth(bool truth)
{
    return (struct constant){CONSTANT_SIGNED, truth};
}

static bool evaluate_operand(struct diagnostics *diagnostics, const ptxfe_node *node,
                             struct constant *value)
{
    if (!ast_evaluate(diagnostics, node, value))
        return false;
    if (value->type != CONSTANT_SINGLE)
        return true;
    if (node->kind == PTXFE_NODE_FLOAT)
        return ast_error(diagnostics, CODE_CONSTANT_OPERAND, node,
                         "a 0f literal cannot be the operand of an operator; write the bits of the "
                         "result, or use a decimal or 0d literal");
    ast_warning(diagnostics, CODE_FLOAT_BITS_ARITHMETIC, node,
                "in arithmetic, ptxas reads the bits of a 0f literal as a tiny .f64; use a "
                "decimal or 0d literal");
    return true;
}

static bool evaluate_integer_operand(struct diagnostics *diagnostics, const ptxfe_node *node,
                                     const char *of, struct constant *value)
{
    if (!ast_evaluate(diagnostics, node, value))
        return false;
    return !constant_is_float(*value) ||
           ast_error(diagnostics, CODE_CONSTANT_OPERAND, node,
                     "'%s' takes only integers, but this is a float", of);
}

static bool evaluate_unary(struct diagnostics *diagnostics, const ptxfe_node *node,
                           struct constant *value)
{
    const ptxfe_node *operand = ast_child(node, 0);
    if (node->word == WORD_BANG || node->word == WORD_TILDE) {
        if (!evaluate_integer_operand(diagnostics, operand, word_spelling(node->word), value))
            return false;
        *value = node->word == WORD_BANG ? of_truth(!value->bits)
                                         : (struct constant){CONSTANT_UNSIGNED, ~value->bits};
        return true;
    }
    if (!evaluate_operand(diagnostics, operand, value))
        return false;
    if (node->word == WORD_MINUS && constant_is_float(*value))
        *value = of_double(-bits_as_double(*value));
    else if (node->word == WORD_MINUS)
        value->bits = -value->bits;
    return true;
}

static bool is_comparison(enum word word)
{
    return word == WORD_LESS || word == WORD_GREATER || word == WORD_LESS_EQUAL ||
           word == WORD_GREATER_EQUAL || word == WORD_EQUAL || word == WORD_NOT_EQUAL;
}

static struct constant compare(enum word word, bool is_less, bool is_equal, bool is_greater)
{
    switch (word) {
    case WORD_LESS:
        return of_truth(is_less);
    case WORD_GREATER:
        return of_truth(is_greater);
    case WORD_LESS_EQUAL:
        return of_truth(is_less || is_equal);
    case WORD_GREATER_EQUAL:
        return of_truth(is_greater || is_equal);
    default:
        return of_truth(is_equal == (word == WORD_EQUAL));
    }
}

static struct constant combine_floats(enum word word, double a, double b)
{
    switch (word) {
    case WORD_PLUS:
        return of_double(a + b);
    case WORD_MINUS:
        return of_double(a - b);
    case WORD_STAR:
        return of_double(a * b);
    case WORD_SLASH:
        return of_double(a / b);
    default:
        return compare(word, b > a, a == b, a > b);
    }
}

static uint64_t divide(uint64_t a, uint64_t b, bool is_signed)
{
    if (!is_signed)
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static struct constant combine_integers(enum word word, struct constant left, struct constant right)
{
    uint64_t a = left.bits;
    uint64_t b = right.bits;
    bool is_signed = left.type == CONSTANT_SIGNED && right.type == CONSTANT_SIGNED;
    enum constant_type type = is_signed ? CONSTANT_SIGNED : CONSTANT_UNSIGNED;
    bool is_negative = left.type == CONSTANT_SIGNED && a > INT64_MAX;
    bool is_less = is_signed ? (int64_t)a < (int64_t)b : a < b;
    switch (word) {
    case WORD_PLUS:
        return (struct constant){type, a + b};
    case WORD_MINUS:
        return (struct constant){type, a - b};
    case WORD_STAR:
        return (struct constant){type, a * b};
    case WORD_SLASH:
        return (struct constant){type, divide(a, b, is_signed)};
    case WORD_PERCENT:
        return (struct constant){CONSTANT_UNSIGNED, a % b};
    case WORD_AMPERSAND:
        return (struct constant){type, a & b};
    case WORD_BAR:
        return (struct constant){type, a | b};
    case WORD_CARET:
        return (struct constant){type, a ^ b};
    case WORD_SHIFT_LEFT:
        return (struct constant){left.type, a << b % 64};
    case WORD_SHIFT_RIGHT:
        return (struct constant){left.type, is_negative ? ~(~a >> b % 64) : a >> b % 64};
    case WORD_AND:
        return of_truth(a && b);
    case WORD_OR:
        return of_truth(a || b);
    default:
        return compare(word, is_less, a == b, !is_less && a != b);
    }
}

static bool evaluate_binary(struct diagnostics *diagnostics, const ptxfe_node *node,
                            struct constant *value)
{
    const ptxfe_node *sides[] = {ast_child(node, 0), ast_child(node, 1)};
    enum word word = node->word;
    const char *spelling = word_spelling(word);
    bool takes_floats = word == WORD_PLUS || word == WORD_MINUS || word == WORD_STAR ||
                        word == WORD_SLASH || is_comparison(word);
    struct constant both[2];
    for (size_t i = 0; i < 2; i++)
        if (takes_floats ? !evaluate_operand(diagnostics, sides[i], &both[i])
                         : !evaluate_integer_operand(diagnostics, sides[i], spelling, &both[i]))
            return false;
    bool is_float = constant_is_float(both[0]);
    if (is_float != constant_is_float(both[1]))
        return ast_error(diagnostics, CODE_CONSTANT_OPERAND, sides[is_float],
                         "'%s' cannot mix an integer with a float; write this integer as a float",
                         spelling);
    bool is_zero = is_float ? bits_as_double(both[1]) == 0 : both[1].bits == 0;
    if (is_zero && (word == WORD_SLASH || word == WORD_PERCENT))
        return ast_error(diagnostics, CODE_DIVISION_BY_ZERO, sides[1],
                         "division by zero in a constant expression");
    if ((word == WORD_SHIFT_LEFT || word == WORD_SHIFT_RIGHT) && both[1].bits >= 64)
        ast_warning(diagnostics, CODE_SHIFT_COUNT, sides[1],
                    "this shift count is not between 0 and 63; ptxas takes it modulo 64");
    *value = is_float ? combine_floats(word, bits_as_double(both[0]), bits_as_double(both[1]))
                      : combine_integers(word, both[0], both[1]);
    return true;
}

static bool evaluate_cast(struct diagnostics *diagnostics, const ptxfe_node *node,
                          struct constant *value)
{
    if (node->word != WORD_S64 && node->word != WORD_U64)
        return ast_error(diagnostics, CODE_CONSTANT_CAST, node,
                         "a constant can be cast only to .s64 or .u64, not to %s",
                         word_spelling(node->word));
    const char *cast = node->word == WORD_S64 ? "(.s64)" : "(.u64)";
    if (!evaluate_integer_operand(diagnostics, ast_child(node, 0), cast, value))
        return false;
    value->type = node->word == WORD_S64 ? CONSTANT_SIGNED : CONSTANT_UNSIGNED;
    return true;
}

/* Both arms are evaluated, as in ptxas. */
static bool evaluate_conditional(struct diagnostics *diagnostics, const ptxfe_node *node,
                                 struct constant *value)
{
    struct constant parts[3];
    for (size_t i = 0; i < 3; i++)
        if (!evaluate_integer_operand(diagnostics, ast_child(node, i), "?:", &parts[i]))
            return false;
    *value = parts[0].bits ? parts[1] : parts[2];
    return true;
}

bool ast_evaluate(struct diagnostics *diagnostics, const ptxfe_node *node, struct constant *value)
{
    *value = (struct constant){CONSTANT_SIGNED, 0};
    switch (node->kind) {
    case PTXFE_NODE_INTEGER:
        return ast_read_integer(diagnostics, node, value);
    case PTXFE_NODE_FLOAT:
        return ast_read_float(diagnostics, node, value);
    case PTXFE_NODE_WARP_SIZE:
        value->bits = WARP_SIZE;
        return true;
    case PTXFE_NODE_PAREN:
        return ast_evaluate(diagnostics, ast_child(node, 0), value);
    case PTXFE_NODE_UNARY:
        return evaluate_unary(diagnostics, node, value);
    case PTXFE_NODE_BINARY:
        return evaluate_binary(diagnostics, node, value);
    case PTXFE_NODE_CAST:
        return evaluate_cast(diagnostics, node, value);
    case PTXFE_NODE_CONDITIONAL:
        return evaluate_conditional(diagnostics, node, value);
    default:
        return ast_error(diagnostics, CODE_NOT_CONSTANT, node, "a constant is needed here");
    }
}

double constant_as_double(struct constant value)
{
    uint32_t low_bits = (uint32_t)value.bits;
    float single = 0;
    memcpy(&single, &low_bits, sizeof single);
    switch (value.type) {
    case CONSTANT_SIGNED:
        return (double)(int64_t)value.bits;
    case CONSTANT_UNSIGNED:
        return (double)value.bits;
    case CONSTANT_SINGLE:
        return single;
    default:
        return bits_as_double(value);
    }
}

static uint64_t rounded_to_single(struct constant value)
{
    float single = (float)bits_as_double(value);
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

/* ptxas narrows a double, but does not widen a 0f literal: as an .f64 it has zeros above. */
bool constant_bits_as(struct constant value, ptxfe_type type, uint64_t *bits)
{
    unsigned width = type.bits * type.lanes;
    if (width == 0 || (constant_is_float(value) && width != 32 && width != 64))
        return false;
    if (type.kind == PTXFE_TYPE_PREDICATE)
        *bits = value.bits != 0;
    else if (value.type == CONSTANT_DOUBLE && width == 32)
        *bits = rounded_to_single(value);
    else
        *bits = width < 64 ? value.bits & (((uint64_t)1 << width) - 1) : value.bits;
    return true;
}

bool ptxfe_evaluate(const ptxfe_node *node, ptxfe_constant *value)
{
    struct constant constant;
    if (!node || !ast_is_constant(node) || !ast_evaluate(NULL, node, &constant))
        return false;
    *value = (ptxfe_constant){(ptxfe_constant_type)constant.type, constant.bits,
                              constant_as_double(constant)};
    return true;
}
