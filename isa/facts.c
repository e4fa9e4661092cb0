#include "isa/facts.h"

#include "isa/mnemonic.h"

#include <string.h>

enum { WARP_SIZE = 32 };

/* ---- Types ---- */

ptxfe_type isa_describe_type(size_t row)
{
    const struct isa_type *type = &isa_types[row];
    if (!row)
        return (ptxfe_type){0};
    return (ptxfe_type){isa_string(type->name), type->lane_kind, type->lane_format,
                        (unsigned)type->bits / type->lanes, type->lanes};
}

ptxfe_type ptxfe_find_type(const char *name)
{
    static const struct {
        char name[12];
        ptxfe_type_kind kind;
    } opaque[] = {{"texref", PTXFE_TYPE_TEXTURE},
                  {"samplerref", PTXFE_TYPE_SAMPLER},
                  {"surfref", PTXFE_TYPE_SURFACE}};
    for (size_t i = 0; name && i < COUNT_OF(opaque); i++)
        if (strcmp(name, opaque[i].name) == 0)
            return (ptxfe_type){.name = opaque[i].name, .kind = opaque[i].kind, .lanes = 1};
    return isa_describe_type(name ? isa_find_type(name) : 0);
}

size_t isa_meant_type(const struct isa_variant *variant, const struct isa_operand *operand)
{
    if (operand->kind != ISA_OPERAND_VALUE)
        return 0;
    const struct isa_place *place = &isa_places[variant->form->places.first + operand->place];
    ISA_FOR_ROWS (struct isa_meaning, meaning, isa_meanings, place->meanings)
        if (isa_may_hold(variant, &meaning->condition))
            return isa_type_from(variant, meaning->type);
    return operand->types[0];
}

/* ---- State spaces ---- */

static const char space_names[][16] = {
    [PTXFE_SPACE_GENERIC] = "generic",
    [PTXFE_SPACE_GLOBAL] = "global",
    [PTXFE_SPACE_CONST] = "const",
    [PTXFE_SPACE_LOCAL] = "local",
    [PTXFE_SPACE_SHARED] = "shared",
    [PTXFE_SPACE_SHARED_CLUSTER] = "shared::cluster",
    [PTXFE_SPACE_PARAM] = "param",
    [PTXFE_SPACE_PARAM_ENTRY] = "param::entry",
    [PTXFE_SPACE_PARAM_FUNC] = "param::func",
    [PTXFE_SPACE_TMEM] = "tmem",
    [PTXFE_SPACE_FABRIC] = "fabric",
    [PTXFE_SPACE_REG] = "reg",
    [PTXFE_SPACE_SREG] = "sreg",
    [PTXFE_SPACE_TEX] = "tex",
};

const char *ptxfe_space_name(ptxfe_space space)
{
    return space > PTXFE_SPACE_NONE && space < COUNT_OF(space_names) ? space_names[space] : NULL;
}

ptxfe_space ptxfe_find_space(const char *name)
{
    for (ptxfe_space space = PTXFE_SPACE_GENERIC; name && space < COUNT_OF(space_names); space++)
        if (strcmp(name, space_names[space]) == 0)
            return space;
    return name ? isa_words[isa_find_word(name, strlen(name))].exact_space : PTXFE_SPACE_NONE;
}

/* ---- Accesses ---- */

const struct isa_access *isa_next_access(const struct isa_variant *variant,
                                         const struct isa_operand *operand,
                                         const struct isa_access *previous)
{
    ISA_FOR_ROWS (struct isa_access, access, isa_accesses, variant->form->accesses) {
        bool is_spent =
            previous && (access <= previous || access->addressing == previous->addressing);
        if (access->place == operand->place && !is_spent &&
            isa_may_hold(variant, &access->condition))
            return access->role ? access : NULL;
    }
    return NULL;
}

static ptxfe_space space_of(const struct isa_variant *variant, const struct isa_operand *operand,
                            const struct isa_access *access)
{
    if (access->space)
        return access->space;
    size_t slot = access->space_slot ? access->space_slot : operand->definition->space_slot;
    size_t word = slot ? isa_slot_word(variant, slot - 1) : 0;
    if (word)
        return isa_words[word].exact_space;
    switch (operand->spaces) {
    case ISA_SPACE_GLOBAL:
        return PTXFE_SPACE_GLOBAL;
    case ISA_SPACE_SHARED:
        return PTXFE_SPACE_SHARED;
    case ISA_SPACE_TMEM:
        return PTXFE_SPACE_TMEM;
    default:
        return PTXFE_SPACE_GENERIC;
    }
}

ptxfe_memory_access isa_describe_access(const struct isa_variant *variant,
                                        const struct isa_operand *operand,
                                        const struct isa_access *access)
{
    bool has_stride = access->stride_place && variant->places >> (access->stride_place - 1) & 1;
    return (ptxfe_memory_access){
        .addressing = access->addressing,
        .space = space_of(variant, operand, access),
        .reads = access->role & ISA_READ,
        .writes = access->role & ISA_WRITE,
        .extent = has_stride ? PTXFE_EXTENT_STRIDED : access->extent,
        .bytes = isa_product(variant, access->bytes),
        .align = isa_product(variant, access->align),
        .threads = access->threads ? access->threads : 1U,
        .lanes = access->lanes.count ? isa_product(variant, access->lanes) : WARP_SIZE,
    };
}
