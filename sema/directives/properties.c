#include "sema/directives/properties.h"

#include "sema/gates.h"
#include "sema/report.h"
#include "support/suggest.h"

#include <string.h>

enum { TEXTURE = 1, SAMPLER = 2, SURFACE = 4 };

static const struct property {
    char name[26];
    uint8_t owners;
    uint8_t feature; /* an enum feature, if it is newer than the types */
} properties[] = {
    {"width", TEXTURE | SURFACE, FEATURE_NONE},
    {"height", TEXTURE | SURFACE, FEATURE_NONE},
    {"depth", TEXTURE | SURFACE, FEATURE_NONE},
    {"channel_data_type", TEXTURE | SURFACE, FEATURE_CHANNEL_DATA_TYPE},
    {"channel_order", TEXTURE | SURFACE, FEATURE_CHANNEL_ORDER},
    {"array_size", TEXTURE | SURFACE, FEATURE_NONE},
    {"normalized_coords", TEXTURE, FEATURE_NONE},
    {"num_mipmap_levels", TEXTURE, FEATURE_NONE},
    {"num_samples", TEXTURE, FEATURE_NONE},
    {"filter_mode", TEXTURE | SAMPLER, FEATURE_NONE},
    {"addr_mode_0", TEXTURE | SAMPLER, FEATURE_NONE},
    {"addr_mode_1", TEXTURE | SAMPLER, FEATURE_NONE},
    {"addr_mode_2", TEXTURE | SAMPLER, FEATURE_NONE},
    {"force_unnormalized_coords", SAMPLER, FEATURE_UNNORMALIZED_COORDS},
    {"memory_layout", SURFACE, FEATURE_NONE},
};

static bool check_name(struct checker *checker, enum word type, const ptxfe_node *name)
{
    const char *text = ast_text(name);
    unsigned owner = type == WORD_TEXREF ? TEXTURE : type == WORD_SAMPLERREF ? SAMPLER : SURFACE;
    struct suggestion suggestion = suggestion_for(text);
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (!(properties[i].owners & owner))
            continue;
        if (strcmp(properties[i].name, text) == 0)
            return sema_require(checker, name, properties[i].feature);
        suggestion_offer(&suggestion, properties[i].name);
    }
    if (suggestion.best)
        sema_error(checker, CODE_INITIALIZER_FIELD, name,
                   "a %s has no field '%.80s'; did you mean '%s'?", word_spelling(type), text,
                   suggestion.best);
    else
        sema_error(checker, CODE_INITIALIZER_FIELD, name,
                   "a %s has no field '%.80s'; its fields include %s", word_spelling(type), text,
                   type == WORD_SAMPLERREF ? "filter_mode and addr_mode_0"
                                           : "width, height and depth");
    diagnostics_guess(checker->diagnostics, suggestion.best, suggestion.tied);
    return false;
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
