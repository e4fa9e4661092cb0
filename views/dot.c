/* Control-flow graphs in Graphviz's DOT. Labels are in its HTML-like form, for the title bars. */
#include "analysis/cfg.h"
#include "bind/bind.h"
#include "unparse/ptx.h"
#include "views/demangle.h"

#include <ptxfe/views.h>

/* Graphviz fails on a node that is too wide or has too many lines. So a long line is folded, and a
 * long block goes on in another box. */
enum { FOLD_COLUMN = 88, LAST_COLUMN = 120, BOX_LINES = 2000, MAX_EDGE_INDICES = 8 };

#define TITLE_COLOR "#dbe7f5"
#define ENTRY_COLOR "#d5ecd4"
#define TAKEN_COLOR "#2e7d32"
#define NOT_TAKEN_COLOR "#c62828"
#define INDEXED_COLOR "#1565c0"
#define LINE_BREAK "<br align=\"left\"/>"

struct drawing {
    const ptxfe_module *module;
    struct output *out;
    struct output text;   /* leads to `out` by way of write_as_label */
    size_t column, lines; /* in the current box */

    struct arena arena; /* for one function */
    struct demangler demangler;
    struct cfg cfg;
    size_t function_number;
    uint32_t *last_boxes; /* by block: how many boxes follow its first */
};

/* ---- Text ---- */

/* Graphviz gives the backslash a meaning even here: \N is the name of the node. */
static const char *entity_for(char byte)
{
    switch (byte) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\\':
        return "\\\\";
    default:
        return NULL;
    }
}

static bool write_as_label(void *context, const char *bytes, size_t length)
{
    struct drawing *drawing = context;
    size_t written = 0;
    for (size_t i = 0; i < length; i++, drawing->column++) {
        bool folds = drawing->column >= FOLD_COLUMN &&
                     (bytes[i] == ' ' || (drawing->column >= LAST_COLUMN && !(bytes[i] & 0x80)));
        const char *entity = entity_for(bytes[i]);
        if (!folds && !entity)
            continue;
        output_bytes(drawing->out, bytes + written, i - written);
        written = i + (entity != NULL);
        if (folds) {
            output_text(drawing->out, LINE_BREAK "\n    ");
            drawing->column = 0;
            drawing->lines++;
        }
        if (entity)
            output_text(drawing->out, entity);
    }
    output_bytes(drawing->out, bytes + written, length - written);
    return true;
}

static void end_text(struct drawing *drawing)
{
    output_overflow(&drawing->text, "", 0);
    drawing->column = 0;
}

static void write_text(struct drawing *drawing, const char *text)
{
    output_escaped(&drawing->text, text, strlen(text));
    end_text(drawing);
}

/* ---- Blocks ---- */

static void write_id(const struct drawing *drawing, uint32_t block, uint32_t box)
{
    output_char(drawing->out, 'f');
    output_number(drawing->out, drawing->function_number);
    output_text(drawing->out, "_b");
    output_number(drawing->out, block);
    if (box) {
        output_char(drawing->out, '_');
        output_number(drawing->out, box);
    }
}

static void write_title(struct drawing *drawing, uint32_t index, uint32_t box)
{
    const ptxfe_node *label = drawing->cfg.blocks.items[index].label;
    struct output *out = drawing->out;
    output_text(out, index ? "<tr><td bgcolor=\"" TITLE_COLOR "\" align=\"left\"><b>"
                           : "<tr><td bgcolor=\"" ENTRY_COLOR "\" align=\"left\"><b>");
    if (label) {
        write_text(drawing, ast_text(ast_name_in(label)));
    } else if (index) {
        output_text(out, "block ");
        output_number(out, index);
    } else {
        output_text(out, "entry");
    }
    output_text(out, box ? ", continued</b></td></tr>" : "</b></td></tr>");
}

/* Takes from the block the instructions that it has written. */
static void write_box(struct drawing *drawing, uint32_t index, uint32_t box,
                      ptxfe_basic_block *block)
{
    struct output *out = drawing->out;
    output_spaces(out, 4);
    write_id(drawing, index, box);
    output_text(out, " [label=<<table bgcolor=\"white\" cellborder=\"0\" cellspacing=\"0\" "
                     "cellpadding=\"4\">");
    write_title(drawing, index, box);
    if (block->instruction_count) {
        output_text(out, "<tr><td align=\"left\">\n");
        for (drawing->lines = 0; block->instruction_count && drawing->lines < BOX_LINES;
             drawing->lines++, block->instruction_count--) {
            ptx_print_line(&drawing->text, *block->instructions++);
            end_text(drawing);
            output_text(out, LINE_BREAK "\n");
        }
        output_text(out, "</td></tr>");
    }
    output_text(out, "</table>>];\n");
}

static void start_edge(const struct drawing *drawing, uint32_t from, uint32_t to, uint32_t to_box)
{
    output_spaces(drawing->out, 4);
    write_id(drawing, from, drawing->last_boxes[from]);
    output_text(drawing->out, " -> ");
    write_id(drawing, to, to_box);
}

static void write_block(struct drawing *drawing, uint32_t index)
{
    ptxfe_basic_block block = cfg_block(&drawing->cfg, index);
    write_box(drawing, index, 0, &block);
    for (uint32_t box = 1; block.instruction_count; box++) {
        write_box(drawing, index, box, &block);
        start_edge(drawing, index, index, box);
        output_text(drawing->out, " [style=dotted];\n");
        drawing->last_boxes[index] = box;
    }
}

/* ---- Edges ---- */

static void start_label(struct output *out, const char *color)
{
    output_text(out, " [color=\"");
    output_text(out, color);
    output_text(out, "\", fontcolor=\"");
    output_text(out, color);
    output_text(out, "\", label=< ");
}

/* The guard of the jump that an edge depends on, or NULL. */
static const ptxfe_node *condition_of(const struct cfg *cfg, const ptxfe_edge *edge)
{
    ptxfe_basic_block from = cfg_block(cfg, edge->from);
    if (from.successor_count < 2 || !from.instruction_count)
        return NULL;
    const ptxfe_node *jump = from.instructions[from.instruction_count - 1];
    return ast_variant(jump)->form ? ast_guard(jump) : NULL;
}

/* Such as "!%p1", "ret" or "%p1: ret". */
static void write_edge_label(struct drawing *drawing, const ptxfe_edge *edge)
{
    static const char words[][5] = {
        [PTXFE_EDGE_RETURN] = "ret", [PTXFE_EDGE_EXIT] = "exit", [PTXFE_EDGE_TRAP] = "trap"};
    const ptxfe_node *guard = condition_of(&drawing->cfg, edge);
    const char *word = words[edge->kind];
    bool is_taken = edge->kind != PTXFE_EDGE_NEXT;
    if (!guard && !*word)
        return;
    if (guard) {
        bool is_negated = guard->kind == PTXFE_NODE_UNARY;
        start_label(drawing->out, is_taken ? TAKEN_COLOR : NOT_TAKEN_COLOR);
        output_text(drawing->out, is_negated == is_taken ? "!" : "");
        write_text(drawing, ast_text(is_negated ? ast_child(guard, 0) : guard));
        output_text(drawing->out, *word ? ": " : "");
    } else {
        output_text(drawing->out, " [label=< ");
    }
    output_text(drawing->out, word);
    output_text(drawing->out, " >]");
}

/* The entries of one list that lead to one block share an arrow. Returns how many there are. */
static size_t write_indices(struct output *out, const ptxfe_edge *edges, size_t available)
{
    size_t count = 0;
    start_label(out, INDEXED_COLOR);
    for (; count < available && edges[count].from == edges->from && edges[count].to == edges->to &&
           edges[count].kind == PTXFE_EDGE_INDEXED;
         count++) {
        if (count >= MAX_EDGE_INDICES)
            continue;
        output_text(out, count ? ", " : "");
        output_number(out, edges[count].index);
    }
    if (count > MAX_EDGE_INDICES) {
        output_text(out, " and ");
        output_number(out, count - MAX_EDGE_INDICES);
        output_text(out, " more");
    }
    output_text(out, " >]");
    return count;
}

static void write_edges(struct drawing *drawing)
{
    size_t count = drawing->cfg.successors.count;
    for (size_t i = 0; i < count; i++) {
        const ptxfe_edge *edge = &drawing->cfg.predecessors[i];
        start_edge(drawing, edge->from, edge->to, 0);
        if (edge->kind == PTXFE_EDGE_INDEXED)
            i += write_indices(drawing->out, edge, count - i) - 1;
        else
            write_edge_label(drawing, edge);
        output_text(drawing->out, ";\n");
    }
}

/* ---- Functions ---- */

static void write_function(struct drawing *drawing, const ptxfe_node *function)
{
    struct output *out = drawing->out;
    const char *name = ast_text(ast_name_in(function));
    const char *plain_name = demangled(&drawing->demangler, name);
    if (bind_try(drawing->module, ast_function_unit_of(function)) != PTXFE_OK)
        arena_out_of_memory(&out->scratch);
    drawing->cfg = cfg_build(&drawing->arena, function);
    drawing->last_boxes =
        arena_calloc(&drawing->arena, drawing->cfg.blocks.count, sizeof(uint32_t));

    output_text(out, "  subgraph cluster_");
    output_number(out, drawing->function_number);
    output_text(out,
                function->word == WORD_ENTRY ? " {\n    label=<.entry " : " {\n    label=<.func ");
    write_text(drawing, name);
    if (plain_name) {
        output_text(out, LINE_BREAK);
        write_text(drawing, plain_name);
    }
    if (drawing->cfg.has_unknown_paths)
        output_text(
            out, LINE_BREAK
            "<i>arrows may be missing: a jump names no label, or a statement did not parse</i>");
    output_text(out, LINE_BREAK ">;\n");

    uint32_t exit = cfg_exit(&drawing->cfg);
    for (uint32_t block = 0; block < exit; block++)
        write_block(drawing, block);
    if (cfg_block(&drawing->cfg, exit).predecessor_count) {
        output_spaces(out, 4);
        write_id(drawing, exit, 0);
        output_text(out,
                    " [label=\"end\", shape=oval, height=0.3, style=filled, fillcolor=white];\n");
    }
    write_edges(drawing);
    output_text(out, "  }\n");
    arena_free(&drawing->arena);
    drawing->function_number++;
}

static void write_graph(struct output *out, void *job)
{
    struct drawing *drawing = job;
    size_t size = (size_t)(out->limit - out->buffer);
    char *buffer = arena_alloc(&out->scratch, size);
    drawing->out = out;
    drawing->text = (struct output){.next = buffer,
                                    .limit = buffer + size,
                                    .buffer = buffer,
                                    .writer = write_as_label,
                                    .context = drawing};
    drawing->arena.escape = drawing->text.scratch.escape = out->scratch.escape;
    output_text(out,
                "digraph ptx {\n"
                "  graph [fontname=\"Courier\", fontsize=12, labeljust=l, ranksep=0.3,\n"
                "         style=\"rounded,filled\", color=\"#c8c8c8\", fillcolor=\"#f7f7f7\"];\n"
                "  node [fontname=\"Courier\", fontsize=10, shape=plain, color=\"#607080\"];\n"
                "  edge [fontname=\"Courier\", fontsize=10, arrowsize=0.7, color=\"#404040\"];\n");
    AST_FOR_STATEMENTS (statement, &drawing->module->root) {
        const ptxfe_node *body = ast_body(statement);
        if (!body)
            continue;
        ast_open_list(body);
        if (ast_is_definition(statement))
            write_function(drawing, statement);
        while (ast_next_piece(body)) /* a section of an outline may yet have a syntax error */
            continue;
    }
    output_text(out, "}\n");
}

ptxfe_status ptxfe_write_cfg(const ptxfe_module *module, ptxfe_writer *writer, void *context)
{
    struct drawing drawing = {.module = module};
    ptxfe_status status = output_run(writer, context, write_graph, &drawing);
    arena_free(&drawing.arena);
    arena_free(&drawing.text.scratch);
    demangler_free(&drawing.demangler);
    return status;
}
