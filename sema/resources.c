/* The limits on memory and registers that can be judged without compiling. Sizes leave out padding,
 * since ptxas chooses the order. */
#include "sema/resources.h"

#include "sema/report.h"

#include <inttypes.h>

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

void sema_count_storage(struct checker *checker, const struct entity *variable)
{
    struct body_state *body = &checker->body;
    if (variable->space == WORD_SHARED && variable->size && variable->is_local) {
        checker->verdict->shared_bytes =
            saturating_add(checker->verdict->shared_bytes, variable->size);
        checker->memory->has_shared_in_bodies = true;
    } else if (variable->space == WORD_SHARED && variable->size) {
        checker->memory->has_shared_variables = true;
    }
    if (variable->space != WORD_CONST || variable->linkage == WORD_EXTERN)
        return;
    checker->verdict->has_constant_memory = true;
    body->constant_bytes = saturating_add(body->constant_bytes, variable->size);
    if (saturating_add(checker->memory->constant_bytes, body->constant_bytes) >
            CONSTANT_BANK_BYTES &&
        !body->constant_overflow)
        body->constant_overflow = variable->name;
}

static void report_constant_overflow(struct checker *checker)
{
    const ptxfe_node *name = checker->body.constant_overflow;
    sema_error(checker, CODE_CONSTANT_MEMORY, name,
               "'%.80s' does not fit: .const memory holds %d bytes, and the variables take %" PRIu64
               "; move some to .global",
               ast_text(name), CONSTANT_BANK_BYTES,
               saturating_add(checker->memory->constant_bytes, checker->body.constant_bytes));
}

void sema_check_constant_bank(struct checker *checker)
{
    checker->memory->constant_bytes = 0;
    AST_FOR_STATEMENTS (statement, &checker->module->root) {
        if (statement->kind != PTXFE_NODE_DECLARATION)
            continue;
        AST_FOR_FIELD (declarator, statement, PTXFE_FIELD_DECLARATORS) {
            const struct entity *variable = entity_of(ast_child(declarator, 0));
            if (variable && variable->name == ast_child(declarator, 0))
                sema_count_storage(checker, variable);
        }
    }
    if (checker->body.constant_overflow)
        report_constant_overflow(checker);
    checker->memory->constant_bytes = checker->body.constant_bytes;
    sema_end_body(checker);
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
            if (__builtin_mul_overflow(product, ast_value_of(value), &product) ||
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
            ast_variant(statement)->opcode != PTXFE_OP_SETMAXNREG)
            continue;
        const ptxfe_node *operand = nodes_at(ast_operands(statement), 0);
        uint64_t count = ast_is_constant(operand) ? ast_value_of(operand) : 0;
        if (isa_has_modifier(ast_variant(statement), "inc")) {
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
    if (!checker->dialect.target->suffix || counts.most_owned >= MAX_THREAD_REGISTERS)
        return;
    add_register_counts(&counts, ast_field(kernel, PTXFE_FIELD_BODY));
    bool is_in_range = counts.highest_decrease <= MAX_THREAD_REGISTERS + 1;
    if (counts.most_owned < counts.highest_decrease && is_in_range)
        sema_error(checker, CODE_REGISTER_COUNT, counts.highest_operand,
                   "setmaxnreg.dec cannot raise the count to %" PRIu64
                   ": the threads of '%.80s' never have more than %" PRIu64
                   " registers; write setmaxnreg.inc, or a lower count",
                   counts.highest_decrease, ast_text(ast_field(kernel, PTXFE_FIELD_NAME)),
                   counts.most_owned);
}

void sema_check_resources(struct checker *checker, const ptxfe_node *function)
{
    if (checker->body.constant_overflow && checker->memory->constant_bytes <= CONSTANT_BANK_BYTES)
        report_constant_overflow(checker);
    if (function->word == WORD_ENTRY)
        check_register_counts(checker, function);
}
