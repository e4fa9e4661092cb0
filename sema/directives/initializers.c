#include "sema/directives/initializers.h"

#include "sema/directives/properties.h"
#include "sema/directives/variables.h"
#include "sema/gates.h"
#include "sema/names.h"
#include "sema/report.h"
#include "sema/respell.h"

#include <inttypes.h>

static bool check_number(struct checker *checker, enum word type, const ptxfe_node *node)
{
    struct constant value;
    if (!ast_evaluate(checker->diagnostics, node, &value))
        return false;
    if (word_is_bits(type) || word_is_float(type) == constant_is_float(value))
        return true;
    bool is_float = constant_is_float(value);
    unsigned bits = 8 * word_type_size(type);
    const char *spelling = is_float ? sema_respell_as_integer(checker, value, bits)
                                    : sema_respell_as_float(checker, node, value, bits);
    sema_error(checker, CODE_INITIALIZER_TYPE, node, "a %s needs %s%s", word_spelling(type),
               is_float ? "an integer, but this is a float" : "a float, but this is an integer",
               sema_respelling_advice(checker, spelling, ""));
    diagnostics_guess(checker->diagnostics, spelling, NULL);
    return false;
}

static bool check_addressed(struct checker *checker, const ptxfe_node *name,
                            const ptxfe_node *whole)
{
    const ptxfe_symbol *symbol = sema_resolve(checker, name);
    if (!symbol)
        return false;
    const struct entity *entity = symbol->entity;
    if (entity->kind == ENTITY_FUNCTION && whole != name)
        return sema_error(checker, CODE_INITIALIZER_ADDRESS, whole,
                          "the address of a function takes no offset or generic(); write '%.80s'",
                          ast_text(name));
    if (entity_is_kernel(entity))
        return sema_require(checker, name, FEATURE_KERNEL_INITIALIZER);
    if (entity->kind == ENTITY_FUNCTION)
        return sema_require(checker, name, FEATURE_FUNCTION_INITIALIZER);
    if (entity->space == WORD_GLOBAL || entity->space == WORD_CONST)
        return sema_require(checker, name, FEATURE_ADDRESS_INITIALIZER);
    return sema_wrong_kind(
        checker, CODE_INITIALIZER_ADDRESS, name,
        "an initializer can name only a function or a .global or .const variable");
}

/* a, generic(a), and either with an offset. */
static bool check_address(struct checker *checker, enum word type, const ptxfe_node *node,
                          bool is_masked)
{
    const ptxfe_node *base = node->kind == PTXFE_NODE_OFFSET ? ast_child(node, 0) : node;
    bool is_generic = base->kind == PTXFE_NODE_GENERIC;
    const ptxfe_node *name = is_generic ? ast_child(base, 0) : base;
    uint64_t offset;
    if (name->kind != PTXFE_NODE_NAME)
        return sema_error(checker, CODE_INITIALIZER_ADDRESS, name,
                          "a constant or the name of a variable is needed here");
    if (!check_addressed(checker, name, node))
        return false;
    if (is_generic && !sema_require(checker, base, FEATURE_GENERIC))
        return false;
    if (base != node && !sema_evaluate_integer(checker, ast_child(node, 1), "an offset", &offset))
        return false;
    if (type == WORD_U32 || type == WORD_U64 || (is_masked && type == WORD_U8))
        return true;
    return sema_error(checker, CODE_INITIALIZER_TYPE, node,
                      "%s needs a variable of type %s, not %s",
                      is_masked ? "a byte of an address" : "an address",
                      is_masked ? ".u8" : ".u64 or .u32", word_spelling(type));
}

static bool check_mask(struct checker *checker, enum word type, const ptxfe_node *node)
{
    const ptxfe_node *mask = ast_child(node, 0);
    const ptxfe_node *masked = ast_child(node, 1);
    uint64_t bits;
    if (!sema_evaluate_integer(checker, mask, "a mask", &bits))
        return false;
    if (bits == 0 || bits != (uint64_t)0xff << (__builtin_ctzll(bits) & ~7))
        return sema_error(checker, CODE_INITIALIZER_MASK, mask,
                          "a mask must select one whole byte, as 0xff and 0xff00 do");
    if (!ast_is_constant(masked))
        return sema_require(checker, mask, FEATURE_MASK) &&
               check_address(checker, type, masked, true);
    if (word_is_float(type))
        return sema_error(checker, CODE_INITIALIZER_TYPE, node,
                          "a %s needs a float, but a mask gives an integer", word_spelling(type));
    return sema_require(checker, node, FEATURE_CONSTANT_MASK) &&
           sema_evaluate_integer(checker, masked, "what is masked", &bits);
}

static bool check_scalar(struct checker *checker, const struct entity *variable,
                         const ptxfe_node *node)
{
    enum word type = variable->type;
    if (is_opaque_type(type)) {
        sema_check_properties(checker, variable, node);
        return true;
    }
    if (node->kind == PTXFE_NODE_INITIALIZER)
        return sema_error(checker, CODE_INITIALIZER_SHAPE, node,
                          "a single %s is needed here; remove the braces", word_spelling(type));
    if (node->kind == PTXFE_NODE_PROPERTY)
        return sema_error(checker, CODE_INITIALIZER_FIELD, node,
                          "only a texture, sampler or surface has named fields");
    if (type == WORD_F16 || type == WORD_F16X2)
        return sema_error(checker, CODE_INITIALIZER_TYPE, node,
                          "a %s cannot have an initial value; declare a .b%u and give the bits",
                          word_spelling(type), 8 * word_type_size(type));
    if (node->kind == PTXFE_NODE_MASK)
        return check_mask(checker, type, node);
    return ast_is_constant(node) ? check_number(checker, type, node)
                                 : check_address(checker, type, node, false);
}

static bool check_element(struct checker *checker, const struct entity *variable,
                          const ptxfe_node *node)
{
    if (variable->vector == 1)
        return check_scalar(checker, variable, node);
    if (node->kind != PTXFE_NODE_INITIALIZER || ast_child_count(node) != variable->vector)
        return sema_error(checker, CODE_INITIALIZER_SHAPE, node,
                          "a .v%u needs exactly %u values in braces", variable->vector,
                          variable->vector);
    AST_FOR_CHILDREN (lane, node)
        if (!check_scalar(checker, variable, lane))
            return false;
    return true;
}

/* Tables of bytes are most of all initial data, and so short a literal cannot overflow. */
static bool is_plain_integer(const struct entity *variable, const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_INTEGER && (node->flags & NODE_COMPACT) &&
           (word_is_bits(variable->type) || word_is_integer(variable->type)) &&
           variable->vector == 1;
}

/* `dimensions` are those that `node` fills. */
static bool check_value(struct checker *checker, const struct entity *variable,
                        struct nodes dimensions, const ptxfe_node *node)
{
    if (!dimensions.count)
        return is_plain_integer(variable, node) || check_element(checker, variable, node);
    if (node->kind != PTXFE_NODE_INITIALIZER)
        return sema_error(checker, CODE_INITIALIZER_SHAPE, node,
                          "put this in braces: '%.80s' is %s, and needs a pair for each dimension",
                          ast_text(variable->name), sema_type_text(checker, variable));
    uint64_t length = ast_value_of(ast_field(nodes_take(&dimensions), PTXFE_FIELD_SIZE));
    if (length && ast_child_count(node) > length)
        return sema_error(checker, CODE_INITIALIZER_LENGTH, ast_child(node, length),
                          "too many values: there are %zu, but room for %" PRIu64,
                          ast_child_count(node), length);
    if (!length && !ast_child_count(node))
        return sema_error(checker, CODE_INITIALIZER_LENGTH, node,
                          "an array with no size needs at least one value");
    AST_FOR_CHILDREN (element, node)
        if (!check_value(checker, variable, dimensions, element))
            return false;
    return true;
}

void sema_check_initializer(struct checker *checker, const struct entity *variable,
                            const ptxfe_node *value)
{
    if (variable->space != WORD_GLOBAL && variable->space != WORD_CONST)
        sema_error(checker, CODE_INITIALIZER_SPACE, value,
                   "only .global and .const variables can have an initial value, not %s ones",
                   word_spelling(variable->space));
    else if (variable->linkage == WORD_EXTERN)
        sema_error(checker, CODE_EXTERN_DEFINITION, value,
                   "an .extern variable cannot have an initial value; make it .visible to define "
                   "it here");
    else
        check_value(checker, variable,
                    ast_field_list(entity_declarator(variable), PTXFE_FIELD_DIMENSIONS), value);
}
