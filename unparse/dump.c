/* The tree dump, full and compact. ast/kinds.h says what each node has. */
#include "ast/form.h"
#include "ast/module.h"
#include "ast/schema.h"
#include "unparse/ptx.h"

#include <ptxfe/print.h>

struct dumper {
    struct output *out;
    const ptxfe_node *root;
    struct source_cursor cursor;
    ptxfe_dump_style style;
    unsigned flags;
    uint32_t line_end;  /* the cursor's line goes on at least to here */
    char line_text[32]; /* how a place on it starts: " <12:" */
    size_t line_text_length;
};

static bool is_stripped(const struct dumper *dumper, const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_COMMENT && dumper->flags & PTXFE_STRIP_COMMENTS;
}

/* A node's fields are named by the schema, but an operand by its instruction's form and a
 * qualifier by its class. */
static const char *label_of(const ptxfe_node *child, const struct isa_operand *operand,
                            bool is_full)
{
    if (operand)
        return operand->name;
    if (child->kind == PTXFE_NODE_QUALIFIER && word_class(child->word) == CLASS_TUNING)
        return "directive";
    if (child->kind == PTXFE_NODE_QUALIFIER)
        return word_class_name(word_class(child->word));
    /* In a list, a node's kind says all that its field would. */
    bool is_plain =
        ast_is_one_of(child, KIND_BIT(DECLARATION) | KIND_BIT(DECLARATOR) | KIND_BIT(DIMENSION));
    return is_plain && is_full ? NULL : ast_field_names[child->field];
}

static const struct isa_operand *operand_of(const ptxfe_node *parent, const ptxfe_node *child,
                                            const struct isa_operand *parent_operand)
{
    if (child->field != PTXFE_FIELD_OPERANDS)
        return ast_isa_part(parent, parent_operand, nodes_index_of(ast_children(parent), child));
    const struct isa_operand *operands = ast_variant(parent)->operands;
    return operands ? &operands[nodes_index_of(ast_operands(parent), child)] : NULL;
}

/* Names and numbers need no escapes, and so no printer. */
static void write_leaf(struct output *out, const ptxfe_node *leaf)
{
    if (ast_is_one_of(leaf, AST_ATOM_KINDS))
        output_bytes(out, ast_atom(leaf)->text, ast_atom(leaf)->length);
    else if (ast_is_one_of(leaf, KIND_BIT(INTEGER) | KIND_BIT(FLOAT)))
        ptx_write_number(out, leaf);
    else
        ptx_print_line(out, leaf);
}

static inline void write_label(struct output *out, const char *label)
{
    output_text(out, label);
    output_bytes(out, ": ", 2);
}

/* A search is cut short, so that a file of one long line takes linear time. */
static void go_to_line_of(struct dumper *dumper, uint32_t offset)
{
    enum { LONGEST_SEARCH = 256 };
    const struct source *source = dumper->cursor.source;
    source_cursor_seek(&dumper->cursor, offset);
    const char *at = source->text + dumper->cursor.offset;
    size_t left = source->length - dumper->cursor.offset;
    const char *end = memchr(at, source->line_end, left < LONGEST_SEARCH ? left : LONGEST_SEARCH);
    dumper->line_end = (uint32_t)((end ? end : at) - source->text);

    struct output text = {.next = dumper->line_text,
                          .limit = dumper->line_text + sizeof dumper->line_text};
    output_bytes(&text, " <", 2);
    output_number(&text, dumper->cursor.line);
    output_char(&text, ':');
    dumper->line_text_length = (size_t)(text.next - dumper->line_text);
}

static void write_place(struct dumper *dumper, const ptxfe_node *node)
{
    const char *name = dumper->cursor.source->name;
    if (node->kind == PTXFE_NODE_MODULE) {
        output_char(dumper->out, ' ');
        output_escaped(dumper->out, name, strlen(name));
    }
    if (node->kind == PTXFE_NODE_MODULE || node->start == PTXFE_NO_OFFSET)
        return;
    struct source_cursor *cursor = &dumper->cursor;
    if (node->start < cursor->offset || node->start >= dumper->line_end)
        go_to_line_of(dumper, node->start);
    else
        cursor->offset = node->start;
    output_start_of(dumper->out, dumper->line_text, sizeof dumper->line_text,
                    dumper->line_text_length);
    output_number(dumper->out, source_cursor_column(cursor));
    output_char(dumper->out, '>');
}

static void write_modifier(struct output *out, const struct isa_modifier *modifier)
{
    write_label(out, modifier->slot ? modifier->slot : "modifier");
    output_text(out, modifier->value);
}

/* A qualifier's label says what its word is, unless the word is the label: `align: 4`. */
static void write_qualifier(struct output *out, const ptxfe_node *qualifier)
{
    bool has_word = qualifier->word != WORD_ALIGN;
    if (has_word)
        output_text(out, word_name(qualifier->word));
    AST_FOR_CHILDREN (value, qualifier) {
        if (has_word)
            output_char(out, ' ');
        ptx_print_line(out, value);
    }
}

static void write_kind(struct output *out, const ptxfe_node *node)
{
    OUTPUT_ARRAY(out, ast_schema[node->kind].name);
    const char *detail = word_name(node->word);
    if (node->kind == PTXFE_NODE_INSTRUCTION)
        detail = ast_variant(node)->opcode_name;
    if (*detail) {
        output_char(out, ' ');
        output_text(out, detail);
    }
}

static void dump_tree(struct dumper *dumper, const ptxfe_node *node, const char *label,
                      const struct isa_operand *operand, size_t indent);

static void dump_mnemonic(struct output *out, const struct isa_variant *variant, size_t indent)
{
    output_spaces(out, indent);
    write_label(out, "form");
    output_text(out, variant->form_name ? variant->form_name : "unknown");
    output_char(out, '\n');
    for (size_t i = 0; i < variant->modifier_count; i++) {
        output_spaces(out, indent);
        write_modifier(out, &variant->modifiers[i]);
        output_char(out, '\n');
    }
}

static void dump_children(struct dumper *dumper, const ptxfe_node *node,
                          const struct isa_operand *operand, size_t indent)
{
    AST_FOR_CHILDREN (child, node) {
        const struct isa_operand *own = operand || child->field == PTXFE_FIELD_OPERANDS
                                            ? operand_of(node, child, operand)
                                            : NULL;
        if (child->kind == PTXFE_NODE_MNEMONIC)
            dump_mnemonic(dumper->out, child->variant, indent);
        else
            dump_tree(dumper, child, label_of(child, own, true), own, indent);
    }
}

static void dump_tree(struct dumper *dumper, const ptxfe_node *node, const char *label,
                      const struct isa_operand *operand, size_t indent)
{
    struct output *out = dumper->out;
    if (is_stripped(dumper, node))
        return;
    output_spaces(out, indent);
    if (label)
        write_label(out, label);
    if (node->kind == PTXFE_NODE_QUALIFIER) {
        write_qualifier(out, node);
    } else if (ast_is_one_of(node, AST_LEAF_KINDS) && label) {
        write_leaf(out, node);
        output_bytes(out, " (", 2);
        OUTPUT_ARRAY(out, ast_schema[node->kind].name);
        output_char(out, ')');
    } else if (ast_is_one_of(node, AST_LEAF_KINDS)) {
        write_label(out, ast_schema[node->kind].name);
        ptx_print_line(out, node);
    } else {
        write_kind(out, node);
    }
    write_place(dumper, node);
    output_char(out, '\n');

    if (ast_is_one_of(node, AST_LIST_KINDS)) {
        AST_FOR_ALL_PIECES (statement, node)
            dump_tree(dumper, statement, NULL, NULL, indent + 2);
    } else if (ast_has_branch(node) && node->kind != PTXFE_NODE_QUALIFIER) {
        dump_children(dumper, node, operand, indent + 2);
    }
}

static void write_compact_part(struct output *out, const ptxfe_node *statement,
                               const ptxfe_node *part)
{
    if (part->kind == PTXFE_NODE_MNEMONIC) {
        for (size_t i = 0; i < part->variant->modifier_count; i++) {
            output_bytes(out, "  ", 2);
            write_modifier(out, &part->variant->modifiers[i]);
        }
        return;
    }
    bool continues_list = part != ast_field(statement, part->field) &&
                          part->field != PTXFE_FIELD_OPERANDS && part->kind != PTXFE_NODE_QUALIFIER;
    output_bytes(out, continues_list ? ", " : "  ", 2);
    if (!continues_list)
        write_label(out, label_of(part, operand_of(statement, part, NULL), false));
    if (part->kind == PTXFE_NODE_QUALIFIER)
        write_qualifier(out, part);
    else
        ptx_print_line(out, part);
}

static void dump_compact(struct dumper *dumper, const ptxfe_node *node, size_t indent)
{
    struct output *out = dumper->out;
    const ptxfe_node *body = ast_is_one_of(node, AST_LIST_KINDS) ? node : NULL;
    if (is_stripped(dumper, node))
        return;
    output_spaces(out, indent);
    write_kind(out, node);
    write_place(dumper, node);
    if (ast_has_branch(node)) {
        AST_FOR_CHILDREN (part, node) {
            if (part->kind == PTXFE_NODE_BLOCK)
                body = part;
            else if (!is_stripped(dumper, part))
                write_compact_part(out, node, part);
        }
    } else if (!body) {
        output_bytes(out, "  ", 2);
        ptx_print_line(out, node);
    }
    output_char(out, '\n');
    if (body) {
        AST_FOR_ALL_PIECES (statement, body)
            dump_compact(dumper, statement, indent + 2);
    }
}

static void dump_job(struct output *out, void *job)
{
    struct dumper *dumper = job;
    dumper->out = out;
    if (dumper->style == PTXFE_DUMP_COMPACT)
        dump_compact(dumper, dumper->root, 0);
    else
        dump_tree(dumper, dumper->root, NULL, NULL, 0);
}

ptxfe_status ptxfe_dump(const ptxfe_module *module, const ptxfe_node *node, ptxfe_dump_style style,
                        unsigned flags, ptxfe_writer *writer, void *context)
{
    if (!node)
        return PTXFE_BAD_ARGUMENT;
    struct dumper dumper = {.root = node,
                            .cursor = source_cursor_at_start(&module->source),
                            .style = style,
                            .flags = flags};
    return output_run(writer, context, dump_job, &dumper);
}
