/* Where parameters lie. */
#include "analysis/tree.h"

struct layout_cursor layout_start(const ptxfe_node *function, ptxfe_field field)
{
    const ptxfe_node *list = ast_field(function, field);
    if (!list)
        return (struct layout_cursor){0};
    return (struct layout_cursor){.rest = ast_field_list(list, PTXFE_FIELD_DECLARATIONS)};
}

bool layout_next(struct layout_cursor *cursor, ptxfe_parameter_layout *layout)
{
    if (!cursor->rest.count)
        return false;
    *layout = (ptxfe_parameter_layout){cursor->rest.items++, "", 0, 1, cursor->end};
    cursor->rest.count--;
    const ptxfe_node *declarator = ast_field(layout->declaration, PTXFE_FIELD_DECLARATORS);
    if (!declarator)
        return true;
    layout->name = ast_text(declared_name(declarator));
    const struct entity *entity = entity_of(declared_name(declarator));
    if (!entity)
        return true;
    layout->size = entity->size;
    layout->align = entity->align ? entity->align : 1;
    layout->offset = round_up(cursor->end, layout->align);
    cursor->end = layout->offset + layout->size;
    return true;
}

ptxfe_status ptxfe_parameter_layouts(const ptxfe_module *module, const ptxfe_node *function,
                                     ptxfe_parameter_layout *layouts, size_t capacity,
                                     size_t *count)
{
    ptxfe_status status = admit_node(module, function, PTXFE_NODE_FUNCTION);
    if (status != PTXFE_OK)
        return status;
    struct layout_cursor cursor = layout_start(function, PTXFE_FIELD_PARAMETERS);
    *count = cursor.rest.count;
    for (size_t i = 0; i < capacity && i < *count; i++)
        layout_next(&cursor, &layouts[i]);
    return PTXFE_OK;
}
