/* Gathers what a summary says, in one pass over each body. */
#include "ast/constant.h"
#include "ast/header.h"
#include "ast/walk.h"
#include "views/summary/summary.h"

#include <stdlib.h>

static const char *vector_type_name(struct arena *arena, unsigned length, enum word type)
{
    return length > 1 ? arena_format(arena, "v%u.%s", length, word_name(type)) : word_name(type);
}

static uint64_t copies_of(const struct entity *entity)
{
    return entity->is_range ? entity->member_count : 1;
}

/* NULL for a state space that a summary does not count. */
static uint64_t *bytes_in(struct memory_facts *memory, enum word space)
{
    switch (space) {
    case WORD_GLOBAL:
        return &memory->global_bytes;
    case WORD_CONST:
        return &memory->const_bytes;
    case WORD_SHARED:
        return &memory->shared_bytes;
    case WORD_LOCAL:
        return &memory->local_bytes;
    default:
        return NULL;
    }
}

/* Sizes come from the user, so they stop at the most that JSON readers take. */
static void add_variable(struct summary *summary, struct memory_facts *memory,
                         const struct entity *variable)
{
    uint64_t *bytes = bytes_in(memory, variable->space);
    if (!bytes)
        return;
    if (variable->linkage == WORD_EXTERN) {
        memory->has_dynamic_shared |= variable->space == WORD_SHARED && !variable->size;
        return;
    }
    uint64_t size;
    if (__builtin_mul_overflow(variable->size, copies_of(variable), &size) ||
        __builtin_add_overflow(round_up(*bytes, variable->align), size, bytes) ||
        *bytes > INT64_MAX)
        *bytes = INT64_MAX;
    if (variable->space == WORD_LOCAL && variable->align > memory->local_align)
        memory->local_align = variable->align;
    if (variable->space == WORD_SHARED && memory == &summary->function.memory)
        count_shared_variable(summary, variable, size);
}

static void add_declaration(struct summary *summary, struct memory_facts *memory,
                            const ptxfe_node *declaration)
{
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS) {
        const struct entity *entity = entity_of(ast_name_in(declarator));
        if (!entity || entity->name != ast_name_in(declarator))
            continue; /* .extern, beside the definition or declaration that counts */
        if (entity->kind == ENTITY_VARIABLE)
            add_variable(summary, memory, entity);
        else if (entity_is_local_register(entity))
            summary->register_counts[entity->vector / 2][entity->type] += copies_of(entity);
        summary->has_outer_shared |= !entity->is_local && entity->space == WORD_SHARED;
    }
}

/* ---- The module ---- */

static void add_target_options(struct summary *summary, const ptxfe_node *directive)
{
    AST_FOR_FIELD (name, directive, PTXFE_FIELD_NAMES)
        if (!ast_is_architecture(ast_text(name)))
            VECTOR_PUSH(&summary->out->scratch, &summary->whole.options, ast_text(name));
}

void gather_module_facts(struct summary *summary)
{
    struct module_facts *whole = &summary->whole;
    struct ast_header header = ast_read_header(summary->module);
    whole->version = header.version;
    whole->target = header.target_name;
    whole->address_size = header.address_size;
    whole->errors = summary->module->diagnostics.error_count;
    AST_FOR_STATEMENTS (statement, &summary->module->root) {
        if (statement->kind == PTXFE_NODE_TARGET)
            add_target_options(summary, statement);
        else if (statement->kind == PTXFE_NODE_DECLARATION)
            add_declaration(summary, &whole->memory, statement);
        else if (ast_is_definition(statement))
            ++*(statement->word == WORD_ENTRY ? &whole->kernels : &whole->functions);
    }
}

/* ---- A function ---- */

static void add_if_outer_shared(void *context, ptxfe_node *name)
{
    struct summary *summary = context;
    const struct entity *entity = entity_of(name);
    if (!entity || entity->is_local || entity->kind != ENTITY_VARIABLE ||
        entity->space != WORD_SHARED)
        return;
    uint32_t *user = pointer_map_at(&summary->out->scratch, &summary->counted, entity);
    if (*user != summary->functions_written + 1)
        add_variable(summary, &summary->function.memory, entity);
    *user = (uint32_t)summary->functions_written + 1;
}

static void add_instruction(struct summary *summary, const ptxfe_node *instruction)
{
    const ptxfe_node *mnemonic = ast_mnemonic(instruction);
    const struct isa_variant *variant = mnemonic->variant;
    summary->opcode_counts[variant->opcode]++;
    count_instruction(summary, instruction);
    if (is_call(instruction))
        add_call(summary, instruction);
    if (!summary->has_outer_shared || !variant->form)
        return;
    /* Looking up every register would take longer than all the rest. */
    for (size_t i = 0; i < variant->operand_count; i++)
        if (variant->operands[i].options & ISA_OPTION_SYMBOL ||
            variant->operands[i].spaces & (ISA_SPACE_SHARED | ISA_SPACE_GENERIC))
            ast_visit(nodes_at(ast_operands(instruction), i), KIND_BIT(NAME), add_if_outer_shared,
                      summary);
}

static void add_statements(struct summary *summary, const ptxfe_node *block)
{
    AST_FOR_STATEMENTS (statement, block) {
        if (statement->kind == PTXFE_NODE_INSTRUCTION)
            add_instruction(summary, statement);
        else if (statement->kind == PTXFE_NODE_DECLARATION)
            add_declaration(summary, &summary->function.memory, statement);
        else if (statement->kind == PTXFE_NODE_BLOCK)
            add_statements(summary, statement);
    }
}

static int commonest_first(const void *left, const void *right)
{
    const struct tally *a = left;
    const struct tally *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void take_count(struct summary *summary, tallies *list, const char *name, uint64_t *count)
{
    VECTOR_PUSH(&summary->out->scratch, list, (struct tally){name, *count});
    *count = 0;
}

void sort_tallies(tallies *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, commonest_first);
}

static void take_counts(struct summary *summary)
{
    struct function_facts *facts = &summary->function;
    for (size_t opcode = 0; opcode < COUNT_OF(summary->opcode_counts); opcode++) {
        uint64_t *count = &summary->opcode_counts[opcode];
        facts->instruction_count += *count;
        if (*count)
            take_count(summary, &facts->opcodes,
                       opcode ? isa_string(isa_opcodes[opcode].name) : "unknown", count);
    }
    for (unsigned half = 0; half < COUNT_OF(summary->register_counts); half++)
        for (enum word type = WORD_NONE; type < WORD_COUNT; type++)
            if (summary->register_counts[half][type])
                take_count(summary, &facts->registers,
                           vector_type_name(&summary->out->scratch, 2 * half, type),
                           &summary->register_counts[half][type]);
    sort_tallies(&facts->opcodes);
    sort_tallies(&facts->registers);
}

bool gather_function_facts(struct summary *summary, const ptxfe_node *function)
{
    struct function_facts *facts = &summary->function;
    const ptxfe_node *name = ast_name_in(function);
    const ptxfe_node *body = ast_body(function);
    if (!body && entity_of(name) && entity_declaration(entity_of(name)) != function)
        return false;
    facts->node = function;
    facts->name = ast_text(name);
    facts->demangled = demangled(&summary->demangler, facts->name);
    facts->is_alias = callees_start(&facts->callees, function);
    facts->has_total = body || facts->is_alias;
    facts->call_node = totals_node(&summary->totals, ast_atom(name));
    if (summary->totals.nodes.items[facts->call_node].is_known) /* it is defined twice */
        facts->call_node = totals_node(&summary->totals, NULL);
    facts->memory = (struct memory_facts){0};
    facts->instruction_count = facts->registers.count = facts->opcodes.count = 0;
    facts->tables.count = 0;
    if (body) {
        add_statements(summary, body);
        take_counts(summary);
    }
    count_function(summary);
    return true;
}
