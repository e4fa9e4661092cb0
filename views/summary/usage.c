/* What one function adds to the totals, and what a summary says of those. */
#include "analysis/accesses.h"
#include "analysis/types.h"
#include "views/summary/summary.h"

/* The counters that an instruction raises, each once. */
struct raised {
    uint16_t counters[2 + PTXFE_MAX_ACCESSES + AST_MAX_FLAT_OPERANDS];
    uint8_t count;
};

/* Most of what an instruction raises follows from its variant, so that is worked out once. */
struct variant_use {
    struct raised always;
    uint32_t varying; /* bit N: the type of operand N rests on what is written there */
    bool varies_in_space;
    uint64_t count; /* in the current function */
};

static void raise_once(struct raised *raised, size_t counter)
{
    for (size_t i = 0; i < raised->count; i++)
        if (raised->counters[i] == counter)
            return;
    raised->counters[raised->count++] = (uint16_t)counter;
}

static void raise_type(struct totals *totals, struct raised *raised, const ptxfe_node *instruction,
                       struct operand operand)
{
    if (ast_isa_part(operand.node, operand.isa, 0)) {
        for (size_t i = 0; i < operand.isa->part_count; i++)
            raise_type(totals, raised, instruction,
                       (struct operand){ast_child(operand.node, i), &operand.isa->parts[i]});
        return;
    }
    const char *name = operand_type(instruction, operand).name;
    if (name)
        raise_once(raised, totals_named_counter(totals, (struct counter_name){name, false}));
}

static void raise_types(struct totals *totals, struct raised *raised, const ptxfe_node *instruction,
                        uint32_t operand_bits)
{
    const struct isa_variant *variant = ast_variant(instruction);
    struct nodes operands = ast_operands(instruction);
    for (size_t i = 0; i < variant->operand_count; i++)
        if (operand_bits >> i & 1)
            raise_type(totals, raised, instruction,
                       (struct operand){nodes_at(operands, i), &variant->operands[i]});
}

static void raise_spaces(struct totals *totals, struct raised *raised,
                         const ptxfe_node *instruction)
{
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    size_t count = find_accesses(instruction, accesses);
    for (size_t i = 0; i < count; i++) {
        ptxfe_space space = accesses[i].space;
        const char *name = ptxfe_space_name(space_as_written(space));
        if (space)
            raise_once(raised, totals_named_counter(totals, (struct counter_name){name, true}));
    }
}

/* mma, wmma.mma, wgmma.mma_async and tcgen05.mma, with their kin. */
static bool multiplies_matrices(const struct isa_variant *variant)
{
    return strcmp(variant->opcode_name, "mma") == 0 || strstr(variant->opcode_name, ".mma");
}

static struct variant_use study_variant(struct totals *totals, const ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    struct variant_use use = {.always = {{COUNT_INSTRUCTIONS}, 1}};
    if (!variant->form)
        return use;
    if (multiplies_matrices(variant))
        raise_once(&use.always, COUNT_TENSOR);
    for (size_t i = 0; i < variant->operand_count; i++) {
        const struct isa_operand *operand = &variant->operands[i];
        bool has_choice = operand->alternative || operand->part_count;
        if (has_choice || operand->types[1] || operand->options & ISA_OPTION_PACKED)
            use.varying |= 1U << i;
        use.varies_in_space |= has_choice && variant->form->accesses.count;
    }
    raise_types(totals, &use.always, instruction, ~use.varying);
    if (!use.varies_in_space)
        raise_spaces(totals, &use.always, instruction);
    return use;
}

static void count_what_varies(struct totals *totals, const struct variant_use *use,
                              const ptxfe_node *instruction)
{
    struct raised raised = use->always;
    raise_types(totals, &raised, instruction, use->varying);
    if (use->varies_in_space)
        raise_spaces(totals, &raised, instruction);
    for (size_t i = use->always.count; i < raised.count; i++)
        totals->counts[raised.counters[i]]++;
}

void count_instruction(struct summary *summary, const ptxfe_node *instruction)
{
    struct arena *scratch = &summary->out->scratch;
    uint32_t *number = pointer_map_at(scratch, &summary->variant_numbers, ast_variant(instruction));
    if (!*number) {
        VECTOR_PUSH(scratch, &summary->variants, study_variant(&summary->totals, instruction));
        *number = (uint32_t)summary->variants.count;
    }
    struct variant_use *use = &summary->variants.items[*number - 1];
    if (!use->count++)
        VECTOR_PUSH(scratch, &summary->variants_in_function, *number - 1);
    if (use->varying)
        count_what_varies(&summary->totals, use, instruction);
}

static void count_variants(struct summary *summary)
{
    while (summary->variants_in_function.count) {
        uint32_t index = summary->variants_in_function.items[--summary->variants_in_function.count];
        struct variant_use *use = &summary->variants.items[index];
        for (size_t i = 0; i < use->always.count; i++)
            summary->totals.counts[use->always.counters[i]] += use->count;
        use->count = 0;
    }
}

/* ptxas lays out first those that have a linkage, or whose function has one, and then the rest;
 * each in the order of their declarations. */
void count_shared_variable(struct summary *summary, const struct entity *variable, uint64_t bytes)
{
    bool is_exported = variable->is_local
                           ? ast_field(summary->function.node, PTXFE_FIELD_LINKAGE) != NULL
                           : variable->linkage != WORD_NONE;
    totals_add_variable(&summary->totals, variable->is_local ? NULL : variable, bytes,
                        variable->align, (uint64_t)!is_exported << 32 | variable->name->start);
}

static void add_callees(struct totals *totals, const struct callees *callees)
{
    for (size_t i = 0; i < callees->names.count; i++)
        totals_add_callee(totals, totals_node(totals, callees->names.items[i]));
}

void count_function(struct summary *summary)
{
    const struct function_facts *facts = &summary->function;
    struct totals *totals = &summary->totals;
    if (!facts->has_total)
        return;
    count_variants(summary);
    add_callees(totals, &facts->callees);
    totals->counts[COUNT_INDIRECT_CALLS] = facts->callees.has_unknown;
    totals->counts[COUNT_DYNAMIC_SHARED] = facts->memory.has_dynamic_shared;
    struct call_node *node = totals_finish_node(totals, facts->call_node);
    node->local_bytes = facts->memory.local_bytes;
    node->local_align = facts->memory.local_align;
    if (ast_is_definition(facts->node))
        node->needs = sema_needs_of(ast_function_unit_of(facts->node));
}

void count_tables(struct summary *summary)
{
    for (size_t i = 0; i < summary->tables.all.count; i++) {
        const struct call_table *table = &summary->tables.all.items[i];
        if (!is_listed_apart(table))
            continue;
        add_callees(&summary->totals, members_of(summary, table));
        totals_finish_node(&summary->totals, totals_node(&summary->totals, table->members));
    }
}

void gather_total_facts(struct summary *summary, uint32_t node)
{
    struct arena *scratch = &summary->out->scratch;
    struct total_facts *total = &summary->total;
    total->call_node = &summary->totals.nodes.items[node];
    total->needs = sema_requirements_for(total->call_node->needs);
    total->types.count = total->spaces.count = 0;
    struct counts counts = total->call_node->total;
    for (size_t i = 0; i < counts.count; i++) {
        struct count count = counts.items[i];
        if (count.counter < COUNT_NAMED)
            continue;
        struct counter_name name = summary->totals.names[count.counter - COUNT_NAMED];
        tallies *list = name.is_space ? &total->spaces : &total->types;
        VECTOR_PUSH(scratch, list, (struct tally){name.text, count.value});
    }
    sort_tallies(&total->types);
    sort_tallies(&total->spaces);
}
