/* Operands in braces. The elements are first compared with each other, which gives the vector one
 * type, and only that type is compared with the instruction's. */
#include "sema/instructions/vectors.h"

#include "isa/phrase.h"
#include "sema/instructions/operands.h"
#include "sema/report.h"
#include "sema/types.h"

#include <ctype.h>

enum family { EITHER, INTEGERS, FLOATS, PACKED };

struct survey {
    const ptxfe_node *first_register;
    enum family family; /* of the latest element */
    uint32_t types;     /* of the registers */
    size_t sinks;
    bool has_b32; /* beside such a register, ptxas takes a predicate for another */
};

static enum family family_of(const struct isa_type *type)
{
    if (type->kind == ISA_TYPE_BITS)
        return EITHER;
    if (type->kind == ISA_TYPE_FLOAT)
        return FLOATS;
    return type->kind == ISA_TYPE_PACKED ? PACKED : INTEGERS;
}

static const struct isa_type *type_of(const ptxfe_node *element)
{
    return &isa_types[sema_part_type(ast_symbol_in(element)->entity)];
}

/* Only neighbours are compared, so a .b32 element may stand between an integer and a float. */
static bool follow(const struct operand_use *use, const ptxfe_node *element, struct survey *survey,
                   enum family family)
{
    if (survey->family != EITHER && family != EITHER && family != survey->family)
        return sema_operand_error(
            use, CODE_MIXED_VECTOR, element, "mixes %s elements; give them all one type",
            family == PACKED || survey->family == PACKED ? ".f16x2 and other"
                                                         : "integer and float");
    survey->family = family;
    return true;
}

static bool survey_constant(const struct operand_use *use, const ptxfe_node *element,
                            struct survey *survey)
{
    if (use->operand->role & ISA_WRITE || use->operand->options & ISA_OPTION_REGISTER)
        return sema_operand_error(use, CODE_NEEDS_REGISTER, element,
                                  "must hold registers, not a constant");
    struct constant value;
    if (!ast_evaluate(NULL, element, &value))
        return ast_evaluate(use->checker->diagnostics, element, &value);
    bool is_float = value.type == CONSTANT_SINGLE || value.type == CONSTANT_DOUBLE;
    return follow(use, element, survey, is_float ? FLOATS : INTEGERS);
}

static bool is_scalar_variable(const ptxfe_node *element)
{
    const struct entity *entity =
        element->kind == PTXFE_NODE_NAME ? ast_symbol(element)->entity : NULL;
    return entity && entity->kind == ENTITY_VARIABLE && !entity->is_array && entity->vector == 1 &&
           !entity_is_handle(entity);
}

/* {a.b0, b} */
static bool has_video_selector(const ptxfe_node *element)
{
    if (element->kind != PTXFE_NODE_SELECT ||
        !sema_is_scalar_register(ast_symbol_in(element)->entity,
                                 isa_types[sema_bits_row(32)].registers))
        return false;
    const char *selector = ast_text(ast_child(element, 1));
    return (selector[0] == 'b' || selector[0] == 'h') && isdigit((unsigned char)selector[1]);
}

static bool survey_register(const struct operand_use *use, const ptxfe_node *element,
                            struct survey *survey)
{
    if (use->operand->options & ISA_OPTION_CONSTANT)
        return sema_operand_error(use, CODE_NEEDS_CONSTANT, element, "must hold constants");
    if (!(use->operand->options & ISA_OPTION_PLAIN) && has_video_selector(element))
        sema_warning(use->checker, CODE_IGNORED_SELECTOR, element,
                     "ptxas ignores a video selector inside braces");
    else if (is_scalar_variable(element))
        sema_operand_warning(use, element, "a register");
    else if (!sema_check_single(use, element))
        return false;
    if (entity_special(ast_symbol_in(element)->entity) && use->operand->role & ISA_WRITE)
        sema_operand_warning(use, element, "a writable register");
    const struct isa_type *type = type_of(element);
    if (!survey->first_register)
        survey->first_register = element;
    unsigned bits = type_of(survey->first_register)->bits;
    if (type->bits != bits)
        return sema_operand_error(use, CODE_MIXED_VECTOR, element,
                                  "mixes elements of %u and %u bits; give them all one size", bits,
                                  type->bits);
    survey->types |= 1U << (type - isa_types);
    return follow(use, element, survey, family_of(type));
}

static bool is_register_of(const ptxfe_node *element, enum word type)
{
    return element->kind == PTXFE_NODE_NAME &&
           sema_is_scalar_register(ast_symbol(element)->entity, 1U << sema_type_row(type));
}

static bool survey_element(const struct operand_use *use, const ptxfe_node *element,
                           struct survey *survey)
{
    if (element->kind == PTXFE_NODE_SINK) {
        survey->sinks++;
        return use->operand->options & ISA_OPTION_SINK ||
               sema_operand_error(use, CODE_SINK, element, "cannot hold the sink '_'");
    }
    if (survey->has_b32 && is_register_of(element, WORD_PRED))
        return sema_operand_warning(use, element, "a register of 32 bits");
    return element->kind != PTXFE_NODE_NAME && ast_is_constant(element)
               ? survey_constant(use, element, survey)
               : survey_register(use, element, survey);
}

/* Registers of one size but several types count as untyped bits. */
static uint32_t common_type(const struct survey *survey)
{
    if ((survey->types & (survey->types - 1)) == 0)
        return survey->types;
    return 1U << sema_bits_row(type_of(survey->first_register)->bits);
}

bool sema_vector_fits(const struct isa_operand *operand, uint32_t types)
{
    const struct isa_type *wanted = &isa_types[operand->types[0]];
    const struct isa_type *found = &isa_types[__builtin_ctz(types)];
    return operand->registers & types ||
           (operand->options & ISA_OPTION_LAX && wanted->kind == ISA_TYPE_FLOAT &&
            family_of(found) == INTEGERS && found->bits == wanted->bits);
}

/* The usual case: registers of one type, which fits. */
static bool is_uniform(const struct isa_operand *operand, struct nodes elements)
{
    AST_FOR_NODES (element, elements)
        if (element->kind != PTXFE_NODE_NAME ||
            !sema_is_scalar_register(entity_of(element), operand->registers) ||
            entity_of(element)->type != entity_of(nodes_at(elements, 0))->type)
            return false;
    return !(operand->options & ISA_OPTION_CONSTANT);
}

static bool check_elements(const struct operand_use *use, const ptxfe_node *vector,
                           struct nodes elements)
{
    if (is_uniform(use->operand, elements))
        return true;
    struct survey survey = {0};
    for (size_t i = 0; i < elements.count; i++)
        survey.has_b32 |= is_register_of(nodes_at(elements, i), WORD_B32);
    for (size_t i = 0; i < elements.count; i++)
        if (!survey_element(use, nodes_at(elements, i), &survey))
            return false;
    if (survey.sinks == elements.count)
        return sema_operand_error(use, CODE_SINK, vector,
                                  "cannot discard all its elements; keep one register");
    if (survey.first_register)
        return sema_vector_fits(use->operand, common_type(&survey)) ||
               sema_wrong_type(use, survey.first_register);
    for (size_t i = 0; i < elements.count; i++)
        if (nodes_at(elements, i)->kind != PTXFE_NODE_SINK &&
            !sema_check_constant(use, nodes_at(elements, i)))
            return false;
    return true;
}

/* The layer that leads the coordinates of a texture array. */
static bool check_index(const struct operand_use *use, const ptxfe_node *element)
{
    struct isa_operand index = *use->operand;
    index.types[0] = (uint8_t)sema_type_row(WORD_U32);
    index.types[1] = 0;
    index.registers = isa_types[index.types[0]].registers & ~(1U << sema_type_row(WORD_F16X2));
    index.length = 0;
    index.options = ISA_OPTION_SPECIAL;
    struct operand_use index_use = *use;
    index_use.operand = &index;
    return (element->kind != PTXFE_NODE_OFFSET || sema_check_single(use, element)) &&
           sema_check_value(&index_use, element);
}

bool sema_check_braces(const struct operand_use *use, const ptxfe_node *vector)
{
    struct nodes elements = ast_children(vector);
    if (elements.count != use->operand->length || elements.count == 0)
        return sema_operand_error(
            use, CODE_OPERAND_SHAPE, vector, "must be %s, not a vector of %zu",
            isa_shape_wanted(&use->checker->scratch, use->operand), elements.count);
    if (!(use->operand->options & ISA_OPTION_INDEXED))
        return check_elements(use, vector, elements);
    return check_index(use, nodes_at(elements, 0)) &&
           check_elements(use, vector, nodes_slice(elements, 1, elements.count - 1));
}
