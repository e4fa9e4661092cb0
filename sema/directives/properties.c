/* The named fields in the initializer of a texture, sampler or surface. */
#include "sema/directives/declarations.h"
#include "support/suggest.h"

#include <string.h>

enum { TEXTURE = 1, SAMPLER = 2, SURFACE = 4 };

static const struct property {
    char name[26];
    uint8_t owners, version;
} properties[] = {
    {"width", TEXTURE | SURFACE, 15},
    {"height", TEXTURE | SURFACE, 15},
    {"depth", TEXTURE | SURFACE, 15},
    {"channel_data_type", TEXTURE | SURFACE, 21},
    {"channel_order", TEXTURE | SURFACE, 21},
    {"array_size", TEXTURE | SURFACE, 15},
    {"normalized_coords", TEXTURE, 15},
    {"num_mipmap_levels", TEXTURE, 15},
    {"num_samples", TEXTURE, 15},
    {"filter_mode", TEXTURE | SAMPLER, 15},
    {"addr_mode_0", TEXTURE | SAMPLER, 15},
    {"addr_mode_1", TEXTURE | SAMPLER, 15},
    {"addr_mode_2", TEXTURE | SAMPLER, 15},
    {"force_unnormalized_coords", SAMPLER, 22},
    {"memory_layout", SURFACE, 15},
};

static bool check_name(struct checker *checker, enum word type, const ptxfe_node *name)
{
    const char *text = ast_text(name);
    struct suggestion suggestion = suggestion_for(text);
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (!(properties[i].owners >> (type - WORD_TEXREF) & 1))
            continue;
        if (strcmp(properties[i].name, text) == 0)
            return sema_require(checker, name, text, properties[i].version, 10);
        suggestion_offer(&suggestion, properties[i].name);
    }
    if (suggestion.best)
        return sema_error(checker, CODE_INITIALIZER_FIELD, name,
                          "a %s has no field '%.80s'; did you mean '%s'?", word_spelling(type),
                          text, suggestion.best);
    return sema_error(checker, CODE_INITIALIZER_FIELD, name,
                      "a %s has no field '%.80s'; its fields include %s", word_spelling(type), text,
                      type == WORD_SAMPLERREF ? "filter_mode and addr_mode_0"
                                              : "width, height and depth");
}

static void check_setting(struct checker *checker, const ptxfe_node *value)
{
    static const char modes[][16] = {"nearest",   "linear",        "wrap",           "mirror",
                                     "clamp_ogl", "clamp_to_edge", "clamp_to_border"};
    struct constant unused;
    if (value->kind != PTXFE_NODE_IDENTIFIER) {
        ast_evaluate(checker->diagnostics, value, &unused);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (strcmp(modes[i], ast_text(value)) == 0)
            return;
    sema_error(checker, CODE_SAMPLER_MODE, value,
               "unknown mode '%.80s'; write nearest, linear, wrap, mirror, clamp_ogl, "
               "clamp_to_edge or clamp_to_border",
               ast_text(value));
}

void sema_check_properties(struct checker *checker, const struct entity *variable,
                           const ptxfe_node *value)
{
    const ptxfe_node *unnamed = value->kind == PTXFE_NODE_INITIALIZER ? NULL : value;
    for (size_t i = 0; !unnamed && i < ast_child_count(value); i++) {
        const ptxfe_node *property = ast_child(value, i);
        if (property->kind != PTXFE_NODE_PROPERTY)
            unnamed = property;
        else if (check_name(checker, variable->type, ast_child(property, 0)))
            check_setting(checker, ast_child(property, 1));
    }
    if (unnamed)
        sema_error(checker, CODE_INITIALIZER_FIELD, unnamed,
                   "a %s is set by naming its fields, as in '{ %s }'",
                   word_spelling(variable->type),
                   variable->type == WORD_SAMPLERREF ? "filter_mode = linear" : "width = 64");
}
