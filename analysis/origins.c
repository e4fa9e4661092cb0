/* Finds the origin of every value. The first pass, in reverse postorder, hopes that back edges
 * bring nothing new. What they do bring is then passed along the uses; since a value can only lose
 * knowledge, and has about 70 bits of it, that ends after linear work. */
#include "analysis/origin.h"

#include "ast/constant.h"
#include "isa/facts.h"

/* An instruction whose operands are being read. */
struct reader {
    const struct ssa *ssa;
    const struct origin *origins;
    uint32_t step;
    const struct isa_variant *variant;
    struct nodes operands;
};

/* ---- Operands ---- */

static const struct isa_type *type_of(const struct reader *reader, size_t operand)
{
    return &isa_types[reader->variant->operands[operand].types[0]];
}

/* 0 unless it is a scalar register of at most 64 bits. */
static unsigned register_width(const struct entity *entity)
{
    bool is_scalar = entity && entity->kind == ENTITY_REGISTER && entity->vector <= 1;
    return is_scalar && entity->size <= 8 ? 8 * (unsigned)entity->size : 0;
}

static struct origin name_origin(const struct reader *reader, const ptxfe_node *name)
{
    const struct entity *entity = entity_of(name);
    if (entity && entity->kind == ENTITY_VARIABLE && !entity_is_handle(entity)) {
        struct origin address = origin_of_variable(ast_symbol(name));
        address.source = reader->step + 1;
        return address;
    }
    uint32_t use = ssa_use_of(reader->ssa, reader->step, name);
    if (use != NO_USE)
        return reader->origins[reader->ssa->uses.items[use].value];
    return (struct origin){0};
}

static struct origin origin_at(const struct reader *reader, const ptxfe_node *node, unsigned width);

/* `a+4`, `[a+4]`, `[a]` or `[4]`. */
static struct origin sum_origin(const struct reader *reader, const ptxfe_node *node, unsigned width)
{
    const ptxfe_node *first = ast_child(node, 0);
    unsigned own_width = register_width(entity_of(first));
    if (own_width && own_width < width)
        width = own_width;
    struct origin sum = origin_at(reader, first, width);
    if (ast_child_count(node) > 1) {
        struct origin offset = origin_at(reader, ast_child(node, 1), width);
        origin_add(&sum, &offset, width);
    }
    return sum;
}

/* `a[i]` counts in the array's scalar type. With a register for `i`, ptxas does so in 32 bits. */
static struct origin element_origin(const struct reader *reader, const ptxfe_node *node,
                                    unsigned width)
{
    const ptxfe_node *array = ast_child(node, 0);
    const ptxfe_node *index = ast_child(node, 1);
    unsigned index_width = ast_is_constant(index) ? width : 32;
    struct origin address = name_origin(reader, array);
    struct origin offset = origin_at(reader, index, index_width);
    struct origin scale = origin_of_constant(word_type_size(entity_of(array)->type), index_width);
    origin_multiply(&offset, &scale, index_width);
    origin_resize(&offset, index_width, false, width);
    origin_add(&address, &offset, width);
    return address;
}

static struct origin origin_at(const struct reader *reader, const ptxfe_node *node, unsigned width)
{
    if (node->kind == PTXFE_NODE_NAME)
        return name_origin(reader, node);
    if (ast_is_one_of(node, KIND_BIT(OFFSET) | KIND_BIT(ADDRESS)) && ast_child_count(node))
        return sum_origin(reader, node, width);
    if (node->kind == PTXFE_NODE_SELECT)
        return (struct origin){.is_index = names_a(ast_child(node, 0), ENTITY_SPECIAL)};
    if (node->kind == PTXFE_NODE_ELEMENT && names_a(ast_child(node, 0), ENTITY_VARIABLE))
        return element_origin(reader, node, width);
    struct constant value;
    if (ast_is_constant(node) && ast_evaluate(NULL, node, &value) && !constant_is_float(value))
        return origin_of_constant(value.bits, width);
    return (struct origin){0};
}

/* At the width of its type, whatever that of its register. */
static struct origin operand(const struct reader *reader, size_t index)
{
    unsigned width = type_of(reader, index)->bits;
    struct origin origin = origin_at(reader, nodes_at(reader->operands, index), width);
    origin.is_constant &= origin.known >= width;
    if (origin.known > width)
        origin = origin_of_constant(origin.bits, width);
    return origin;
}

/* ---- Instructions ---- */

typedef void operation(struct origin *a, const struct origin *b, unsigned width);

static struct origin binary(const struct reader *reader, operation *apply)
{
    struct origin a = operand(reader, 1);
    struct origin b = operand(reader, 2);
    apply(&a, &b, type_of(reader, 0)->bits);
    return a;
}

static bool saturates(const struct isa_variant *variant)
{
    return isa_has_modifier(variant, "sat");
}

/* A form of cvt may hold a narrow float in a register of bits. */
static bool converts_integers(const struct isa_variant *variant)
{
    return isa_is_scalar_integer(&isa_types[isa_meant_type(variant, &variant->operands[0])]) &&
           isa_is_scalar_integer(&isa_types[isa_meant_type(variant, &variant->operands[1])]) &&
           !saturates(variant);
}

static struct origin converted(const struct reader *reader, size_t index)
{
    const struct isa_type *from = type_of(reader, index);
    struct origin a = operand(reader, index);
    origin_resize(&a, from->bits, from->kind == ISA_TYPE_SIGNED, type_of(reader, 0)->bits);
    return a;
}

/* mul and mad. */
static struct origin product(const struct reader *reader)
{
    unsigned width = type_of(reader, 0)->bits;
    bool is_wide = width != type_of(reader, 1)->bits;
    if (!is_wide && isa_has_modifier(reader->variant, "hi"))
        return (struct origin){0};
    struct origin a = converted(reader, 1);
    struct origin b = converted(reader, 2);
    origin_multiply(&a, &b, width);
    if (reader->variant->opcode == PTXFE_OP_MAD) {
        struct origin c = operand(reader, 3);
        origin_add(&a, &c, width);
    }
    return a;
}

static struct origin loaded(const struct reader *reader)
{
    if (reader->variant->operands[1].spaces != ISA_SPACE_PARAM)
        return (struct origin){0};
    struct origin address = origin_at(reader, nodes_at(reader->operands, 1), 64);
    if (address.base != PTXFE_BASE_ADDRESS || !address.has_offset)
        return (struct origin){0};
    const struct entity *entity = address.symbol->entity;
    bool is_argument =
        entity->parameter == KERNEL_PARAMETER || entity->parameter == FUNCTION_PARAMETER;
    if (!is_argument || address.offset >= entity->size || address.offset > UINT32_MAX)
        return (struct origin){0};
    struct origin argument = origin_of_argument(address.symbol, (uint32_t)address.offset);
    bool is_whole = type_of(reader, 0)->bits == 8 * entity->size;
    if (!is_whole)
        argument.known = argument.space = 0; /* .ptr describes only the whole */
    argument.source = reader->step + 1;
    return argument;
}

static struct origin converted_address(const struct reader *reader)
{
    const struct isa_variant *variant = reader->variant;
    ptxfe_space space = ptxfe_find_space(isa_slot_value(variant, "space"));
    struct origin a = operand(reader, 1);
    origin_convert_address(&a, space, !isa_has_modifier(variant, "to"));
    a.source = reader->step + 1;
    return a;
}

static struct origin unary(const struct reader *reader, uint64_t left, operation *apply)
{
    unsigned width = type_of(reader, 0)->bits;
    struct origin a = origin_of_constant(left, width);
    struct origin b = operand(reader, 1);
    apply(&a, &b, width);
    return a;
}

static struct origin chosen(const struct reader *reader)
{
    struct origin a = operand(reader, 1);
    struct origin b = operand(reader, 2);
    origin_meet(&a, &b);
    return a;
}

static struct origin shifted_right(const struct reader *reader)
{
    const struct isa_type *type = type_of(reader, 0);
    struct origin a = operand(reader, 1);
    struct origin count = operand(reader, 2);
    origin_shift_right(&a, &count, type->bits, type->kind == ISA_TYPE_SIGNED);
    return a;
}

/* Of an instruction whose first operand is an integer. */
static struct origin result_of(const struct reader *reader)
{
    const struct isa_variant *variant = reader->variant;
    const struct origin unknown = {0};
    switch (variant->opcode) {
    case PTXFE_OP_MOV:
        return operand(reader, 1);
    case PTXFE_OP_ADD:
        return saturates(variant) ? unknown : binary(reader, origin_add);
    case PTXFE_OP_SUB:
        return saturates(variant) ? unknown : binary(reader, origin_subtract);
    case PTXFE_OP_MUL:
    case PTXFE_OP_MAD:
        return product(reader);
    case PTXFE_OP_NEG:
        return unary(reader, 0, origin_subtract);
    case PTXFE_OP_NOT:
        return unary(reader, UINT64_MAX, origin_xor);
    case PTXFE_OP_AND:
        return binary(reader, origin_and);
    case PTXFE_OP_OR:
        return binary(reader, origin_or);
    case PTXFE_OP_XOR:
        return binary(reader, origin_xor);
    case PTXFE_OP_SHL:
        return binary(reader, origin_shift_left);
    case PTXFE_OP_SHR:
        return shifted_right(reader);
    case PTXFE_OP_SELP:
    case PTXFE_OP_SLCT:
        return chosen(reader);
    case PTXFE_OP_CVT:
        return converts_integers(variant) ? converted(reader, 1) : unknown;
    case PTXFE_OP_CVTA:
        return converted_address(reader);
    case PTXFE_OP_LD:
        return loaded(reader);
    case PTXFE_OP_ALLOCA:
        return (struct origin){.space = PTXFE_SPACE_LOCAL, .source = reader->step + 1};
    default:
        return unknown;
    }
}

/* The origin of a step's first value. Its others, and any that is no scalar integer, have none. */
static struct origin evaluate(const struct ssa *ssa, const struct origin *origins, uint32_t step)
{
    const ptxfe_node *instruction = ssa->cfg->instructions.items[step];
    const struct isa_variant *variant = ast_variant(instruction);
    if (!variant->form || !variant->operand_count ||
        !isa_is_scalar_integer(&isa_types[variant->operands[0].types[0]]))
        return (struct origin){0};
    struct reader reader = {ssa, origins, step, variant, ast_operands(instruction)};
    const struct value *value = &ssa->values.items[ssa->steps[step].values];
    if (value->name != nodes_at(reader.operands, 0))
        return (struct origin){0};
    unsigned width = register_width(ssa->registers[value->reg]->entity);
    if (!width)
        return (struct origin){0};
    struct origin result = result_of(&reader);
    const struct isa_type *type = type_of(&reader, 0);
    if (width != type->bits)
        origin_resize(&result, type->bits, type->kind == ISA_TYPE_SIGNED, width);
    if (value->input_count)
        origin_meet(&result, &origins[ssa->uses.items[value->inputs].value]);
    return result;
}

/* ---- The whole function ---- */

struct solver {
    const struct ssa *ssa;
    struct origin *origins;
    bool *is_visited; /* by block */
    bool *is_queued;  /* by value */
    uint32_t *queue;
    uint32_t queued;
};

static void visit_phi(struct solver *solver, uint32_t phi)
{
    const struct value *value = &solver->ssa->values.items[phi];
    bool is_first = true;
    for (uint32_t i = 0; i < value->input_count; i++) {
        const struct use *input = &solver->ssa->uses.items[value->inputs + i];
        if (input->from != NO_BLOCK && !solver->is_visited[input->from])
            continue;
        if (is_first)
            solver->origins[phi] = solver->origins[input->value];
        else
            origin_meet(&solver->origins[phi], &solver->origins[input->value]);
        is_first = false;
    }
}

static void visit_block(struct solver *solver, uint32_t block)
{
    const struct ssa *ssa = solver->ssa;
    const struct block *bounds = &ssa->cfg->blocks.items[block];
    SSA_FOR_PHIS (phi, ssa, block)
        visit_phi(solver, *phi);
    for (uint32_t step = bounds->instructions; step < bounds[1].instructions; step++)
        if (ssa->steps[step].values < ssa->steps[step + 1].values)
            solver->origins[ssa->steps[step].values] = evaluate(ssa, solver->origins, step);
    solver->is_visited[block] = true;
}

static void weaken(struct solver *solver, uint32_t value, const struct origin *other)
{
    if (!origin_meet(&solver->origins[value], other) || solver->is_queued[value])
        return;
    solver->is_queued[value] = true;
    solver->queue[solver->queued++] = value;
}

static bool says_nothing(const struct origin *origin)
{
    return !origin->known && !origin->base && !origin->space && !origin->is_index;
}

static void pass_on(struct solver *solver, const struct use *use)
{
    const struct ssa *ssa = solver->ssa;
    if (use->kind != PTXFE_USE_READ) {
        weaken(solver, use->user, &solver->origins[use->value]);
        return;
    }
    const struct step *step = &ssa->steps[use->user];
    if (step->values == step[1].values || says_nothing(&solver->origins[step->values]))
        return;
    struct origin result = evaluate(ssa, solver->origins, use->user);
    weaken(solver, step->values, &result);
}

const struct origin *flow_origins(ptxfe_flow *flow)
{
    if (flow->origins)
        return flow->origins;
    const struct ssa *ssa = flow_ssa(flow);
    const struct search *search = flow_search(flow);
    size_t count = ssa->values.count;
    struct solver solver = {.ssa = ssa,
                            .origins = arena_calloc(&flow->arena, count, sizeof(struct origin)),
                            .is_visited =
                                arena_calloc(&flow->scratch, flow->cfg.blocks.count, sizeof(bool)),
                            .is_queued = arena_calloc(&flow->scratch, count, sizeof(bool)),
                            .queue = arena_alloc(&flow->scratch, count * sizeof(uint32_t))};
    const struct step *end = &ssa->steps[ssa->end_step + 1];
    for (size_t i = end->values; i < count; i++)
        if (ssa->values.items[i].kind == PTXFE_VALUE_PARAMETER)
            solver.origins[i] = origin_of_argument(ssa->registers[ssa->values.items[i].reg], 0);
    for (uint32_t i = 0; i < search->count; i++)
        visit_block(&solver, search_in_order(search, i));

    for (size_t input = end->uses; input < ssa->uses.count; input++)
        pass_on(&solver, &ssa->uses.items[input]);
    while (solver.queued) {
        uint32_t value = solver.queue[--solver.queued];
        solver.is_queued[value] = false;
        SSA_FOR_USES (use, ssa, value)
            pass_on(&solver, &ssa->uses.items[use]);
    }
    return flow->origins = solver.origins;
}

struct origin flow_operand_origin(ptxfe_flow *flow, uint32_t step, const ptxfe_node *operand)
{
    struct reader reader = {.ssa = flow_ssa(flow), .origins = flow_origins(flow), .step = step};
    return origin_at(&reader, operand, 64);
}
