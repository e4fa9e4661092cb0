/* Passing values without a call. The .param space means something only around one. */
#include "ast/constant.h"
#include "ast/copy.h"
#include "ast/form.h"
#include "bind/lookup.h"
#include "transform/inline/inliner.h"

#include <stdio.h>

enum { MAX_BYTES_IN_REGISTERS = 256, WIDEST = 16, INSIDE_A_REGISTER = UINT8_MAX };

/* A value of one byte goes through memory, so the width 1 is free to mean a predicate. */
enum { PREDICATE_WIDTH = 1 };

/* ---- Planning ---- */

static void claim(struct channel *channel, uint64_t offset, unsigned width)
{
    uint8_t *widths = channel->widths;
    if (!widths || (offset < channel->size && widths[offset] == width))
        return;
    bool is_free = offset < channel->size && width <= channel->size - offset;
    for (unsigned i = 0; is_free && i < width; i++)
        is_free = !widths[offset + i];
    if (!is_free) {
        channel->widths = NULL;
        return;
    }
    memset(widths + offset, INSIDE_A_REGISTER, width);
    widths[offset] = (uint8_t)width;
}

/* Loads and stores widen and narrow, which mov does not. */
static bool is_movable(const ptxfe_node *value, unsigned width)
{
    const struct entity *entity = entity_of(value);
    if (width < 2)
        return false;
    return entity ? entity->kind == ENTITY_REGISTER && entity->vector == 1 && entity->size == width
                  : value->kind == PTXFE_NODE_SINK || ast_is_constant(value);
}

static struct nodes lanes_of(const ptxfe_call_piece *piece)
{
    return piece->value->kind == PTXFE_NODE_VECTOR ? ast_children(piece->value)
                                                   : (struct nodes){piece->value, 1};
}

static void claim_piece(struct channel *channel, const ptxfe_call_piece *piece)
{
    struct nodes lanes = lanes_of(piece);
    unsigned width = lanes.count ? piece->size / (unsigned)lanes.count : 0;
    if (channel->align < piece->size && piece->size <= WIDEST)
        channel->align = piece->size;
    for (size_t i = 0; i < lanes.count; i++) {
        if (!is_movable(nodes_at(lanes, i), width))
            channel->widths = NULL;
        claim(channel, piece->offset + i * width, width);
    }
}

static void claim_whole(struct channel *channel, const struct entity *shape)
{
    if (shape->vector > 1 || shape->size == 1)
        channel->widths = NULL;
    claim(channel, 0, shape->type == WORD_PRED ? PREDICATE_WIDTH : (unsigned)shape->size);
}

/* The shape of an operand that is no .param variable; NULL for one that is, and for `_`. */
static const struct entity *whole_shape(const ptxfe_call_value *value, const struct formal *formal)
{
    const struct entity *given = value ? entity_of(value->operand) : NULL;
    if (given)
        return given->space == WORD_REG ? given : NULL;
    return value && value->operand->kind != PTXFE_NODE_SINK ? &formal->shape : NULL;
}

static struct channel plan_channel(struct arena *scratch, const ptxfe_call_value *value,
                                   const struct formal *formal)
{
    struct channel channel = {.size = value && value->size ? value->size : 1,
                              .align = formal->shape.align};
    if (!formal->is_address_taken && channel.size <= MAX_BYTES_IN_REGISTERS)
        channel.widths = arena_calloc(scratch, channel.size, 1);
    for (const struct piece_list *list = formal->pieces; list; list = list->next)
        claim_piece(&channel, &list->piece);
    for (size_t i = 0; value && i < value->piece_count; i++)
        claim_piece(&channel, &value->pieces[i]);
    if (formal->shape.space == WORD_REG)
        claim_whole(&channel, &formal->shape);
    if (whole_shape(value, formal))
        claim_whole(&channel, whole_shape(value, formal));
    return channel;
}

/* ---- Declaring ---- */

static enum word type_of_width(unsigned width)
{
    return width == PREDICATE_WIDTH ? WORD_PRED : (enum word)(WORD_B8 + __builtin_ctz(width));
}

static struct atom *register_at(struct inliner *inliner, const struct copy *copy, size_t index,
                                uint64_t offset)
{
    return member_name(inliner->plan.module, copy->stores[index], (uint32_t)offset, true);
}

static void declare_channel(struct inliner *inliner, struct copy *copy, size_t index)
{
    ptxfe_module *module = inliner->plan.module;
    const struct channel *channel = &copy->site->channels[index];
    const struct entity *formal = &copy->function->formals[index].shape;
    const char *stem = index < copy->function->result_count ? "%result" : "%argument";
    copy->stores[index] = local_name(inliner, make_atom(module, stem), channel->widths);
    for (uint64_t offset = 0; channel->widths && offset < channel->size; offset++) {
        unsigned width = channel->widths[offset];
        if (!width || width == INSIDE_A_REGISTER)
            continue;
        struct variable_shape shape = {.space = WORD_REG, .type = type_of_width(width)};
        ast_link_before(inliner->prologue,
                        make_variable(module, shape, register_at(inliner, copy, index, offset)));
    }
    unsigned element = formal->vector * word_type_size(formal->type);
    if (channel->widths || !element)
        return;
    /* It has the formal's type, which gives an element such as `p[1]` its meaning. */
    struct variable_shape shape = {WORD_LOCAL,
                                   formal->type,
                                   channel->align,
                                   formal->vector,
                                   (channel->size + element - 1) / element,
                                   0};
    ast_link_before(inliner->prologue, make_variable(module, shape, copy->stores[index]));
}

void open_channels(struct inliner *inliner, struct copy *copy)
{
    struct arena *scratch = &inliner->plan.scratch;
    const struct function *callee = copy->function;
    struct site *site = copy->site;
    if (!site->channels) {
        site->channels = arena_calloc(scratch, callee->formal_count, sizeof *site->channels);
        for (size_t i = 0; i < callee->formal_count; i++)
            site->channels[i] = plan_channel(scratch, site_value(site, i), &callee->formals[i]);
    }
    copy->stores = arena_calloc(scratch, callee->formal_count, sizeof(struct atom *));
    for (size_t i = 0; i < callee->formal_count; i++)
        declare_channel(inliner, copy, i);
}

/* ---- Code ---- */

/* One side's read or write of a channel. */
struct transfer {
    struct copy *copy, *owner;
    size_t index;
    struct statement *place;
    const ptxfe_node *guard;
    bool is_store;
};

static void emit(struct inliner *inliner, const struct transfer *transfer, const char *mnemonic,
                 const ptxfe_node *value, ptxfe_node channel)
{
    ptxfe_module *module = inliner->plan.module;
    ptxfe_node operands[2];
    operands[!transfer->is_store] = channel;
    operands[transfer->is_store] = ast_copy_part(module, value, COPY_ALL);
    ptxfe_node guard = transfer->guard ? ast_copy_part(module, transfer->guard, COPY_ALL) : channel;
    ptxfe_node *made =
        make_instruction(module, transfer->guard ? &guard : NULL, mnemonic, operands, 2);
    if (!ast_variant(made)->form)
        inliner->misfit = transfer->copy->site->call->call;
    rename_code(inliner, transfer->owner, made);
    ast_link_before(transfer->place, made);
}

/* `type` is that of the access, which says what a float constant means. */
static void emit_move(struct inliner *inliner, const struct transfer *transfer, uint64_t offset,
                      const ptxfe_node *value, const char *type)
{
    char mnemonic[16] = "mov.";
    unsigned width = transfer->copy->site->channels[transfer->index].widths[offset];
    if (value->kind == PTXFE_NODE_SINK)
        return;
    bool is_float = value->kind != PTXFE_NODE_NAME && type && type[0] == 'f';
    strncat(mnemonic, is_float ? type : word_name(type_of_width(width)), 8);
    emit(inliner, transfer, mnemonic, value,
         make_name(register_at(inliner, transfer->copy, transfer->index, offset)));
}

static ptxfe_node address_in(struct inliner *inliner, const struct transfer *transfer,
                             uint64_t offset)
{
    ptxfe_module *module = inliner->plan.module;
    ptxfe_node parts[] = {make_name(transfer->copy->stores[transfer->index]),
                          make_integer(module, offset)};
    return make_part(module, PTXFE_NODE_ADDRESS, WORD_NONE, parts, offset ? 2 : 1);
}

static const char *local_mnemonic(struct inliner *inliner, const ptxfe_node *instruction)
{
    const char *text = ast_text(ast_mnemonic(instruction));
    const char *space = strstr(text, ".param");
    if (!space)
        return text;
    return arena_format(&inliner->plan.scratch, "%.*s.local%s", (int)(space - text), text,
                        space + 1 + strcspn(space + 1, "."));
}

void emit_piece(struct inliner *inliner, struct copy *copy, size_t index, ptxfe_call_piece piece,
                struct copy *owner, struct statement *place)
{
    const struct isa_variant *variant = ast_variant(piece.instruction);
    struct transfer transfer = {
        copy, owner, index, place, ast_guard(piece.instruction), variant->opcode == PTXFE_OP_ST};
    if (!copy->site->channels[index].widths) {
        emit(inliner, &transfer, local_mnemonic(inliner, piece.instruction), piece.value,
             address_in(inliner, &transfer, piece.offset));
        return;
    }
    struct nodes lanes = lanes_of(&piece);
    for (size_t i = 0; i < lanes.count; i++)
        emit_move(inliner, &transfer, piece.offset + i * piece.size / lanes.count,
                  nodes_at(lanes, i), isa_slot_value(variant, "type"));
}

static void emit_whole(struct inliner *inliner, const struct transfer *transfer,
                       const ptxfe_node *value, const struct entity *shape)
{
    if (transfer->copy->site->channels[transfer->index].widths) {
        emit_move(inliner, transfer, 0, value, word_name(shape->type));
        return;
    }
    static const char vectors[3][4] = {"", ".v2", ".v4"};
    bool is_float = shape->type == WORD_F32 || shape->type == WORD_F64;
    char mnemonic[32];
    (void)snprintf(mnemonic, sizeof mnemonic, "%s.local%s.%c%u", transfer->is_store ? "st" : "ld",
                   vectors[shape->vector / 2], is_float ? 'f' : 'b',
                   8 * word_type_size(shape->type));
    emit(inliner, transfer, mnemonic, value, address_in(inliner, transfer, 0));
}

void emit_whole_values(struct inliner *inliner, struct copy *copy, bool are_results)
{
    const struct function *callee = copy->function;
    ASSUME(callee->formals);
    size_t end = are_results ? callee->result_count : callee->formal_count;
    for (size_t i = are_results ? 0 : callee->result_count; i < end; i++) {
        const struct formal *formal = &callee->formals[i];
        const ptxfe_call_value *value = site_value(copy->site, i);
        struct transfer outer = {copy, copy->parent, i, copy->place, NULL, !are_results};
        struct transfer inner = {copy, copy, i, copy->place, NULL, are_results};
        const struct entity *given = whole_shape(value, formal);
        if (given && !are_results)
            emit_whole(inliner, &outer, value->operand, given);
        if (formal->symbol && formal->shape.space == WORD_REG)
            emit_whole(inliner, &inner, formal->shape.name, &formal->shape);
        if (given && are_results)
            emit_whole(inliner, &outer, value->operand, given);
    }
}

void move_to_local_space(struct inliner *inliner, const struct copy *copy, ptxfe_node *instruction)
{
    ptxfe_module *module = inliner->plan.module;
    const struct isa_variant *variant = NULL;
    if (edit_try_mnemonic(module, instruction, local_mnemonic(inliner, instruction), &variant)) {
        inliner->misfit = copy->site->call->call;
        return;
    }
    edit_set_variant(instruction, variant);
}
