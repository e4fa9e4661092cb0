/* Puts the address of an access in a register. */
#include "analysis/accesses.h"
#include "analysis/types.h"
#include "bind/bind.h"
#include "transform/synthesis.h"

#include <ptxfe/transform.h>

#include <inttypes.h>

struct addresser {
    struct arena scratch;
    ptxfe_node *address;
    const char *space; /* in which the address lies, if it is to be made generic */
    const char *name, *code;
};

static const char *text_of(struct arena *scratch, const ptxfe_node *reference)
{
    if (reference->kind == PTXFE_NODE_NAME)
        return ast_text(reference);
    return arena_format(scratch, "%s.%s", ast_text(ast_child(reference, 0)),
                        ast_text(ast_child(reference, 1)));
}

/* Of the value of a register or of a variable's address; 0 for any other name. */
static unsigned width_of(const struct entity *entity)
{
    if (!entity || entity_is_handle(entity))
        return 0;
    return entity->kind == ENTITY_VARIABLE ? 64 : entity_type(entity).bits;
}

static const char *widened(struct addresser *addresser, const char *name, const ptxfe_node *value)
{
    unsigned bits = width_of(ast_symbol_in(value)->entity);
    return arena_format(&addresser->scratch, bits == 64 ? "mov.u%u %s, %s;" : "cvt.u64.u%u %s, %s;",
                        bits, name, text_of(&addresser->scratch, value));
}

/* The instructions that leave the sum in the register. A narrow one wraps before it is widened. */
static const char *sum(struct addresser *addresser, const ptxfe_node *base, int64_t offset)
{
    struct arena *scratch = &addresser->scratch;
    const char *name = addresser->name;
    if (!base)
        return arena_format(scratch, "mov.u64 %s, %" PRId64 ";", name, offset);
    unsigned bits = width_of(ast_symbol_in(base)->entity);
    const char *code = widened(addresser, name, base);
    if (offset)
        code = arena_format(scratch, "%s add.s64 %s, %s, %" PRId64 ";", code, name, name, offset);
    if (offset && bits < 64)
        code = arena_format(scratch, "%s cvt.u64.u%u %s, %s;", code, bits, name, name);
    return code;
}

/* The same for `a[i+1]`. ptxas takes the index as unsigned, and scales it in 32 bits. */
static const char *indexed_sum(struct addresser *addresser, ptxfe_module *module,
                               const ptxfe_memory_access *access)
{
    const char *name = addresser->name;
    const char *index = edit_derived_name(module, "%index", false)->text;
    const ptxfe_node *value = ast_field(access->operand, PTXFE_FIELD_INDEX);
    if (value->kind == PTXFE_NODE_OFFSET)
        value = ast_child(value, 0);
    return arena_format(&addresser->scratch,
                        ".reg .b64 %s; %s mad.lo.s64 %s, %s, %u, %" PRId64
                        "; cvt.u64.u32 %s, %s; %s add.s64 %s, %s, %s;",
                        index, widened(addresser, index, value), index, index,
                        (unsigned)access->scale, access->offset, index, index,
                        widened(addresser, name, access->base), name, name, index);
}

static ptxfe_status write_code(ptxfe_module *module, void *context)
{
    struct addresser *addresser = context;
    ptxfe_node *address = addresser->address;
    ptxfe_status status =
        edit_require(module, address, KIND_BIT(ADDRESS) | KIND_BIT(ELEMENT), "an address");
    if (status != PTXFE_OK)
        return status;
    if (!ast_is_attached(address))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that address is not in the tree");
    bind_unit(ast_unit_of(address));
    const ptxfe_node *base = ast_field(address, PTXFE_FIELD_BASE);
    ptxfe_memory_access access = {.operand = address};
    split_address(&access);
    const struct entity *entity = base ? entity_of(ast_name_in(base)) : NULL;
    if (base && (!entity || !entity_is_data(entity) || entity_is_handle(entity)))
        return edit_fail(module, PTXFE_INVALID, "that address is not that of a place in memory");
    if (entity && entity->space == WORD_PARAM && !entity->parameter)
        return edit_fail(module, PTXFE_INVALID, "an argument of a call has no address");
    if (access.index &&
        (!width_of(entity_of(access.index)) || names_a(access.index, ENTITY_VARIABLE)))
        return edit_fail(module, PTXFE_INVALID,
                         "the index of an element must be a constant or a register");

    const char *name = addresser->name = edit_derived_name(module, "%address", false)->text;
    const char *space = addresser->space;
    if (space && entity && entity->kind == ENTITY_VARIABLE) { /* a generic access may name one */
        bool is_copied = entity->space == WORD_PARAM && entity->parameter != KERNEL_PARAMETER;
        space = word_name(is_copied ? WORD_LOCAL : entity->space);
    }
    addresser->code = arena_format(&addresser->scratch, ".reg .b64 %s; %s", name,
                                   access.index ? indexed_sum(addresser, module, &access)
                                                : sum(addresser, base, access.offset));
    if (space && strcmp(space, "generic") != 0)
        addresser->code = arena_format(&addresser->scratch, "%s cvta.%s.u64 %s, %s;",
                                       addresser->code, space, name, name);
    return PTXFE_OK;
}

ptxfe_status ptxfe_address_to_register(ptxfe_module *module, ptxfe_node *address, const char *space,
                                       const char **name)
{
    struct addresser addresser = {.address = address, .space = space};
    ptxfe_status status = edit_run(module, &addresser.scratch, write_code, &addresser);
    if (status == PTXFE_OK)
        status = ptxfe_insert_before(module, ast_statement_of(address),
                                     ptxfe_fragment(module, addresser.code));
    if (status == PTXFE_OK)
        *name = addresser.name;
    arena_free(&addresser.scratch);
    return status;
}
