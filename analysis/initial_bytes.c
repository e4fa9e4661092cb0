/* A variable's initial bytes and relocations, as ptxas lays them out. */
#include "ast/constant.h"
#include "bind/bind.h"

#include <ptxfe/lowering.h>

#include <string.h>

struct image {
    const struct entity *variable;
    unsigned width; /* of one value */
    uint64_t end;   /* of the values so far */
    uint8_t *bytes;
    size_t byte_capacity;
    ptxfe_relocation *relocations;
    size_t relocation_capacity, relocation_count;
    ptxfe_relocation address_start; /* the first of `address_bytes` masked bytes in a row */
    unsigned address_bytes;
};

/* ptxas converts only a double that goes into 32 bits. Any other value keeps its bits, even a 0f
 * literal in an .f64. */
static uint64_t bits_for(struct constant value, unsigned width)
{
    if (value.type != CONSTANT_DOUBLE || width != sizeof(float))
        return value.bits;
    float single = (float)constant_as_double(value);
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

static void put_bits(struct image *image, uint64_t bits)
{
    for (unsigned i = 0; i < image->width && image->end + i < image->byte_capacity; i++, bits >>= 8)
        image->bytes[image->end + i] = (uint8_t)bits;
}

static bool continues_address(const struct image *image, ptxfe_relocation next)
{
    const ptxfe_relocation *start = &image->address_start;
    return next.size == 1 && next.first_byte == image->address_bytes &&
           next.offset == start->offset + next.first_byte && next.symbol == start->symbol &&
           next.addend == start->addend && next.is_generic == start->is_generic;
}

/* Keeps what there is room for. */
static void append_relocation(struct image *image, ptxfe_relocation relocation)
{
    if (image->relocation_count < image->relocation_capacity)
        image->relocations[image->relocation_count] = relocation;
    image->relocation_count++;
}

/* Masked bytes are held back while they may yet make a whole address. */
static void release_bytes(struct image *image)
{
    ptxfe_relocation held = image->address_start;
    for (; held.first_byte < image->address_bytes; held.first_byte++, held.offset++)
        append_relocation(image, held);
    image->address_bytes = 0;
}

static void put_relocation(struct image *image, ptxfe_relocation next)
{
    if (!continues_address(image, next)) {
        release_bytes(image);
        if (next.size != 1 || next.first_byte != 0) {
            append_relocation(image, next);
            return;
        }
        image->address_start = next;
    }
    if (++image->address_bytes == sizeof(uint64_t)) {
        image->address_start.size = image->address_bytes;
        image->address_bytes = 0;
        append_relocation(image, image->address_start);
    }
}

/* a, generic(a), and either with an offset. */
static bool put_address(struct image *image, const ptxfe_node *node, unsigned size,
                        unsigned first_byte)
{
    struct constant addend = {0};
    if (node->kind == PTXFE_NODE_OFFSET) {
        if (!ast_evaluate(NULL, ast_child(node, 1), &addend))
            return false;
        node = ast_child(node, 0);
    }
    bool is_generic = node->kind == PTXFE_NODE_GENERIC;
    ptxfe_symbol *symbol = ast_symbol(is_generic ? ast_child(node, 0) : node);
    if (symbol)
        put_relocation(image, (ptxfe_relocation){image->end, size, first_byte, symbol,
                                                 (int64_t)addend.bits, is_generic});
    return symbol != NULL;
}

static bool put_scalar(struct image *image, const ptxfe_node *node)
{
    bool is_masked = node->kind == PTXFE_NODE_MASK;
    uint64_t mask = is_masked ? ast_value_of(ast_child(node, 0)) : UINT64_MAX;
    if (!mask || image->variable->size - image->end < image->width)
        return false;
    unsigned shift = (unsigned)__builtin_ctzll(mask);
    if (is_masked)
        node = ast_child(node, 1);

    struct constant value;
    if (!ast_is_constant(node))
        return put_address(image, node, is_masked ? 1 : image->width, shift / 8);
    if (!ast_evaluate(NULL, node, &value))
        return false;
    put_bits(image, (bits_for(value, image->width) & mask) >> shift);
    return true;
}

/* Unlike C, ptxas does not pad a row that is short: the next row's values follow at once. */
static bool put_values(struct image *image, const ptxfe_node *node)
{
    if (node->kind != PTXFE_NODE_INITIALIZER) {
        bool is_sound = put_scalar(image, node);
        image->end += image->width;
        return is_sound;
    }
    AST_FOR_CHILDREN (element, node)
        if (!put_values(image, element))
            return false;
    return true;
}

static ptxfe_status lay_out(const ptxfe_symbol *symbol, struct image *image)
{
    ptxfe_status status = symbol ? bind_try_symbol(symbol) : PTXFE_BAD_ARGUMENT;
    if (status != PTXFE_OK)
        return status;
    const struct entity *variable = image->variable = symbol->entity;
    if (variable->kind != ENTITY_VARIABLE || entity_is_handle(variable))
        return PTXFE_BAD_ARGUMENT;
    if (variable->size >= SIZE_MAX)
        return PTXFE_INVALID;
    image->width = word_type_size(variable->type);
    if (image->byte_capacity)
        memset(image->bytes, 0,
               image->byte_capacity < variable->size ? image->byte_capacity : variable->size);
    const ptxfe_node *value = ast_field(entity_declarator(variable), PTXFE_FIELD_INITIALIZER);
    return !value || put_values(image, value) ? PTXFE_OK : PTXFE_INVALID;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the bytes are written through the image */
ptxfe_status ptxfe_initial_bytes(const ptxfe_symbol *variable, uint8_t *bytes, size_t capacity,
                                 size_t *count)
{
    ptxfe_status status =
        lay_out(variable, &(struct image){.bytes = bytes, .byte_capacity = capacity});
    if (status == PTXFE_OK)
        *count = variable->entity->size;
    return status;
}

ptxfe_status ptxfe_relocations(const ptxfe_symbol *variable, ptxfe_relocation *relocations,
                               size_t capacity, size_t *count)
{
    struct image image = {.relocations = relocations, .relocation_capacity = capacity};
    ptxfe_status status = lay_out(variable, &image);
    release_bytes(&image);
    if (status == PTXFE_OK)
        *count = image.relocation_count;
    return status;
}
