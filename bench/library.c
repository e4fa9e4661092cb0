/* Times the library's calls on one module, in one process. */
#include <ptxfe/ptxfe.h>

#include <jansson.h>
#include <stdlib.h>
#include <time.h>

struct bench {
    const char *path;
    ptxfe_module *module;
    char *json;
    size_t json_length, count;
};

static bool discard(void *context, const char *bytes, size_t length)
{
    (void)bytes;
    ((struct bench *)context)->count += length;
    return true;
}

static ptxfe_status parse(struct bench *bench)
{
    return ptxfe_parse_file(bench->path, NULL, &bench->module);
}

static ptxfe_status check(struct bench *bench)
{
    return ptxfe_check(bench->module, NULL);
}

static ptxfe_step count_node(ptxfe_node *node, void *context)
{
    ((struct bench *)context)->count += ptxfe_kind_of(node) == PTXFE_NODE_NAME;
    return PTXFE_CONTINUE;
}

static ptxfe_status walk(struct bench *bench)
{
    ptxfe_walk(ptxfe_module_root(bench->module), &(ptxfe_visitor){.enter = count_node}, bench);
    return PTXFE_OK;
}

static ptxfe_step analyse_function(ptxfe_node *function, void *module)
{
    if (!ptxfe_child(function, PTXFE_FIELD_BODY))
        return PTXFE_SKIP;
    ptxfe_flow *flow = NULL;
    ptxfe_node *const *dead = NULL;
    size_t answer = 0;
    bool is_done = ptxfe_flow_new(module, function, &flow) == PTXFE_OK &&
                   ptxfe_flow_dominator(flow, PTXFE_DOMINATORS, 0, &answer) == PTXFE_OK &&
                   ptxfe_flow_dead_instructions(flow, &dead, &answer) == PTXFE_OK;
    ptxfe_flow_free(flow);
    return is_done ? PTXFE_SKIP : PTXFE_STOP;
}

static ptxfe_status analyse(struct bench *bench)
{
    ptxfe_visitor visitor = {.function = analyse_function};
    return ptxfe_walk(ptxfe_module_root(bench->module), &visitor, bench->module) ? PTXFE_OK
                                                                                 : PTXFE_INVALID;
}

static ptxfe_status print(struct bench *bench)
{
    return ptxfe_print(ptxfe_module_root(bench->module), 0, discard, bench);
}

static ptxfe_status write_json(struct bench *bench)
{
    FILE *stream = open_memstream(&bench->json, &bench->json_length);
    if (!stream)
        return PTXFE_OUT_OF_MEMORY;
    ptxfe_status status =
        ptxfe_write_json(ptxfe_module_root(bench->module), 0, ptxfe_write_to_stream, stream);
    return fclose(stream) == 0 ? status : PTXFE_OUT_OF_MEMORY;
}

static ptxfe_status read_json(struct bench *bench)
{
    ptxfe_module *copy = NULL;
    ptxfe_status status = ptxfe_read_json(bench->json, bench->json_length, NULL, &copy);
    ptxfe_module_free(copy);
    return status;
}

/* The baseline for reading JSON. */
static ptxfe_status load_json(struct bench *bench)
{
    json_t *document = json_loadb(bench->json, bench->json_length, 0, NULL);
    ptxfe_status status = document ? PTXFE_OK : PTXFE_INVALID;
    json_decref(document);
    return status;
}

static ptxfe_step mark_access(ptxfe_node *instruction, void *module)
{
    ptxfe_access access;
    if (!ptxfe_access_of(instruction, &access))
        return PTXFE_CONTINUE;
    ptxfe_status status =
        ptxfe_insert_before(module, instruction, ptxfe_fragment(module, "pmevent 1;"));
    return status == PTXFE_OK ? PTXFE_CONTINUE : PTXFE_STOP;
}

/* It runs before the JSON steps, whose millions of frees slow the next calls to malloc. */
static ptxfe_status edit(struct bench *bench)
{
    ptxfe_visitor visitor = {.instruction = mark_access};
    return ptxfe_walk(ptxfe_module_root(bench->module), &visitor, bench->module) ? PTXFE_OK
                                                                                 : PTXFE_INVALID;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        ptxfe_status (*run)(struct bench *bench);
    } steps[] = {
        {"parse", parse},           {"check", check},         {"walk", walk},
        {"analyses", analyse},      {"print", print},         {"edit", edit},
        {"write JSON", write_json}, {"read JSON", read_json}, {"Jansson's load", load_json}};
    if (argc != 2) {
        fputs("usage: library FILE\n", stderr);
        return 2;
    }
    struct bench bench = {.path = argv[1]};
    ptxfe_status status = PTXFE_OK;
    fputs("  in process, MB of PTX a second:", stdout);
    for (size_t i = 0; i < sizeof steps / sizeof *steps && status == PTXFE_OK; i++) {
        clock_t start = clock();
        status = steps[i].run(&bench);
        double seconds = (double)(clock() - start + 1) / CLOCKS_PER_SEC;
        size_t length = 0;
        if (status == PTXFE_OK && ptxfe_module_source(bench.module, &length))
            printf(" %s %.1f;", steps[i].name, (double)length / 1e6 / seconds);
        else
            printf(" %s: %s", steps[i].name, ptxfe_status_text(status));
    }
    putchar('\n');
    free(bench.json);
    ptxfe_module_free(bench.module);
    return status != PTXFE_OK;
}
