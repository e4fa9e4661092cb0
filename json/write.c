/* A tree as JSON. ast/kinds.h says what each node has.
 *
 * Jansson's values take ten times the room of their text, so the document is never built whole.
 * Jansson encodes a node's own members, and the node's children are streamed in after them. Most
 * of what it encodes comes again and again, such as a mnemonic or a register, and is remembered.
 * The brackets, commas and colons around those pieces, and the whole numbers, are written here. */
#include "ast/form.h"
#include "ast/markers.h"
#include "ast/module.h"
#include "support/json_glue.h"
#include "json/format.h"
#include "json/places.h"

#include <ptxfe/json.h>
#include <ptxfe/print.h>

/* All that an encoded piece of JSON depends on. */
struct subject {
    uint64_t identity;   /* of a leaf's text, a mnemonic's variant or a key */
    const char *operand; /* the name that the form gives it */
    uint64_t traits;     /* a node's kind, word and flags, and which piece of it this is */
};

enum piece { PIECE_KEY = 1, PIECE_TEXT, PIECE_MEMBERS };

struct memo {
    struct subject subject;
    char *text;
    uint32_t length, capacity;
};

enum { FEW_MEMO_BITS = 5, MANY_MEMO_BITS = 12, LONGEST_MEMO = 1024, LONGEST_KEPT_TEXT = 32 };

struct json_writer {
    struct output *out;
    const ptxfe_node *root;
    bool strips_comments;
    struct memo *memos; /* one for each hash value: the latest */
    unsigned memo_bits;
    struct atom_table texts;          /* short comments and long numbers, which often come again */
    const struct marked_lines *lines; /* those below the latest line marker, or NULL */
};

static struct memo *memo_for(struct json_writer *writer, struct subject subject)
{
    uint64_t mixed = subject.identity + 31 * (uintptr_t)subject.operand + (subject.traits << 20);
    return &writer->memos[mixed * 0x9E3779B97F4A7C15U >> (64 - writer->memo_bits)];
}

/* Writes what was encoded for this subject before, if that is still known. */
static inline bool repeat(struct json_writer *writer, struct subject subject)
{
    const struct memo *memo = memo_for(writer, subject);
    if (memo->subject.identity != subject.identity || memo->subject.operand != subject.operand ||
        memo->subject.traits != subject.traits)
        return false;
    output_bytes(writer->out, memo->text, memo->length);
    return true;
}

/* Writes a value, without the braces of an object, and remembers its text. */
static void encode(struct json_writer *writer, struct subject subject, json_t *value)
{
    const char *text = writer->out->next;
    size_t length = json_output(writer->out, value, JSON_EMBED);
    bool is_in_buffer = (size_t)(writer->out->next - text) == length;
    if (!is_in_buffer || length > LONGEST_MEMO)
        return;
    struct memo *memo = memo_for(writer, subject);
    if (length > memo->capacity) {
        memo->capacity = 2 * (uint32_t)length;
        memo->text = arena_alloc(&writer->out->scratch, memo->capacity);
    }
    memo->subject = subject;
    memo->length = (uint32_t)length;
    memcpy(memo->text, text, length);
}

static void write_key(struct json_writer *writer, const char *key)
{
    struct subject subject = {(uintptr_t)key, NULL, PIECE_KEY};
    output_char(writer->out, ',');
    if (!repeat(writer, subject))
        encode(writer, subject, json_string(key));
    output_char(writer->out, ':');
}

/* Interned, since in an outline one text may get the address of an earlier one. */
static const char *lasting_text(struct json_writer *writer, const ptxfe_node *leaf)
{
    const char *text = ast_text(leaf);
    if (!ast_is_one_of(leaf, AST_TEXT_KINDS))
        return text;
    size_t length = strlen(text);
    bool is_kept = length <= LONGEST_KEPT_TEXT && writer->texts.count < 1U << MANY_MEMO_BITS;
    const struct atom *atom = is_kept ? atom_intern(&writer->texts, text, length)
                                      : atom_find(&writer->texts, text, length);
    return atom ? atom->text : NULL;
}

static void write_text(struct json_writer *writer, const ptxfe_node *leaf)
{
    struct subject subject = {0, NULL, PIECE_TEXT};
    if (leaf->flags & NODE_COMPACT) {
        memcpy(&subject.identity, leaf->short_text, sizeof leaf->short_text);
        subject.traits |= 0x100U;
    } else {
        subject.identity = (uintptr_t)lasting_text(writer, leaf);
    }
    if (!subject.identity)
        json_output(writer->out, json_from_text(ast_text(leaf)), JSON_EMBED);
    else if (!repeat(writer, subject))
        encode(writer, subject, json_from_text(ast_text(leaf)));
}

static json_t *with_text(json_t *object, const char *key, const char *text)
{
    return text ? json_with_member(object, key, json_from_text(text)) : object;
}

static json_t *with_mnemonic(json_t *object, const struct isa_variant *variant)
{
    json_t *modifiers = json_array();
    for (size_t i = 0; i < variant->modifier_count; i++) {
        json_t *modifier = with_text(json_object(), "slot", variant->modifiers[i].slot);
        modifiers =
            json_with_item(modifiers, with_text(modifier, "value", variant->modifiers[i].value));
    }
    object = with_text(object, "opcode", variant->opcode_name);
    object = with_text(object, "form", variant->form_name);
    return json_with_member(object, "modifiers", modifiers);
}

/* A node as an object, but for its children, text and span. */
static json_t *own_members(const ptxfe_node *node, const char *operand, unsigned flags)
{
    const struct kind_schema *schema = &ast_schema[node->kind];
    json_t *object = with_text(json_object(), "operand", operand);
    object = with_text(object, "kind", schema->name);
    if (node->kind == PTXFE_NODE_MODULE)
        object = json_with_member(object, "format_version", json_integer(PTXFE_JSON_VERSION));
    if (node->kind == PTXFE_NODE_QUALIFIER)
        object = with_text(object, "slot", word_class_name(word_class(node->word)));
    if (node->word && *schema->word_key)
        object = with_text(object, schema->word_key, word_name(node->word));
    if (node->kind == PTXFE_NODE_INSTRUCTION)
        object = with_mnemonic(object, ast_variant(node));
    for (size_t i = 0; i < COUNT_OF(layout_keys); i++)
        if (flags & layout_keys[i].flag && ast_is_one_of(node, layout_keys[i].kinds))
            object = json_with_member(object, layout_keys[i].key, json_true());
    return object;
}

static void write_span(struct json_writer *writer, ptxfe_span span)
{
    write_key(writer, "span");
    output_char(writer->out, '[');
    output_number(writer->out, span.start);
    output_char(writer->out, ',');
    output_number(writer->out, span.end);
    output_char(writer->out, ']');
}

static bool is_stripped(struct json_writer *writer, const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_COMMENT && writer->strips_comments;
}

static void open_object(struct json_writer *writer, const ptxfe_node *node,
                        const struct isa_operand *operand, unsigned flags);

static void write_statements(struct json_writer *writer, const ptxfe_node *container)
{
    bool is_first = true;
    unsigned blank = 0; /* a stripped comment leaves its blank line to the next statement */
    output_char(writer->out, '[');
    AST_FOR_ALL_PIECES (statement, container) {
        blank |= statement->flags & NODE_BLANK_BEFORE;
        if (is_stripped(writer, statement))
            continue;
        if (!is_first)
            output_char(writer->out, ',');
        open_object(writer, statement, NULL, statement->flags | blank);
        output_char(writer->out, '}');
        is_first = false;
        blank = 0;
    }
    output_char(writer->out, ']');
}

static void write_part(struct json_writer *writer, const ptxfe_node *part,
                       const struct field_schema *field, const struct isa_operand *operand)
{
    if (!operand && ast_is_one_of(part, bare_string_kinds(field))) {
        write_text(writer, part);
        return;
    }
    open_object(writer, part, operand, 0);
    output_char(writer->out, '}');
}

/* `operands` is NULL, or has one for each part. */
static void write_parts(struct json_writer *writer, struct nodes parts,
                        const struct field_schema *field, const struct isa_operand *operands)
{
    output_char(writer->out, '[');
    for (size_t i = 0; i < parts.count; i++) {
        if (i)
            output_char(writer->out, ',');
        write_part(writer, nodes_at(parts, i), field, operands ? &operands[i] : NULL);
    }
    output_char(writer->out, ']');
}

struct comment_list {
    struct json_writer *writer;
    size_t boundaries; /* of parts, so far */
    bool is_open;
};

static void write_comment(void *context, uint32_t *offset, const ptxfe_node *comment)
{
    struct comment_list *list = context;
    struct json_writer *writer = list->writer;
    (void)offset;
    list->boundaries += !comment;
    if (!comment || is_stripped(writer, comment))
        return;
    if (!list->is_open)
        write_key(writer, ast_field_names[PTXFE_FIELD_COMMENTS]);
    output_char(writer->out, list->is_open ? ',' : '[');
    list->is_open = true;
    open_object(writer, comment, NULL, comment->flags);
    write_key(writer, "place");
    output_number(writer->out, list->boundaries);
    output_char(writer->out, '}');
}

static void write_comments(struct json_writer *writer, const ptxfe_node *statement)
{
    struct comment_list list = {.writer = writer};
    visit_places(statement, write_comment, &list);
    if (list.is_open)
        output_char(writer->out, ']');
}

/* Repeats of the last number are left out, so most statements have just one. */
struct line_list {
    struct json_writer *writer;
    uint32_t latest;
    size_t repeats; /* of it, not yet written */
};

static uint32_t line_at(const struct json_writer *writer, uint32_t offset)
{
    return writer->lines ? marked_line_at(writer->lines, offset) : 0;
}

static void write_line(void *context, uint32_t *offset, const ptxfe_node *comment)
{
    struct line_list *list = context;
    struct json_writer *writer = list->writer;
    if (comment && is_stripped(writer, comment))
        return;
    uint32_t line = line_at(writer, *offset);
    if (comment && comment->kind == PTXFE_NODE_LINE_MARKER)
        writer->lines = ast_lines_after(comment);
    if (line == list->latest) {
        list->repeats++;
        return;
    }
    for (size_t i = 0; i <= list->repeats; i++) {
        output_char(writer->out, ',');
        output_number(writer->out, i < list->repeats ? list->latest : line);
    }
    *list = (struct line_list){writer, line, 0};
}

static bool has_inner_marker(const ptxfe_node *statement)
{
    struct nodes comments = ast_has_branch(statement) ? ast_comments(statement) : (struct nodes){0};
    for (size_t i = 0; i < comments.count; i++)
        if (nodes_at(comments, i)->kind == PTXFE_NODE_LINE_MARKER)
            return true;
    return false;
}

static void write_lines(struct json_writer *writer, const ptxfe_node *statement)
{
    if (statement->kind == PTXFE_NODE_LINE_MARKER) {
        writer->lines = ast_lines_after(statement);
        return;
    }
    struct line_list list = {writer, line_at(writer, statement->start), 0};
    if (!list.latest && !has_inner_marker(statement))
        return;
    write_key(writer, "lines");
    output_char(writer->out, '[');
    output_number(writer->out, list.latest);
    visit_places(statement, write_line, &list);
    output_char(writer->out, ']');
}

static void write_closing_line(struct json_writer *writer, const ptxfe_node *statement)
{
    bool has_braces = ast_body(statement) || statement->kind == PTXFE_NODE_IR_SECTION;
    uint32_t line = has_braces ? line_at(writer, ast_span(statement).end) : 0;
    if (!line)
        return;
    write_key(writer, "closing_line");
    output_number(writer->out, line);
}

static void write_field(struct json_writer *writer, struct nodes parts,
                        const struct field_schema *field, const struct isa_operand *operands)
{
    write_key(writer, ast_field_names[field->field]);
    if (field->arity == ARITY_LIST) {
        write_parts(writer, parts, field, operands);
        return;
    }
    const ptxfe_node *only = nodes_at(parts, 0);
    if (!is_bare_array(field))
        write_part(writer, only, field, operands);
    else if (only->kind == PTXFE_NODE_BLOCK)
        write_statements(writer, only);
    else
        write_parts(writer, ast_children(only), ast_schema[only->kind].fields, NULL);
}

static void write_fields(struct json_writer *writer, const ptxfe_node *node,
                         const struct isa_operand *operand)
{
    struct nodes children = ast_children(node);
    size_t next = 0;
    for (const struct field_schema *field = ast_schema[node->kind].fields; field->field; field++) {
        size_t first = next;
        while (next < children.count && children.slots[next].field == field->field)
            next++;
        struct nodes parts = nodes_slice(children, first, next - first);
        const struct isa_operand *operands = ast_isa_part(node, operand, first);
        if (field->field == PTXFE_FIELD_OPERANDS)
            operands = ast_variant(node)->operands;

        if (field->field == PTXFE_FIELD_COMMENTS) {
            if (parts.count)
                write_comments(writer, node);
        } else if (field->field != PTXFE_FIELD_MNEMONIC &&
                   (parts.count || field->arity == ARITY_LIST)) {
            write_field(writer, parts, field, operands);
        }
    }
}

/* Writes a node but for its closing brace. */
static void open_object(struct json_writer *writer, const ptxfe_node *node,
                        const struct isa_operand *operand, unsigned flags)
{
    struct subject subject = {0, operand ? operand->name : NULL,
                              PIECE_MEMBERS | flags << 8 | (unsigned)node->word << 16 |
                                  (unsigned)node->kind << 24};
    if (node->kind == PTXFE_NODE_INSTRUCTION)
        subject.identity = (uintptr_t)ast_variant(node);
    output_char(writer->out, '{');
    if (!repeat(writer, subject))
        encode(writer, subject, own_members(node, subject.operand, flags));
    if (ast_is_statement(node))
        write_lines(writer, node);

    if (ast_is_one_of(node, AST_LEAF_KINDS)) {
        write_key(writer, "text");
        write_text(writer, node);
    } else if (ast_is_one_of(node, AST_LIST_KINDS)) {
        write_key(writer, ast_field_names[ast_schema[node->kind].fields->field]);
        write_statements(writer, node);
    } else {
        write_fields(writer, node, operand);
    }
    if (!(ast_is_statement(node)) || node->start == PTXFE_NO_OFFSET)
        return;
    if (writer->lines)
        write_closing_line(writer, node);
    write_span(writer, ast_span(node));
}

static void write_root(struct output *out, void *job)
{
    struct json_writer *writer = job;
    writer->out = out;
    writer->texts.arena = &out->scratch;
    writer->memo_bits = ast_body(writer->root) ? MANY_MEMO_BITS : FEW_MEMO_BITS;
    writer->memos = arena_calloc(&out->scratch, 1U << writer->memo_bits, sizeof *writer->memos);
    open_object(writer, writer->root, NULL, writer->root->flags);
    output_text(out, "}\n");
}

ptxfe_status ptxfe_write_json(const ptxfe_node *node, unsigned flags, ptxfe_writer *writer,
                              void *context)
{
    if (!node)
        return PTXFE_BAD_ARGUMENT;
    struct json_writer job = {.root = node, .strips_comments = flags & PTXFE_STRIP_COMMENTS};
    return output_run(writer, context, write_root, &job);
}
