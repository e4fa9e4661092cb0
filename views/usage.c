/* What one function adds to the totals, and what a summary says of those. */
#include "views/summary.h"

#include <ptxfe/instruction.h>

/* The counters that an instruction raises, each once. */
struct raised {
    uint16_t counters[2 + PTXFE_MAX_ACCESSES + 2 * ISA_MAX_PLACES];
    uint8_t count;
    bool varies; /* with the operands, so it holds for one instruction only */
};

static void raise_once(struct raised *raised, size_t counter)
{
    for (size_t i = 0; i < raised->count; i++)
        if (raised->counters[i] == counter)
            return;
    if (raised->count < COUNT_OF(raised->counters))
        raised->counters[raised->count++] = (uint16_t)counter;
}

static void raise_type(struct totals *totals, struct raised *raised, const ptxfe_node *instruction,
                       const ptxfe_node *operand)
{
    const char *name = ptxfe_operand_type(instruction, operand).name;
    if (name)
        raise_once(raised, totals_type_counter(totals, name));
}

static bool has_one_type(const struct isa_operand *operand)
{
    for (size_t i = 0; i < operand->part_count; i++)
        if (!has_one_type(&operand->parts[i]))
            return false;
    return !operand->alternative && !operand->types[1] && !(operand->options & ISA_OPTION_PACKED);
}

/* mma, wmma.mma, wgmma.mma_async and tcgen05.mma, with their kin. */
static bool multiplies_matrices(const struct isa_variant *variant)
{
    return strcmp(variant->opcode_name, "mma") == 0 || strstr(variant->opcode_name, ".mma");
}

static struct raised raised_by(struct totals *totals, const ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    struct raised raised = {{COUNT_INSTRUCTIONS}, 1, false};
    if (!variant->form)
        return raised;
    if (multiplies_matrices(variant))
        raise_once(&raised, COUNT_TENSOR);
    for (size_t i = 0; i < variant->operand_count; i++)
        raised.varies |= !has_one_type(&variant->operands[i]) || variant->operands[i].part_count;
    AST_FOR_NODES (operand, ast_operands(instruction)) {
        if (ast_is_one_of(operand, KIND_BIT(PAIR) | KIND_BIT(GROUP)))
            AST_FOR_CHILDREN (part, operand)
                raise_type(totals, &raised, instruction, part);
        else
            raise_type(totals, &raised, instruction, operand);
    }
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    size_t count = 0;
    ptxfe_accesses_of(instruction, accesses, &count);
    for (size_t i = 0; i < count; i++) {
        ptxfe_space space = accesses[i].space;
        bool is_parameter = space == PTXFE_SPACE_PARAM_ENTRY || space == PTXFE_SPACE_PARAM_FUNC;
        if (space)
            raise_once(&raised, COUNT_SPACES + (is_parameter ? PTXFE_SPACE_PARAM : space));
    }
    return raised;
}

void count_instruction(struct summary *summary, const ptxfe_node *instruction)
{
    struct arena *scratch = &summary->out->scratch;
    uint32_t *number = pointer_map_at(scratch, &summary->variant_numbers, ast_variant(instruction));
    if (!*number) {
        VECTOR_PUSH(scratch, &summary->raised, raised_by(&summary->totals, instruction));
        *number = (uint32_t)summary->raised.count;
    }
    struct raised *raised = &summary->raised.items[*number - 1];
    if (raised->varies)
        *raised = raised_by(&summary->totals, instruction);
    for (size_t i = 0; i < raised->count; i++)
        summary->totals.counts[raised->counters[i]]++;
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
        totals_add_callee(totals, totals_user(totals, callees->names.items[i]));
}

void count_function(struct summary *summary)
{
    const struct function_facts *facts = &summary->function;
    struct totals *totals = &summary->totals;
    if (!facts->has_total)
        return;
    add_callees(totals, &facts->callees);
    totals->counts[COUNT_INDIRECT_CALLS] = facts->callees.has_unknown;
    totals->counts[COUNT_DYNAMIC_SHARED] = facts->memory.has_dynamic_shared;
    struct user *user = totals_finish_user(totals, facts->user);
    user->local_bytes = facts->memory.bytes[WORD_LOCAL];
    user->local_align = facts->memory.local_align;
    if (ast_is_definition(facts->node))
        user->needs = sema_needs_of(ast_function_unit_of(facts->node));
}

void count_tables(struct summary *summary)
{
    for (size_t i = 0; i < summary->tables.all.count; i++) {
        const struct call_table *table = &summary->tables.all.items[i];
        if (!is_listed_apart(table))
            continue;
        add_callees(&summary->totals, members_of(summary, table));
        totals_finish_user(&summary->totals, totals_user(&summary->totals, table->members));
    }
}

void gather_total_facts(struct summary *summary, uint32_t user)
{
    struct arena *scratch = &summary->out->scratch;
    struct total_facts *total = &summary->total;
    total->user = &summary->totals.users.items[user];
    total->needs = sema_requirements_for(total->user->needs);
    total->types.count = total->spaces.count = 0;
    struct counts counts = total->user->total;
    for (size_t i = 0; i < counts.count; i++) {
        struct count count = counts.items[i];
        if (count.counter >= COUNT_TYPES)
            VECTOR_PUSH(scratch, &total->types,
                        (struct tally){summary->totals.type_names[count.counter - COUNT_TYPES],
                                       count.value});
        else if (count.counter >= COUNT_SPACES)
            VECTOR_PUSH(
                scratch, &total->spaces,
                (struct tally){ptxfe_space_name(count.counter - COUNT_SPACES), count.value});
    }
    sort_tallies(&total->types);
    sort_tallies(&total->spaces);
}
