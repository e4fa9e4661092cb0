/* The limits on memory and registers that can be judged without compiling. This pass only reads,
 * and runs once all names are bound. Sizes leave out padding, since ptxas chooses the order. */
#include "sema/declarations.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CONSTANT_BANK_BYTES = 65536,
    MAX_THREAD_REGISTERS = 255,
    MIN_THREAD_REGISTERS = 24,
    /* A multiprocessor has four partitions, and a warp takes all its registers from one. */
    PARTITION_COUNT = 4,
    PARTITION_REGISTERS = 16384,
    /* ptxas ignores a .minnctapersm that a multiprocessor cannot hold. These suit every target. */
    RESIDENT_WARPS = 48,
    RESIDENT_BLOCKS = 24
};

struct usage {
    uint64_t constant_bytes, shared_bytes;
    const ptxfe_node *constant_overflow; /* the first name that does not fit the bank */
};

static uint64_t saturating_add(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static void add_declaration(struct usage *usage, const ptxfe_node *declaration)
{
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS) {
        const ptxfe_node *name = ast_children(declarator);
        const struct entity *variable = ast_symbol(name) ? ast_symbol(name)->entity : NULL;
        if (!variable || variable->kind != ENTITY_VARIABLE || variable->declarator != declarator)
            continue;
        if (variable->space == WORD_SHARED)
            usage->shared_bytes = saturating_add(usage->shared_bytes, variable->size);
        if (variable->space == WORD_CONST && variable->linkage != WORD_EXTERN)
            usage->constant_bytes = saturating_add(usage->constant_bytes, variable->size);
        if (usage->constant_bytes > CONSTANT_BANK_BYTES && !usage->constant_overflow)
            usage->constant_overflow = name;
    }
}

static void add_declarations(struct usage *usage, const ptxfe_node *container)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (statement->kind == PTXFE_NODE_DECLARATION)
            add_declaration(usage, statement);
        else if (statement->kind == PTXFE_NODE_BLOCK)
            add_declarations(usage, statement);
    }
}

static void report_constant_overflow(struct checker *checker, const struct usage *usage)
{
    sema_error(checker, usage->constant_overflow,
               "'%.80s' does not fit: .const memory holds %d bytes, and the variables take %" PRIu64
               "; move some to .global",
               ast_text(usage->constant_overflow), CONSTANT_BANK_BYTES, usage->constant_bytes);
}

/* ---- Shared memory ---- */

struct shared_uses {
    struct arena *arena;
    VECTOR(const struct entity *) variables;
};

static void note_shared_use(ptxfe_node *node, void *context)
{
    struct shared_uses *uses = context;
    const struct entity *entity = ast_symbol(node) ? ast_symbol(node)->entity : NULL;
    if (entity && entity->kind == ENTITY_VARIABLE && entity->space == WORD_SHARED && !entity->depth)
        VECTOR_PUSH(uses->arena, &uses->variables, entity);
}

static int compare_addresses(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t) * (const struct entity *const *)left;
    uintptr_t b = (uintptr_t) * (const struct entity *const *)right;
    return (a > b) - (a < b);
}

/* The size of the module's .shared variables that a body names. */
static uint64_t named_shared_bytes(struct checker *checker, ptxfe_node *body)
{
    struct shared_uses uses = {.arena = &checker->scratch};
    sema_visit(body, note_shared_use, &uses);
    const struct entity **variables = uses.variables.items;
    if (uses.variables.count)
        qsort((void *)variables, uses.variables.count, sizeof(void *), compare_addresses);
    uint64_t bytes = 0;
    for (size_t i = 0; i < uses.variables.count; i++)
        if (i == 0 || variables[i] != variables[i - 1])
            bytes = saturating_add(bytes, variables[i]->size);
    return bytes;
}

/* Only a warning: ptxas -c leaves the limit to the linker. */
static void check_shared_memory(struct checker *checker, const ptxfe_node *kernel,
                                uint64_t own_bytes, uint64_t module_bytes)
{
    uint64_t limit = checker->target->shared_kilobytes * (uint64_t)1024;
    if (checker->header_is_broken || saturating_add(own_bytes, module_bytes) <= limit)
        return;
    uint64_t bytes =
        saturating_add(own_bytes, named_shared_bytes(checker, ast_field(kernel, PTXFE_FIELD_BODY)));
    const ptxfe_node *name = ast_field(kernel, PTXFE_FIELD_NAME);
    if (bytes > limit)
        report_warning(checker->diagnostics, ast_span(name),
                       "'%.80s' has %" PRIu64
                       " bytes of static shared memory, but %s allows %" PRIu64
                       "; use an .extern .shared array, whose size is given at launch",
                       ast_text(name), bytes, isa_string(checker->target->name), limit);
}

/* ---- Registers ---- */

/* The product of the values of the last such directive, cut off far above any limit; or 0. */
static uint64_t directive_value(const ptxfe_node *kernel, enum word word)
{
    uint64_t product = 0;
    AST_FOR_FIELD (directive, kernel, PTXFE_FIELD_DIRECTIVES) {
        if (directive->kind != PTXFE_NODE_QUALIFIER || directive->word != word)
            continue;
        product = 1;
        AST_FOR_FIELD (value, directive, PTXFE_FIELD_VALUES)
            if (__builtin_mul_overflow(product, sema_value_of(value), &product) ||
                product > UINT16_MAX)
                product = UINT16_MAX;
    }
    return product;
}

/* The most registers that a thread of this kernel can start with. */
static uint64_t registers_at_launch(const ptxfe_node *kernel)
{
    uint64_t stated = directive_value(kernel, WORD_MAXNREG);
    if (stated)
        return stated < MIN_THREAD_REGISTERS ? MIN_THREAD_REGISTERS : stated;
    uint64_t threads =
        directive_value(kernel, WORD_MAXNTID) + directive_value(kernel, WORD_REQNTID);
    uint64_t warps = (threads + 31) / 32;
    uint64_t blocks = directive_value(kernel, WORD_MINNCTAPERSM);
    if (warps == 0 || warps > RESIDENT_WARPS)
        return MAX_THREAD_REGISTERS;
    if (blocks && blocks <= RESIDENT_BLOCKS && warps * blocks <= RESIDENT_WARPS)
        warps *= blocks;
    uint64_t warps_in_partition = (warps + PARTITION_COUNT - 1) / PARTITION_COUNT;
    return PARTITION_REGISTERS / (32 * warps_in_partition) / 8 * 8;
}

struct register_counts {
    uint64_t most_owned, highest_decrease;
    const ptxfe_node *highest_operand;
};

static void add_register_counts(struct register_counts *counts, const ptxfe_node *block)
{
    AST_FOR_STATEMENTS (statement, block) {
        if (statement->kind == PTXFE_NODE_BLOCK)
            add_register_counts(counts, statement);
        if (statement->kind != PTXFE_NODE_INSTRUCTION ||
            ast_mnemonic(statement)->variant->opcode != PTXFE_OP_SETMAXNREG)
            continue;
        const ptxfe_node *operand = ast_operands(statement).items;
        uint64_t count = sema_is_constant(operand) ? sema_value_of(operand) : 0;
        if (isa_has_modifier(ast_mnemonic(statement)->variant, "inc")) {
            counts->most_owned = count > counts->most_owned ? count : counts->most_owned;
        } else if (count > counts->highest_decrease) {
            counts->highest_decrease = count;
            counts->highest_operand = operand;
        }
    }
}

/* Like ptxas, this takes no account of the order in which the instructions run. */
static void check_register_counts(struct checker *checker, const ptxfe_node *kernel)
{
    struct register_counts counts = {.most_owned = registers_at_launch(kernel)};
    if (!checker->target->suffix || counts.most_owned >= MAX_THREAD_REGISTERS)
        return;
    add_register_counts(&counts, ast_field(kernel, PTXFE_FIELD_BODY));
    bool is_in_range = counts.highest_decrease <= MAX_THREAD_REGISTERS + 1;
    if (counts.most_owned < counts.highest_decrease && is_in_range)
        sema_error(checker, counts.highest_operand,
                   "setmaxnreg.dec cannot raise the count to %" PRIu64
                   ": the threads of '%.80s' never have more than %" PRIu64
                   " registers; write setmaxnreg.inc, or a lower count",
                   counts.highest_decrease, ast_text(ast_field(kernel, PTXFE_FIELD_NAME)),
                   counts.most_owned);
}

static void check_function(struct checker *checker, const ptxfe_node *function,
                           const struct usage *module)
{
    struct usage usage = {.constant_bytes = module->constant_bytes};
    add_declarations(&usage, ast_field(function, PTXFE_FIELD_BODY));
    if (usage.constant_overflow && !module->constant_overflow)
        report_constant_overflow(checker, &usage);
    if (function->word != WORD_ENTRY)
        return;
    check_shared_memory(checker, function, usage.shared_bytes, module->shared_bytes);
    check_register_counts(checker, function);
}

void sema_check_resources(struct checker *checker)
{
    struct usage module = {0};
    add_declarations(&module, &checker->module->root);
    if (module.constant_overflow)
        report_constant_overflow(checker, &module);
    AST_FOR_STATEMENTS (statement, &checker->module->root)
        if (statement->kind == PTXFE_NODE_FUNCTION && ast_field(statement, PTXFE_FIELD_BODY))
            check_function(checker, statement, &module);
}
