#include "sema/directives/variables.h"

#include "sema/directives/initializers.h"
#include "sema/directives/qualifiers.h"
#include "sema/gates.h"
#include "sema/names.h"
#include "sema/report.h"
#include "sema/resources.h"

#include <inttypes.h>

enum { MAX_CONSTANT_BANK = 10, MAX_PARAMETER_ALIGN = 128 };

static bool check_range(struct checker *checker, const ptxfe_node *declarator)
{
    uint32_t count;
    if (!sema_evaluate_count(checker, ast_field(ast_child(declarator, 0), PTXFE_FIELD_COUNT),
                             &count))
        return false;
    if (ast_child_count(declarator) == 1)
        return true;
    const ptxfe_node *extra = ast_child(declarator, 1);
    return sema_error(checker, CODE_RANGE_SHAPE, extra,
                      "a range of names cannot have %s; declare them singly",
                      extra->kind == PTXFE_NODE_DIMENSION ? "dimensions" : "an initializer");
}

bool sema_check_shape(struct checker *checker, const ptxfe_node *declarator)
{
    if (ast_child(declarator, 0)->kind == PTXFE_NODE_RANGE)
        return check_range(checker, declarator);
    AST_FOR_FIELD (dimension, declarator, PTXFE_FIELD_DIMENSIONS) {
        const ptxfe_node *size = ast_field(dimension, PTXFE_FIELD_SIZE);
        uint64_t length = 0;
        if (size && !sema_evaluate_integer(checker, size, "an array size", &length))
            return false;
        if (length == 0 && dimension != ast_child(declarator, 1))
            return sema_error(checker, CODE_ARRAY_SIZE, dimension,
                              "only the first dimension of an array can be left without a size");
    }
    return true;
}

const char *sema_type_text(struct checker *checker, const struct entity *variable)
{
    const char *type = word_spelling(variable->type);
    if (variable->vector > 1)
        type = arena_format(&checker->scratch, ".v%u %s", variable->vector, type);
    struct nodes dimensions = ast_field_list(entity_declarator(variable), PTXFE_FIELD_DIMENSIONS);
    for (size_t i = 0; i < dimensions.count && i < 8; i++) {
        const ptxfe_node *size = ast_field(nodes_at(dimensions, i), PTXFE_FIELD_SIZE);
        type = arena_format(&checker->scratch, "%s[%.20s]", type, size ? ast_text(size) : "");
    }
    return type;
}

bool sema_have_same_type(const struct entity *a, const struct entity *b, bool open_ended)
{
    struct nodes left = ast_field_list(entity_declarator(a), PTXFE_FIELD_DIMENSIONS);
    struct nodes right = ast_field_list(entity_declarator(b), PTXFE_FIELD_DIMENSIONS);
    if (a->type != b->type || a->vector != b->vector || left.count != right.count)
        return false;
    for (size_t i = 1; i < left.count; i++)
        if (ast_value_of(ast_field(nodes_at(left, i), PTXFE_FIELD_SIZE)) !=
            ast_value_of(ast_field(nodes_at(right, i), PTXFE_FIELD_SIZE)))
            return false;
    return a->size == b->size || (open_ended && (!a->size || !b->size));
}

static enum feature feature_of_opaque(enum word type)
{
    if (type == WORD_TEXREF)
        return FEATURE_TEXREF;
    return type == WORD_SAMPLERREF ? FEATURE_SAMPLERREF : FEATURE_SURFREF;
}

static bool check_opaque(struct checker *checker, const struct qualifiers *qualifiers,
                         const struct entity *variable)
{
    const ptxfe_node *type = qualifiers->type;
    bool is_global = !variable->is_local && variable->space == WORD_GLOBAL;
    if (!is_global && variable->parameter != KERNEL_PARAMETER)
        return sema_error(checker, CODE_OPAQUE_TYPE, type,
                          "a %s must be a .global variable at module scope, or a kernel parameter",
                          word_spelling(type->word));
    if (!sema_require(checker, type, feature_of_opaque(type->word)))
        return false;
    if (type->word == WORD_SAMPLERREF && !checker->dialect.independent_textures &&
        !checker->dialect.header_is_broken)
        return sema_error(checker, CODE_TEXTURE_MODE, type,
                          ".samplerref needs texmode_independent; add it to .target");
    return true;
}

static bool check_type(struct checker *checker, const struct qualifiers *qualifiers,
                       const struct entity *variable)
{
    const ptxfe_node *type = qualifiers->type;
    if (is_opaque_type(type->word))
        return check_opaque(checker, qualifiers, variable);
    if (type->word == WORD_PRED && variable->space != WORD_REG)
        return sema_error(checker, CODE_PREDICATE_SPACE, type,
                          "a .pred must be declared in .reg, not in %s",
                          word_spelling(variable->space));
    /* To ptxas, an array of .b128 and a vector of .f16x2 are only storage, which any target has. */
    if (type->word == WORD_B128 && !variable->is_array)
        return sema_require(checker, type, FEATURE_B128);
    return type->word != WORD_F16X2 || variable->vector > 1 ||
           sema_require(checker, type, FEATURE_F16X2);
}

static bool check_attribute(struct checker *checker, const ptxfe_node *attribute,
                            const struct entity *variable, enum feature feature)
{
    if (!attribute)
        return true;
    if (variable->space != WORD_GLOBAL)
        return sema_error(checker, CODE_ATTRIBUTE, attribute,
                          "only a .global variable can be %s, not one in %s",
                          word_spelling(attribute->word), word_spelling(variable->space));
    return sema_require(checker, attribute, feature);
}

static bool check_bank(struct checker *checker, const ptxfe_node *space,
                       const struct entity *variable)
{
    const ptxfe_node *number = ast_child(space, 0);
    uint32_t bank;
    if (space->word != WORD_CONST)
        return sema_error(checker, CODE_CONSTANT_BANK, number,
                          "only .const has banks; an array's size follows its name");
    if (!sema_require(checker, space, FEATURE_CONSTANT_BANK) ||
        !sema_evaluate_count(checker, number, &bank))
        return false;
    if (bank > MAX_CONSTANT_BANK)
        return sema_error(checker, CODE_CONSTANT_BANK, number,
                          "constant banks are numbered 0 to %d", MAX_CONSTANT_BANK);
    if (bank && (variable->linkage != WORD_EXTERN || variable->size))
        return sema_error(checker, CODE_CONSTANT_BANK, space,
                          "only an .extern array with no size can be in this bank");
    return true;
}

static bool check_parameter_storage(struct checker *checker, const struct qualifiers *qualifiers,
                                    const struct entity *variable)
{
    if (!variable->is_array && (variable->vector > 1 || variable->type == WORD_F16X2))
        return sema_error(checker, CODE_PARAMETER_TYPE, qualifiers->type,
                          ".param cannot hold a single %s; declare '.align %" PRIu64
                          " .b8 %.80s[%" PRIu64 "]'",
                          sema_type_text(checker, variable), variable->size,
                          ast_text(variable->name), variable->size);
    if (variable->align > MAX_PARAMETER_ALIGN && variable->parameter != KERNEL_PARAMETER)
        return sema_error(checker, CODE_PARAMETER_ALIGNMENT, variable->name,
                          "'%.80s' is aligned to %" PRIu32
                          " bytes, but the parameters of a .func allow at most %d",
                          ast_text(variable->name), variable->align, MAX_PARAMETER_ALIGN);
    return true;
}

bool sema_check_storage(struct checker *checker, const struct qualifiers *qualifiers,
                        const struct entity *variable)
{
    if (!check_type(checker, qualifiers, variable) ||
        !check_attribute(checker, qualifiers->managed, variable, FEATURE_MANAGED) ||
        !check_attribute(checker, qualifiers->unified, variable, FEATURE_UNIFIED))
        return false;
    if (ast_child_count(qualifiers->space))
        return check_bank(checker, qualifiers->space, variable);
    if (variable->space == WORD_REG && variable->is_array)
        return sema_error(checker, CODE_REGISTER_ARRAY, entity_declarator(variable),
                          "registers cannot form an array; declare a range, as in '%.80s<4>', or "
                          "use .local",
                          ast_text(variable->name));
    return variable->space != WORD_PARAM || check_parameter_storage(checker, qualifiers, variable);
}

static bool check_texture(struct checker *checker, const struct qualifiers *qualifiers,
                          const struct entity *variable)
{
    if (!sema_require(checker, qualifiers->space, FEATURE_TEX))
        return false;
    if (checker->depth)
        return sema_error(checker, CODE_VARIABLE_SCOPE, qualifiers->space,
                          "declare a texture at module scope");
    if ((variable->type != WORD_U32 && variable->type != WORD_U64) || variable->is_array ||
        variable->vector > 1)
        return sema_error(checker, CODE_OPAQUE_TYPE, entity_declarator(variable),
                          "a .tex must be a single .u32 or .u64");
    return true;
}

/* Kernels declared their parameters in the body until PTX 1.4; calls have used .param since 2.0. */
static bool check_local_parameter(struct checker *checker, const ptxfe_node *space,
                                  const struct entity *variable)
{
    if (checker->depth == 0)
        return sema_error(checker, CODE_VARIABLE_SCOPE, space,
                          ".param can stand only in a parameter list or inside a function");
    return variable->parameter == KERNEL_PARAMETER ||
           sema_require(checker, space, FEATURE_LOCAL_PARAM);
}

static bool check_place(struct checker *checker, const struct qualifiers *qualifiers,
                        const struct entity *variable)
{
    const ptxfe_node *space = qualifiers->space;
    if (space->word == WORD_TEX)
        return check_texture(checker, qualifiers, variable);
    if (space->word == WORD_PARAM)
        return check_local_parameter(checker, space, variable);
    if (checker->depth || (space->word != WORD_REG && space->word != WORD_LOCAL))
        return true;
    return sema_require(checker, space,
                        space->word == WORD_REG ? FEATURE_MODULE_REG : FEATURE_MODULE_LOCAL);
}

static bool check_variable(struct checker *checker, const struct qualifiers *qualifiers,
                           const struct entity *variable)
{
    if (!check_place(checker, qualifiers, variable) ||
        !sema_check_storage(checker, qualifiers, variable))
        return false;
    const ptxfe_node *name = variable->name;
    const ptxfe_node *dimension = ast_field(entity_declarator(variable), PTXFE_FIELD_DIMENSIONS);
    ptxfe_node *value = ast_field(entity_declarator(variable), PTXFE_FIELD_INITIALIZER);
    if (name->kind == PTXFE_NODE_SINK)
        sema_error(checker, CODE_MISSING_NAME, name,
                   "'_' is not a name; it stands for a result that is discarded");
    else if (value)
        sema_check_initializer(checker, variable, value);
    else if (dimension && variable->linkage != WORD_EXTERN &&
             !ast_value_of(ast_field(dimension, PTXFE_FIELD_SIZE)))
        sema_error(checker, CODE_ARRAY_SIZE, dimension, "array '%.80s' needs a size%s",
                   ast_text(name),
                   checker->depth ? "" : ", unless it is .extern or has an initializer");
    return true;
}

/* A variable may be declared .extern any number of times, before or after its one definition. */
static void check_redeclaration(struct checker *checker, const struct entity *variable,
                                const ptxfe_symbol *symbol)
{
    const ptxfe_node *declarator = ast_owner(sema_declaring_name(checker, symbol->entity));
    if (declarator->kind == PTXFE_NODE_RANGE)
        declarator = ast_owner(declarator);
    struct entity earlier =
        entity_of_declarator(entity_of_qualifiers(ast_owner(declarator)), declarator);
    const char *name = symbol->name->text;
    if (!sema_have_same_type(variable, &earlier, true)) {
        sema_error(checker, CODE_DECLARATION_MISMATCH, variable->name,
                   "'%.80s' is %s here, but was declared as %s", name,
                   sema_type_text(checker, variable), sema_type_text(checker, &earlier));
        sema_note_declaration(checker, symbol);
    } else if (variable->linkage == WORD_NONE) {
        sema_error(checker, CODE_LINKAGE, variable->name,
                   "'%.80s' was declared .extern, so its definition must be .visible, .weak or "
                   ".common",
                   name);
        sema_note_declaration(checker, symbol);
    }
}

/* The symbol of a variable that is declared twice has facts from both declarations. */
static struct entity variable_of(const ptxfe_node *declarator, const ptxfe_symbol *symbol)
{
    if (symbol && symbol->entity->name == ast_name_in(declarator) &&
        symbol->entity->first_name == symbol->entity->name)
        return *symbol->entity;
    const ptxfe_node *declaration = ast_owner(declarator);
    struct entity variable = entity_of_declarator(entity_of_qualifiers(declaration), declarator);
    variable.is_local = ast_container(declaration)->kind == PTXFE_NODE_BLOCK;
    return variable;
}

void sema_check_declaration(struct checker *checker, const ptxfe_node *declaration)
{
    struct qualifiers qualifiers;
    bool is_sound = sema_read_qualifiers(checker, declaration, false, &qualifiers);
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS) {
        const ptxfe_symbol *symbol = ast_symbol_in(declarator);
        struct entity variable = variable_of(declarator, symbol);
        bool has_shape = is_sound && sema_check_shape(checker, declarator);
        if (has_shape)
            is_sound = check_variable(checker, &qualifiers, &variable);
        if (!symbol)
            continue;
        if (!has_shape || !is_sound)
            sema_mark_faulty(checker, symbol->entity);
        else if (symbol->entity->first_name == variable.name)
            sema_check_unique(checker, variable.name);
        else if (!sema_is_faulty(checker, symbol->entity))
            check_redeclaration(checker, &variable, symbol);
        if (has_shape && is_sound && checker->function)
            sema_count_storage(checker, &variable);
    }
}
