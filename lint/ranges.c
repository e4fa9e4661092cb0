/* Worked out backward from the value that is asked about. Few are, so nothing here iterates: a
 * value that a loop changes has no range. */
#include "lint/ranges.h"

#include "ast/constant.h"
#include "isa/facts.h"

enum { MAX_DEPTH = 32, WARP_SIZE = 32 };

/* An instruction whose operands are being read. */
struct reader {
    struct linter *linter;
    uint32_t step;
    int depth;
};

static const struct range unknown;

static struct range between(int64_t low, int64_t high)
{
    if (low < INT32_MIN || high > INT32_MAX)
        return unknown;
    return (struct range){(int32_t)low, (int32_t)high, .is_known = true};
}

static struct range as_offset(struct range range, bool is_offset)
{
    range.is_offset = range.is_known && is_offset;
    return range;
}

static bool is_number(struct range range)
{
    return range.is_known && !range.is_offset;
}

static bool is_natural(struct range range)
{
    return is_number(range) && range.low >= 0;
}

static bool is_count(struct range range)
{
    return is_natural(range) && range.low == range.high && range.low < 31;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* ---- Arithmetic ---- */

static struct range either(struct range a, struct range b)
{
    if (!a.is_known || !b.is_known || a.is_offset != b.is_offset)
        return unknown;
    return as_offset(between(least(a.low, b.low), most(a.high, b.high)), a.is_offset);
}

static struct range sum(struct range a, struct range b)
{
    if (!a.is_known || !b.is_known || (a.is_offset && b.is_offset))
        return unknown;
    return as_offset(between((int64_t)a.low + b.low, (int64_t)a.high + b.high),
                     a.is_offset || b.is_offset);
}

static struct range scaled(struct range a, int64_t factor)
{
    if (!is_number(a))
        return unknown;
    return between(least(a.low * factor, a.high * factor), most(a.low * factor, a.high * factor));
}

static struct range product(struct range a, struct range b)
{
    return is_number(b) ? either(scaled(a, b.low), scaled(a, b.high)) : unknown;
}

static struct range masked(struct range a, struct range b)
{
    if (!is_natural(a) && !is_natural(b))
        return unknown;
    return between(0,
                   least(is_natural(a) ? a.high : INT32_MAX, is_natural(b) ? b.high : INT32_MAX));
}

/* ---- Operands ---- */

static struct range range_at_depth(struct linter *linter, uint32_t value, int depth);

static struct range special_range(const struct linter *linter, const ptxfe_node *operand)
{
    const ptxfe_node *name = ast_name_in(operand);
    if (strcmp(ast_text(name), "%laneid") == 0)
        return between(0, WARP_SIZE - 1);
    bool is_index = strcmp(ast_text(name), "%tid") == 0;
    if ((!is_index && strcmp(ast_text(name), "%ntid") != 0) || operand->kind != PTXFE_NODE_SELECT)
        return unknown;
    int64_t high = lint_most_threads(linter);
    const ptxfe_node *bounds = lint_launch_bounds(linter);
    size_t axis = (size_t)(ast_text(ast_child(operand, 1))[0] - 'x');
    if (!bounds || bounds->word != WORD_REQNTID || axis > 2)
        return between(0, high - is_index);
    struct nodes extents = ast_field_list(bounds, PTXFE_FIELD_VALUES);
    high = axis < extents.count ? (uint32_t)ast_value_of(nodes_at(extents, axis)) : 1;
    return is_index ? between(0, most(high - 1, 0)) : between(high, high);
}

static struct range constant_range(uint64_t bits, unsigned width)
{
    int64_t value = (int64_t)(bits << (64 - width)) >> (64 - width);
    return between(value, value);
}

static struct range node_range(const struct reader *reader, const ptxfe_node *node, unsigned width)
{
    if (ast_is_constant(node))
        return constant_range(ast_value_of(node), width);
    if (!ast_is_one_of(node, KIND_BIT(NAME) | KIND_BIT(SELECT) | KIND_BIT(OFFSET)))
        return unknown;
    if (node->kind == PTXFE_NODE_OFFSET)
        return sum(node_range(reader, ast_child(node, 0), width),
                   node_range(reader, ast_child(node, 1), width));
    if (names_a(ast_name_in(node), ENTITY_SPECIAL))
        return special_range(reader->linter, node);
    if (names_a(node, ENTITY_VARIABLE))
        return as_offset(between(0, 0), true);
    uint32_t value = lint_value_of(reader->linter, reader->step, node);
    return value == NO_VALUE ? unknown : range_at_depth(reader->linter, value, reader->depth + 1);
}

static const struct isa_type *type_of(const struct reader *reader, size_t index)
{
    const struct isa_variant *variant = ast_variant(lint_instruction(reader->linter, reader->step));
    return &isa_types[isa_meant_type(variant, &variant->operands[index])];
}

/* What is left of a range once it has been through a type. */
static struct range fitted(struct range range, const struct isa_type *type)
{
    bool fits = type->bits >= 32 || (is_natural(range) && range.high >> (type->bits - 1) == 0);
    return isa_is_scalar_integer(type) && fits ? range : unknown;
}

static struct range operand(const struct reader *reader, size_t index)
{
    const struct isa_type *type = type_of(reader, index);
    if (!isa_is_scalar_integer(type))
        return unknown;
    struct nodes operands = ast_operands(lint_instruction(reader->linter, reader->step));
    struct range range = fitted(node_range(reader, nodes_at(operands, index), type->bits), type);
    bool gains_zeros = type->kind != ISA_TYPE_SIGNED && type->bits < type_of(reader, 0)->bits;
    return gains_zeros && is_number(range) && range.low < 0 ? unknown : range;
}

/* ---- Instructions ---- */

static struct range binary_range(ptxfe_opcode opcode, bool is_signed, struct range a,
                                 struct range b)
{
    switch (opcode) {
    case PTXFE_OP_ADD:
        return sum(a, b);
    case PTXFE_OP_SUB:
        return sum(a, scaled(b, -1));
    case PTXFE_OP_MUL:
        return product(a, b);
    case PTXFE_OP_SHL:
        return is_count(b) ? scaled(a, (int64_t)1 << b.low) : unknown;
    case PTXFE_OP_SHR:
        return is_count(b) && is_natural(a) ? between(a.low >> b.low, a.high >> b.low) : unknown;
    case PTXFE_OP_AND:
        return masked(a, b);
    case PTXFE_OP_OR:
        return is_natural(a) && is_natural(b)
                   ? between(most(a.low, b.low), (int64_t)a.high + b.high)
                   : unknown;
    case PTXFE_OP_REM:
        return is_natural(b) && b.low && (is_natural(a) || !is_signed) ? between(0, b.high - 1)
                                                                       : unknown;
    case PTXFE_OP_SELP:
        return either(a, b);
    default:
        return unknown;
    }
}

static struct range result_range(const struct reader *reader, const struct value *value)
{
    const ptxfe_node *instruction = lint_instruction(reader->linter, reader->step);
    const struct isa_variant *variant = ast_variant(instruction);
    if (!variant->form || variant->operand_count < 2 ||
        !isa_is_scalar_integer(type_of(reader, 0)) ||
        value->name != nodes_at(ast_operands(instruction), 0) || isa_has_modifier(variant, "hi") ||
        isa_has_modifier(variant, "sat") ||
        8 * entity_of(value->name)->size != type_of(reader, 0)->bits)
        return unknown;
    if (variant->opcode == PTXFE_OP_MOV || variant->opcode == PTXFE_OP_CVT ||
        variant->opcode == PTXFE_OP_CVTA)
        return operand(reader, 1);
    if (variant->operand_count < 3)
        return unknown;
    if (variant->opcode == PTXFE_OP_MAD)
        return sum(product(operand(reader, 1), operand(reader, 2)), operand(reader, 3));
    return binary_range(variant->opcode, type_of(reader, 0)->kind == ISA_TYPE_SIGNED,
                        operand(reader, 1), operand(reader, 2));
}

static struct range work_out(struct linter *linter, const struct value *value, int depth)
{
    const struct use *inputs = linter->flow->ssa->uses.items + value->inputs;
    struct range range = unknown;
    if (value->kind == PTXFE_VALUE_WRITE) {
        struct reader reader = {linter, value->place, depth};
        range = result_range(&reader, value);
        range = range.is_known ? fitted(range, type_of(&reader, 0)) : unknown;
    } else if (value->input_count) {
        range = range_at_depth(linter, inputs->value, depth + 1);
    }
    for (uint32_t i = 0; i < value->input_count && range.is_known; i++)
        range = either(range, range_at_depth(linter, inputs[i].value, depth + 1));
    return range;
}

static struct range range_at_depth(struct linter *linter, uint32_t value, int depth)
{
    const struct ssa *ssa = linter->flow->ssa;
    if (!linter->ranges)
        linter->ranges = arena_calloc(linter->scratch, ssa->values.count, sizeof(struct range));
    struct range *range = &linter->ranges[value];
    if (range->is_visited || depth > MAX_DEPTH)
        return *range;
    range->is_visited = true; /* so a cycle finds it unknown */
    const struct origin *origin = &flow_origins(linter->flow)[value];
    if (origin->is_constant && origin->known)
        *range = constant_range(origin->bits, origin->known);
    else if (origin->base == PTXFE_BASE_ADDRESS && origin->has_offset)
        *range = as_offset(constant_range(origin->offset, 64), true);
    else
        *range = work_out(linter, &ssa->values.items[value], depth);
    range->is_visited = true;
    return *range;
}

struct range range_of_value(struct linter *linter, uint32_t value)
{
    return range_at_depth(linter, value, 0);
}

struct range range_of_address(struct linter *linter, const struct addressed *address)
{
    const ptxfe_memory_access *access = &address->access;
    struct reader reader = {linter, address->step, 0};
    struct range range =
        sum(node_range(&reader, access->base, 64), constant_range((uint64_t)access->offset, 64));
    return access->index ? sum(range, scaled(node_range(&reader, access->index, 64), access->scale))
                         : range;
}
