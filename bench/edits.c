/* Times passes that edit a module, as multiples of one parse and check. Each runs in a process of
 * its own, and its figures include that parse and check, and a last check. */
#include <ptxfe/ptxfe.h>

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void require(const ptxfe_module *module, ptxfe_status status)
{
    if (status == PTXFE_OK)
        return;
    const char *reason = module ? ptxfe_edit_error(module) : NULL;
    fprintf(stderr, "edits: %s\n", reason ? reason : ptxfe_status_text(status));
    exit(1);
}

/* ---- Passes over functions ---- */

static ptxfe_step check_analyse_and_edit(ptxfe_node *function, void *module)
{
    ptxfe_flow *flow = NULL;
    ptxfe_node *const *dead = NULL;
    const ptxfe_symbol *const *live = NULL;
    size_t count = 0;
    if (!ptxfe_last(function))
        return PTXFE_SKIP;
    require(module, ptxfe_check(module, NULL));
    require(module, ptxfe_flow_new(module, function, &flow));
    require(module, ptxfe_flow_live_registers(flow, 0, PTXFE_BLOCK_END, &live, &count));
    require(module, ptxfe_flow_dead_instructions(flow, &dead, &count));
    for (size_t i = 0; i < count; i++)
        require(module, ptxfe_remove(module, dead[i]));
    ptxfe_flow_free(flow);
    const char *time = ptxfe_fresh_register(module, function, "u32");
    require(module, time ? PTXFE_OK : PTXFE_INVALID);
    require(module,
            ptxfe_prepend(module, function, ptxfe_fragmentf(module, "mov.u32 %s, %%clock;", time)));
    return PTXFE_SKIP;
}

typedef void symbol_edit(ptxfe_module *module, const ptxfe_symbol *symbol, ptxfe_symbol_kind kind);

/* The members of a range come one by one, which is the slow way to rename them. */
static ptxfe_step edit_symbols(ptxfe_module *module, const ptxfe_node *function, symbol_edit *edit)
{
    size_t count = 0;
    if (ptxfe_symbols_of(module, function, NULL, 0, &count) != PTXFE_OK)
        return PTXFE_SKIP;
    ptxfe_symbol **symbols = (ptxfe_symbol **)calloc(count + 1, sizeof *symbols);
    require(module, symbols ? ptxfe_symbols_of(module, function, symbols, count, &count)
                            : PTXFE_OUT_OF_MEMORY);
    for (size_t i = 0; i < count; i++)
        if (ptxfe_symbol_range(symbols[i]) != symbols[i])
            edit(module, symbols[i], ptxfe_symbol_info_of(symbols[i]).kind);
    free((void *)symbols);
    return PTXFE_SKIP;
}

static void rename_symbol(ptxfe_module *module, const ptxfe_symbol *symbol, ptxfe_symbol_kind kind)
{
    static size_t label_count; /* in all functions, since debug data may name any label */
    ptxfe_node *function = NULL;
    size_t number = 0;
    char name[32];
    if (kind == PTXFE_SYMBOL_LABEL)
        number = label_count++;
    else if (kind == PTXFE_SYMBOL_REGISTER)
        require(module, ptxfe_symbol_place(symbol, &function, &number));
    else
        return;
    snprintf(name, sizeof name, "%s%zu", kind == PTXFE_SYMBOL_LABEL ? "$block" : "%value", number);
    require(module, ptxfe_rename(module, symbol, name));
}

static ptxfe_step rename_all(ptxfe_node *function, void *module)
{
    return edit_symbols(module, function, rename_symbol);
}

static void replace_uses(ptxfe_module *module, const ptxfe_symbol *symbol, ptxfe_symbol_kind kind)
{
    if (kind == PTXFE_SYMBOL_REGISTER)
        require(module, ptxfe_replace_uses(module, symbol, ptxfe_new_name(module, symbol)));
}

static ptxfe_step replace_all_uses(ptxfe_node *function, void *module)
{
    return edit_symbols(module, function, replace_uses);
}

static ptxfe_step copy_function(ptxfe_node *function, void *module)
{
    const char *name = ptxfe_last(function) ? ptxfe_fresh_name(module, "copy") : NULL;
    if (name)
        require(module, ptxfe_insert_after(module, function,
                                           ptxfe_copy_function(module, function, name, NULL)));
    return PTXFE_SKIP;
}

static ptxfe_step add_parameter(ptxfe_node *function, void *module)
{
    if (ptxfe_is_kernel(function))
        require(module, ptxfe_add_parameter(module, function, ".param .u64 added_log"));
    return PTXFE_SKIP;
}

/* ---- Passes over instructions ---- */

static ptxfe_step move_up(ptxfe_node *instruction, void *module)
{
    ptxfe_node *previous = ptxfe_previous(instruction);
    if (ptxfe_kind_of(previous) == PTXFE_NODE_INSTRUCTION &&
        ptxfe_opcode_of(previous) != PTXFE_OP_CALL && ptxfe_opcode_of(instruction) != PTXFE_OP_CALL)
        require(module, ptxfe_move_before(module, previous, instruction));
    return PTXFE_CONTINUE;
}

static ptxfe_step replace_by_copy(ptxfe_node *instruction, void *module)
{
    require(module,
            ptxfe_replace(module, instruction, ptxfe_copy(module, instruction, instruction, NULL)));
    return PTXFE_CONTINUE;
}

static ptxfe_step set_operand(ptxfe_node *instruction, void *module)
{
    const ptxfe_node *operand = ptxfe_operand_at(instruction, 0);
    if (operand)
        require(module, ptxfe_set_operand(module, instruction, 0, operand));
    return PTXFE_CONTINUE;
}

/* It asks about each new name at once, which must not bind the whole function again. */
static ptxfe_step add_register_and_label(ptxfe_node *instruction, void *module)
{
    ptxfe_symbol *symbol = NULL;
    if (ptxfe_opcode_of(instruction) != PTXFE_OP_ADD)
        return PTXFE_CONTINUE;
    const char *name = ptxfe_fresh_register(module, ptxfe_function_of(instruction), "u32");
    const char *label = ptxfe_fresh_label(module);
    require(module, name && label ? PTXFE_OK : PTXFE_INVALID);
    require(module, ptxfe_insert_before(
                        module, instruction,
                        ptxfe_fragmentf(module, "bra %s; mov.u32 %s, 0; %s:", label, name, label)));
    require(module, ptxfe_lookup(module, instruction, name, &symbol));
    return PTXFE_CONTINUE;
}

/* ---- Timing ---- */

static const struct pass {
    const char *name;
    ptxfe_visitor visitor;
} passes[] = {{"check, analyse and edit each function", {.function = check_analyse_and_edit}},
              {"rename each register and label", {.function = rename_all}},
              {"replace the uses of each register", {.function = replace_all_uses}},
              {"copy each function", {.function = copy_function}},
              {"add a parameter to each kernel", {.function = add_parameter}},
              {"move each instruction", {.instruction = move_up}},
              {"replace each instruction by a copy", {.instruction = replace_by_copy}},
              {"set an operand of each instruction", {.instruction = set_operand}},
              {"add a register and a label at each add", {.instruction = add_register_and_label}}};

static void run(const char *path, const struct pass *pass)
{
    ptxfe_module *module = NULL;
    require(NULL, ptxfe_parse_file(path, NULL, &module));
    require(module, ptxfe_check(module, NULL));
    if (pass)
        ptxfe_walk(ptxfe_module_root(module), &pass->visitor, module);
    require(module, ptxfe_check(module, NULL));
    ptxfe_module_free(module);
}

struct cost {
    double seconds, memory;
};

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* The least processor time of a few runs, and the peak of resident memory. */
static struct cost measure(const char *path, const struct pass *pass)
{
    struct cost best = {0};
    for (int round = 0; round < 3; round++) {
        struct rusage usage;
        int status = 0;
        fflush(stdout);
        pid_t child = fork();
        if (!child) {
            run(path, pass);
            exit(0);
        }
        if (child < 0 || wait4(child, &status, 0, &usage) != child || status)
            exit(1);
        double seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
        if (!round || seconds < best.seconds)
            best = (struct cost){seconds, (double)usage.ru_maxrss};
    }
    return best;
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fputs("usage: edits FILE [WORDS IN THE NAME OF A PASS]\n", stderr);
        return 2;
    }
    struct cost base = measure(argv[1], NULL);
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
        if (argc == 3 && !strstr(passes[i].name, argv[2]))
            continue;
        struct cost cost = measure(argv[1], &passes[i]);
        printf("  %-40s %5.2fx the time, %5.2fx the memory\n", passes[i].name,
               cost.seconds / base.seconds, cost.memory / base.memory);
    }
    return 0;
}
