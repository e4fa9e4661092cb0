/* Where parameters lie. */
#include "analysis/layout.h"

#include "ast/header.h"

enum { HANDLE_ALIGN = 4, MAX_SMALL_PARAMETERS = 4352 };

const struct isa_target *architecture_of(const ptxfe_module *module)
{
    uint64_t wanted = module->architectures;
    return wanted ? &isa_targets[__builtin_ctzll(wanted)] : ast_read_header(module).target;
}

/* ptxas measures the parameters as if they started at address 0. */
static bool has_large_parameters(struct nodes parameters)
{
    struct layout_cursor cursor = {parameters, 0, 0};
    for (ptxfe_parameter_layout layout; layout_next(&cursor, &layout);)
        continue;
    return cursor.end > MAX_SMALL_PARAMETERS;
}

/* The address that ptxas aligns a kernel's parameters from: their place in the constant bank on
 * some targets, and 0 on the rest, wherever they lie. It matters only to one that is aligned to
 * over 16 bytes, such as a tensor map. */
static uint64_t kernel_base(const struct isa_target *target, struct nodes parameters)
{
    if (target->number < 70 || target->number >= 100)
        return 0;
    if (target->number >= 90)
        return 0x210;
    return has_large_parameters(parameters) ? 0 : 0x160;
}

struct layout_cursor layout_start(const struct isa_target *target, const ptxfe_node *function,
                                  ptxfe_field field)
{
    const ptxfe_node *list = ast_field(function, field);
    if (!list)
        return (struct layout_cursor){0};
    struct nodes parameters = ast_field_list(list, PTXFE_FIELD_DECLARATIONS);
    uint64_t base = function->word == WORD_ENTRY ? kernel_base(target, parameters) : 0;
    return (struct layout_cursor){parameters, base, base};
}

bool layout_next(struct layout_cursor *cursor, ptxfe_parameter_layout *layout)
{
    if (!cursor->rest.count)
        return false;
    ptxfe_node *declaration = nodes_take(&cursor->rest);
    struct entity entity = entity_of_parameter(declaration);
    *layout = (ptxfe_parameter_layout){declaration, "", 0, 1, cursor->end - cursor->base};
    if (!entity.name)
        return true;
    layout->name = ast_text(entity.name);
    layout->size = entity.size;
    layout->align = entity_is_handle(&entity) ? HANDLE_ALIGN : entity.align + !entity.align;
    uint64_t start = round_up(cursor->end, layout->align);
    layout->offset = entity_is_handle(&entity) ? PTXFE_HANDLE_OFFSET : start - cursor->base;
    cursor->end = start + layout->size;
    return true;
}

ptxfe_status ptxfe_parameter_layouts(const ptxfe_module *module, const ptxfe_node *function,
                                     ptxfe_parameter_layout *layouts, size_t capacity,
                                     size_t *count)
{
    if (!function || function->kind != PTXFE_NODE_FUNCTION)
        return PTXFE_BAD_ARGUMENT;
    struct layout_cursor cursor =
        layout_start(architecture_of(module), function, PTXFE_FIELD_PARAMETERS);
    *count = cursor.rest.count;
    for (size_t i = 0; i < capacity && i < *count; i++)
        layout_next(&cursor, &layouts[i]);
    return PTXFE_OK;
}
