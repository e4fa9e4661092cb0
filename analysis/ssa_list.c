/* The one pass over a function's operands. The analyses of registers all work on its arrays. */
#include "analysis/ssa.h"

#include "analysis/uses.h"
#include "ast/form.h"

struct lister {
    struct arena *arena;
    struct ssa *ssa;
    uint32_t step;
    struct uses results;
};

static void add_use(struct lister *lister, ptxfe_node *name, uint32_t reg,
                    ptxfe_value_use_kind kind, uint32_t user)
{
    VECTOR_PUSH(lister->arena, &lister->ssa->uses,
                (struct use){{name}, reg & REGISTER_MASK, kind & 3U, user, NO_VALUE, NO_USE});
}

static inline void add_mention(struct lister *lister, ptxfe_node *name, const ptxfe_symbol *symbol,
                               unsigned role)
{
    struct ssa *ssa = lister->ssa;
    uint32_t reg = register_number(symbol);
    ssa->registers[reg] = symbol;
    if (role & ISA_READ)
        add_use(lister, name, reg, PTXFE_USE_READ, lister->step);
    if (!(role & ISA_WRITE))
        return;
    bool keeps = role & ROLE_PARTLY;
    VECTOR_PUSH(lister->arena, &ssa->values,
                (struct value){name, reg, lister->step, NO_USE, (uint32_t)ssa->uses.count, keeps,
                               PTXFE_VALUE_WRITE});
    if (keeps)
        add_use(lister, name, reg, PTXFE_USE_KEPT, (uint32_t)ssa->values.count - 1);
}

static void add_name(void *context, ptxfe_node *name, unsigned role)
{
    struct lister *lister = context;
    const ptxfe_symbol *symbol = ast_symbol(name);
    const struct entity *entity = symbol ? symbol->entity : NULL;
    if (entity && entity_is_local_register(entity)) {
        add_mention(lister, name, symbol, role);
    } else if (!entity || entity->kind != ENTITY_LABEL) {
        struct step *step = &lister->ssa->steps[lister->step];
        step->names_others = true;
        step->effects |= (uint16_t)name_effects(entity, role);
    }
}

static void add_results(struct lister *lister)
{
    for (size_t i = 0; i < lister->results.list.count; i++)
        add_mention(lister, NULL, lister->results.list.items[i].symbol, ISA_READ);
}

static void start_step(struct lister *lister, uint32_t step, uint32_t block, unsigned effects)
{
    struct ssa *ssa = lister->ssa;
    if (ssa->uses.count > INT32_MAX / 2)
        arena_out_of_memory(lister->arena);
    lister->step = step;
    ssa->steps[step] = (struct step){(uint32_t)ssa->uses.count, (uint32_t)ssa->values.count, block,
                                     (uint16_t)effects, false};
}

static void add_instruction(struct lister *lister, uint32_t step, uint32_t block)
{
    const ptxfe_node *instruction = lister->ssa->cfg->instructions.items[step];
    const struct isa_variant *variant = ast_variant(instruction);
    unsigned effects = form_effects(variant);
    start_step(lister, step, block, effects);
    ast_visit_roles(instruction, add_name, lister);
    if (carry_role(instruction))
        add_mention(lister, NULL, NULL, carry_role(instruction));
    if (effects & PTXFE_EFFECT_RETURNS)
        add_results(lister);
    lister->ssa->has_asynchronous_steps |= variant->form && variant->form->wait;
}

/* NO_BLOCK if there is none. */
static uint32_t block_that_runs_off(const struct cfg *cfg)
{
    struct neighbours sources = cfg_neighbours(cfg, cfg_exit(cfg), true);
    for (uint32_t i = 0; i < sources.count; i++)
        if (cfg_runs_off(cfg, &sources.edges[i]))
            return sources.edges[i].from;
    return NO_BLOCK;
}

struct ssa *ssa_list(struct arena *arena, const struct cfg *cfg, size_t symbol_count)
{
    uint32_t count = (uint32_t)cfg->instructions.count;
    struct ssa *ssa = ARENA_NEW(arena, struct ssa);
    *ssa = (struct ssa){.cfg = cfg,
                        .steps = arena_alloc(arena, ((size_t)count + 2) * sizeof *ssa->steps),
                        .end_step = count,
                        .registers = arena_calloc(arena, symbol_count + 1, sizeof(void *)),
                        .register_count = (uint32_t)symbol_count + 1};
    /* Enough for most code, which is then never moved. */
    ssa->values.capacity = (size_t)count + count / 4 + 8;
    ssa->values.items = arena_resize(arena, NULL, ssa->values.capacity * sizeof(struct value));
    ssa->uses.capacity = 2 * ssa->values.capacity;
    ssa->uses.items = arena_resize(arena, NULL, ssa->uses.capacity * sizeof(struct use));
    arena_will_fill(ssa->values.items, count * sizeof(struct value));
    arena_will_fill(ssa->uses.items, count * sizeof(struct use));

    struct lister lister = {.arena = arena, .ssa = ssa, .results.arena = arena};
    add_result_uses(&lister.results, cfg->function);
    uint32_t block = 0;
    for (uint32_t i = 0; i < count; i++) {
        while (cfg->blocks.items[block + 1].instructions <= i)
            block++;
        add_instruction(&lister, i, block);
    }
    start_step(&lister, count, block_that_runs_off(cfg), PTXFE_EFFECT_RETURNS);
    if (ssa->steps[count].block != NO_BLOCK)
        add_results(&lister);
    start_step(&lister, count + 1, NO_BLOCK, 0);
    return ssa;
}
