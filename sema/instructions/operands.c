#include "sema/instructions/operands.h"

#include "isa/phrase.h"
#include "sema/gates.h"
#include "sema/instructions/addresses.h"
#include "sema/instructions/vectors.h"
#include "sema/report.h"
#include "sema/respell.h"
#include "sema/types.h"

#include <inttypes.h>
#include <string.h>

#define FORMAT(...) arena_format(&use->checker->scratch, __VA_ARGS__)

bool sema_operand_error(const struct operand_use *use, enum code code, const ptxfe_node *node,
                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *complaint = arena_format_list(&use->checker->scratch, format, arguments);
    va_end(arguments);
    sema_error(use->checker, code, node, "operand '%s' of '%s' %s", use->operand->name,
               isa_short_name(use->variant), complaint);
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    if (symbol)
        sema_note_declaration(use->checker, symbol);
    return false;
}

bool sema_operand_warning(const struct operand_use *use, const ptxfe_node *node, const char *wanted)
{
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    sema_warning(use->checker, CODE_ODD_OPERAND, node,
                 "operand '%s' of '%s' should be %s, but '%.80s' is %s; ptxas lets this pass",
                 use->operand->name, isa_short_name(use->variant), wanted, symbol->name->text,
                 sema_describe_symbol(use->checker, symbol));
    return true;
}

static const char *types_wanted(const struct operand_use *use)
{
    struct isa_choices names = {0};
    for (size_t i = 0; i < ISA_MAX_TYPES && use->operand->types[i]; i++)
        isa_add_choice(&names, isa_string(isa_types[use->operand->types[i]].name));
    return isa_join_choices(&use->checker->scratch, &names, ".");
}

/* "must be WANTED, but 'a' is a label" */
static bool wrong_symbol(const struct operand_use *use, enum code code, const ptxfe_node *node,
                         const char *wanted, const char *advice)
{
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    return sema_operand_error(use, code, node, "must be %s, but '%.80s' is %s%s", wanted,
                              symbol->name->text, sema_describe_symbol(use->checker, symbol),
                              advice);
}

static const char *shape_wanted(const struct operand_use *use)
{
    return isa_shape_wanted(&use->checker->scratch, use->operand);
}

/* ptxas is laxer with an operand whose type the mnemonic names than with a count or a mask. */
static bool has_fixed_type(const struct isa_operand *operand)
{
    return operand->definition->types[0].source == ISA_SOURCE_FIXED &&
           !(operand->options & ISA_OPTION_SYMBOL);
}

bool sema_wrong_type(const struct operand_use *use, const ptxfe_node *node)
{
    const struct isa_type *wanted = &isa_types[use->operand->types[0]];
    const struct isa_type *found = &isa_types[sema_register_type(ast_symbol_in(node)->entity)];
    const char *advice = NULL;
    if (wanted->kind == ISA_TYPE_PREDICATE)
        advice = "; make a predicate with setp";
    else if (found->kind == ISA_TYPE_PREDICATE)
        advice = "; turn a predicate into a number with selp";
    else if (wanted->kind == ISA_TYPE_PACKED)
        advice = FORMAT("; keep it in a .b%u register", wanted->bits);
    else if (use->operand->role & ISA_WRITE)
        advice =
            has_fixed_type(use->operand) ? "" : "; change the register, or the instruction's type";
    else if (wanted->bits == found->bits)
        advice = FORMAT("; convert it with cvt, or copy its bits with mov.b%u", wanted->bits);
    else
        advice = "; convert it with cvt";
    return wrong_symbol(use, CODE_OPERAND_TYPE, node, types_wanted(use), advice);
}

/* Constants */

static bool takes_constant(const struct isa_type *type, enum constant_type constant)
{
    if (constant == CONSTANT_SIGNED || constant == CONSTANT_UNSIGNED)
        return isa_takes_integers(type);
    if (type->kind == ISA_TYPE_BITS)
        return type->bits == (constant == CONSTANT_SINGLE ? 32 : 64);
    return type->kind == ISA_TYPE_ANY || (type->kind == ISA_TYPE_FLOAT && type->bits >= 32);
}

static bool wrong_constant(const struct operand_use *use, const ptxfe_node *node,
                           struct constant value)
{
    const struct isa_type *type = &isa_types[use->operand->types[0]];
    bool is_integer = value.type == CONSTANT_SIGNED || value.type == CONSTANT_UNSIGNED;
    if (!takes_constant(type, CONSTANT_SIGNED) && !takes_constant(type, CONSTANT_DOUBLE))
        return sema_operand_error(
            use, CODE_CONSTANT_TYPE, node,
            "is %s, which has no constants; put the bits in a register with mov.b%u",
            types_wanted(use), type->bits < 16 ? 16U : type->bits);
    struct checker *checker = use->checker;
    const char *found = "a float";
    const char *spelling = NULL;
    const char *advice = "; write an integer";
    if (is_integer) {
        found = "an integer";
        spelling = sema_respell_as_float(checker, node, value, type->bits);
        advice = type->bits == 32 ? "; write a float, or its bits as 0fXXXXXXXX"
                                  : "; write a float, or its bits as 0dXXXXXXXXXXXXXXXX";
    } else if (type->kind == ISA_TYPE_BITS) {
        found = value.type == CONSTANT_SINGLE ? "a 32-bit float" : "a 64-bit float";
        spelling = type->bits == 32 ? sema_respell_as_single(checker, value) : NULL;
        advice = "";
    } else if (type->kind != ISA_TYPE_PREDICATE) {
        spelling = sema_respell_as_integer(checker, value, type->bits);
    }
    sema_operand_error(use, CODE_CONSTANT_TYPE, node, "must be %s, but this is %s%s",
                       types_wanted(use), found, sema_respelling_advice(checker, spelling, advice));
    diagnostics_guess(checker->diagnostics, spelling, NULL);
    return false;
}

static bool check_range(const struct operand_use *use, const ptxfe_node *node, uint64_t bits)
{
    struct isa_rows intervals = use->operand->definition->intervals;
    /* To a 32-bit operand, 0xffffffff and -1 are one value. */
    bool is_32_bit = isa_types[use->operand->types[0]].bits == 32 && (int64_t)bits >= INT32_MIN &&
                     (int64_t)bits <= UINT32_MAX;
    if (intervals.count == 0 || isa_is_in(intervals, (int64_t)bits) ||
        (is_32_bit &&
         (isa_is_in(intervals, (int32_t)bits) || isa_is_in(intervals, (uint32_t)bits))))
        return true;
    struct isa_choices choices = {0};
    ISA_FOR_ROWS (struct isa_interval, interval, isa_intervals, intervals) {
        const char *text = FORMAT("%" PRId64, interval->low);
        if (interval->high != interval->low)
            text = FORMAT("from %s to %" PRId64, text, interval->high);
        if (interval->step != 1)
            text = FORMAT("%s in steps of %" PRId64, text, interval->step);
        isa_add_choice(&choices, text);
    }
    return sema_operand_error(use, CODE_OPERAND_RANGE, node, "must be %s, not %" PRId64,
                              isa_join_choices(&use->checker->scratch, &choices, ""),
                              (int64_t)bits);
}

bool sema_check_constant(const struct operand_use *use, const ptxfe_node *node)
{
    struct constant value;
    if (!ast_evaluate(use->checker->diagnostics, node, &value))
        return false;
    if (use->operand->options & ISA_OPTION_NO_INTEGER &&
        (value.type == CONSTANT_SIGNED || value.type == CONSTANT_UNSIGNED))
        return sema_operand_error(use, CODE_NEEDS_REGISTER, node,
                                  "cannot be an integer constant; put it in a register with mov");
    const uint8_t *types = use->operand->types;
    for (size_t i = 0; i < ISA_MAX_TYPES && (i == 0 || types[i]); i++)
        if (takes_constant(&isa_types[types[i]], value.type))
            return check_range(use, node, value.bits);
    return wrong_constant(use, node, value);
}

bool sema_check_integer(const struct operand_use *use, const ptxfe_node *node, const char *what)
{
    struct constant value;
    if (!ast_evaluate(use->checker->diagnostics, node, &value))
        return false;
    if (value.type != CONSTANT_SIGNED && value.type != CONSTANT_UNSIGNED)
        return sema_operand_error(use, CODE_CONSTANT_TYPE, node,
                                  "needs an integer as its %s, not a float", what);
    return true;
}

/* Registers */

static bool check_selector(const struct operand_use *use, const ptxfe_node *node)
{
    const ptxfe_symbol *symbol = ast_symbol_in(node);
    const char *selector = ast_text(ast_child(node, 1));
    bool is_vector = sema_vector_length(symbol->entity) > 1;
    if (is_vector ? strlen(selector) == 1 && strchr("xyzwrgba", selector[0])
                  : !entity_special(symbol->entity) && isa_takes_selector(use->operand, selector))
        return true;
    return sema_operand_error(
        use, CODE_SELECTOR, node, "has '.%.80s', but '%.80s' is %s%s", selector, symbol->name->text,
        sema_describe_symbol(use->checker, symbol),
        is_vector ? "; its elements are .x, .y, .z and .w" : ", not a vector");
}

/* Operands are matched by their count, so one too few can land in a form that wants a vector where
 * its sibling takes this single register. */
static const char *advice_on_sibling(const struct operand_use *use, const struct entity *entity)
{
    const struct isa_spelling *spelling = use->variant->spelling;
    int position = isa_operand_position(use->variant, use->operand->name);
    for (size_t i = 0; i < spelling->variant_count && position >= 0; i++) {
        const struct isa_variant *sibling = &spelling->variants[i];
        if (sibling->operand_count != use->variant->operand_count &&
            position < sibling->operand_count && sibling->form != use->variant->form &&
            sema_is_scalar_register(entity, sibling->operands[position].plain_registers))
            return FORMAT("; with one register there, it takes %u operands: '%s'",
                          sibling->operand_count,
                          isa_operand_syntax(&use->checker->scratch, sibling));
    }
    return "";
}

/* A name, with or without a selector, that must be a register of this many elements. */
static bool check_register_shape(const struct operand_use *use, const ptxfe_node *node,
                                 unsigned length)
{
    const struct entity *entity = ast_symbol_in(node)->entity;
    if (entity->kind != ENTITY_REGISTER && entity->kind != ENTITY_SPECIAL) {
        bool can_load = entity->kind == ENTITY_VARIABLE && use->operand->role == ISA_READ;
        return wrong_symbol(use, CODE_NEEDS_REGISTER, node, "a register",
                            can_load ? "; read it with ld, or take its address with mov" : "");
    }

    bool is_selected = node->kind == PTXFE_NODE_SELECT;
    if (is_selected && !check_selector(use, node))
        return false;
    if ((is_selected ? 1 : sema_vector_length(entity)) != length)
        return length == 1 ? wrong_symbol(use, CODE_OPERAND_SHAPE, node, "one value",
                                          "; pick an element, such as .x")
                           : wrong_symbol(use, CODE_OPERAND_SHAPE, node, shape_wanted(use),
                                          advice_on_sibling(use, entity));
    return !entity_special(entity) || sema_check_special(use->checker, node);
}

bool sema_check_single(const struct operand_use *use, const ptxfe_node *node)
{
    if (!ast_is_one_of(node, KIND_BIT(NAME) | KIND_BIT(SELECT)) || !ast_symbol_in(node))
        return sema_operand_error(use, CODE_OPERAND_SHAPE, node,
                                  "takes only a plain register or a constant here");
    return check_register_shape(use, node, 1);
}

static bool check_register(const struct operand_use *use, const ptxfe_node *node)
{
    const struct isa_operand *operand = use->operand;
    const struct entity *entity = ast_symbol_in(node)->entity;
    if (!check_register_shape(use, node, operand->length ? operand->length : 1))
        return false;
    if (operand->options & ISA_OPTION_PLAIN && node->kind == PTXFE_NODE_SELECT &&
        sema_vector_length(entity) > 1)
        return sema_operand_error(use, CODE_SELECTOR, node,
                                  "cannot be an element of a vector; copy it with mov first");
    if (entity_special(entity) && operand->role & ISA_WRITE)
        return sema_operand_error(use, CODE_SPECIAL_REGISTER, node,
                                  "is written, but a special register is read-only");
    if (entity_special(entity) && !(operand->options & ISA_OPTION_SPECIAL))
        return sema_operand_error(use, CODE_SPECIAL_REGISTER, node,
                                  "cannot be a special register; copy it with mov first");
    uint32_t types =
        entity_special(entity) ? entity_special(entity)->types : 1U << sema_type_row(entity->type);
    bool fits = operand->length > 1 ? sema_vector_fits(operand, types) : operand->registers & types;
    return fits || sema_wrong_type(use, node);
}

static bool check_negation(const struct operand_use *use, const ptxfe_node *node)
{
    const ptxfe_node *value = ast_child(node, 0);
    if (use->operand->role & ISA_WRITE)
        return sema_operand_error(use, CODE_NEGATION, node, "is written, so it cannot be negated");
    if (node->word == WORD_BANG && !(use->operand->registers >> sema_type_row(WORD_PRED) & 1))
        return sema_operand_error(use, CODE_NEGATION, node, "is %s, and only a predicate takes '!'",
                                  types_wanted(use));
    if (node->word != WORD_BANG && !(use->operand->options & ISA_OPTION_NEGATE))
        return sema_operand_error(use, CODE_NEGATION, node,
                                  "cannot be negated in place; use neg first");
    return sema_check_single(use, value) && check_register(use, value);
}

/* In r+4, the size of r matters only where the type is fixed. */
static bool fits_with_offset(const struct operand_use *use, unsigned type)
{
    if (has_fixed_type(use->operand))
        return use->operand->registers >> type & 1;
    for (size_t row = 1; row < 32; row++)
        if ((use->operand->registers >> row & 1) && isa_types[row].kind == isa_types[type].kind)
            return true;
    return false;
}

static bool check_offset(const struct operand_use *use, const ptxfe_node *node)
{
    const ptxfe_node *base = ast_child(node, 0);
    const struct entity *entity = ast_symbol_in(base)->entity;
    if (use->operand->role & ISA_WRITE)
        return sema_operand_error(use, CODE_OPERAND_OFFSET, node,
                                  "is written, so it cannot have an offset");
    if (use->operand->options & ISA_OPTION_PLAIN)
        return sema_operand_error(use, CODE_OPERAND_OFFSET, node,
                                  "cannot have an offset; add it beforehand");
    if (entity->kind == ENTITY_FUNCTION)
        return sema_operand_error(use, CODE_OPERAND_OFFSET, node,
                                  "cannot add an offset to the address of a function");
    if (entity->kind == ENTITY_VARIABLE) {
        if (has_fixed_type(use->operand) && !fits_with_offset(use, sema_type_row(WORD_B32)))
            return wrong_symbol(use, CODE_NEEDS_REGISTER, base, "a register",
                                "; take its address with mov");
        if (!sema_check_address_value(use, base))
            return false;
    } else if (!sema_check_single(use, base)) {
        return false;
    } else if (!fits_with_offset(use, sema_part_type(entity))) {
        return sema_wrong_type(use, base);
    }
    return sema_check_integer(use, ast_child(node, 1), "offset");
}

/* ptxas gives the address of a function whatever type the mnemonic names, and no other. */
static bool takes_function(const struct isa_operand *operand)
{
    return operand->role == ISA_READ && operand->length <= 1 &&
           !(operand->options & ISA_OPTION_REGISTER) && !has_fixed_type(operand);
}

static bool check_name(const struct operand_use *use, const ptxfe_node *node)
{
    const struct isa_operand *operand = use->operand;
    enum entity_kind kind = ast_symbol_in(node)->entity->kind;
    bool takes_symbol = operand->options & ISA_OPTION_SYMBOL;
    if (operand->options & ISA_OPTION_CONSTANT && !(takes_symbol && kind == ENTITY_VARIABLE))
        return wrong_symbol(use, CODE_NEEDS_CONSTANT, node, "a constant", "");
    if (node->kind == PTXFE_NODE_UNARY)
        return check_negation(use, node);
    if (node->kind == PTXFE_NODE_OFFSET && operand->length <= 1)
        return check_offset(use, node);
    if (node->kind == PTXFE_NODE_ELEMENT && takes_symbol)
        return sema_check_address_value(use, node);
    if (!ast_is_one_of(node, KIND_BIT(NAME) | KIND_BIT(SELECT)))
        return sema_operand_error(use, CODE_OPERAND_SHAPE, node, "must be %s", shape_wanted(use));
    if (node->kind == PTXFE_NODE_NAME && takes_symbol &&
        (kind == ENTITY_FUNCTION || kind == ENTITY_VARIABLE))
        return sema_check_address_value(use, node);
    if (node->kind == PTXFE_NODE_NAME && kind == ENTITY_FUNCTION && takes_function(operand))
        return isa_takes_integers(&isa_types[operand->types[0]]) ||
               sema_operand_warning(use, node, "a register");
    return check_register(use, node);
}

static bool check_plain_value(const struct operand_use *use, const ptxfe_node *node)
{
    const struct isa_operand *operand = use->operand;
    if (node->kind == PTXFE_NODE_VECTOR)
        return sema_check_braces(use, node);
    if (node->kind == PTXFE_NODE_SINK)
        return (operand->options & ISA_OPTION_SINK && operand->length == 0) ||
               operand->options & ISA_OPTION_DISCARD ||
               sema_operand_error(use, CODE_SINK, node, "cannot be the sink '_'; it must be %s",
                                  shape_wanted(use));
    if (operand->options & ISA_OPTION_BRACES)
        return sema_operand_error(use, CODE_OPERAND_SHAPE, node, "must be %s", shape_wanted(use));
    if (ast_symbol_in(node))
        return check_name(use, node);
    if (!ast_is_constant(node))
        return sema_operand_error(use, CODE_OPERAND_SHAPE, node, "must be %s", shape_wanted(use));
    if (operand->role & ISA_WRITE || operand->options & ISA_OPTION_REGISTER || operand->length > 1)
        return sema_operand_error(use, CODE_NEEDS_REGISTER, node, "must be %s, not a constant",
                                  shape_wanted(use));
    return sema_check_constant(use, node);
}

/* 0 for a scalar. */
static size_t element_count(const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_VECTOR)
        return ast_child_count(node);
    size_t length =
        node->kind == PTXFE_NODE_NAME ? sema_vector_length(ast_symbol(node)->entity) : 1;
    return length > 1 ? length : 0;
}

/* With `packed`, `padded` or `splat`, what is written decides which shape the operand has. */
bool sema_check_value(const struct operand_use *use, const ptxfe_node *node)
{
    if (!(use->operand->options & (ISA_OPTION_PACKED | ISA_OPTION_PADDED | ISA_OPTION_SPLAT)))
        return check_plain_value(use, node);
    struct isa_operand shaped = *use->operand;
    size_t count = element_count(node);
    if (isa_packs(&shaped, count)) {
        shaped.length = (uint16_t)count;
        shaped.types[0] = (uint8_t)sema_bits_row(isa_types[shaped.types[0]].bits / shaped.length);
        shaped.registers = isa_types[shaped.types[0]].registers;
    } else if (isa_pads(&shaped, count) || (shaped.options & ISA_OPTION_SPLAT && count == 0)) {
        shaped.length = (uint16_t)count;
    }
    struct operand_use shaped_use = *use;
    shaped_use.operand = &shaped;
    return check_plain_value(&shaped_use, node);
}
