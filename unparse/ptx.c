/* Prints statements as PTX. */
#include "unparse/ptx.h"

#include "ast/module.h"

/* Operands start this far from the start of their statement. A fixed column, unlike one measured
 * from the neighbours, keeps an edit from changing other lines. */
enum { OPERAND_COLUMN = 24 };

/* An instruction whose vectors and argument lists are wider than this goes on several lines. */
enum { MAX_LIST_COLUMNS = 100, ELEMENTS_PER_LINE = 8 };

static void print_statement(struct printer *printer, const ptxfe_node *statement);

static void print_statements(struct printer *printer, const ptxfe_node *container)
{
    printer->is_first = true;
    AST_FOR_ALL_PIECES (statement, container)
        print_statement(printer, statement);
}

static void print_block(struct printer *printer, const ptxfe_node *block)
{
    if (printer->is_one_line || printer->omits_bodies)
        return;
    ptx_inner_comments(printer, PTXFE_NO_OFFSET, printer->depth);
    ptx_new_line(printer, printer->depth, block->start);
    ptx_put(printer, "{");
    printer->depth++;
    print_statements(printer, block);
    printer->depth--;
    printer->wants_blank = false;
    ptx_new_line(printer, printer->depth, ast_span(block).end);
    ptx_put(printer, "}");
    printer->wants_blank = !printer->depth;
}

static inline void print_list(struct printer *printer, struct nodes parts)
{
    ptx_gap_before(printer, nodes_at(parts, 0)->start);
    ptx_space(printer);
    ptx_parts(printer, parts, ", ");
}

/* Prints a keyword or a piece of punctuation, and then the parts in a field, if there are any. */
static void print_field(struct printer *printer, const char *before, const ptxfe_node *node,
                        ptxfe_field field)
{
    struct nodes parts = ast_field_list(node, field);
    if (!parts.count)
        return;
    ptx_put(printer, before);
    print_list(printer, parts);
}

static bool is_list(const ptxfe_node *operand)
{
    return ast_is_one_of(operand, KIND_BIT(VECTOR) | KIND_BIT(LIST));
}

/* About how many columns it takes, with the separator after it. */
static size_t width_of(const ptxfe_node *node)
{
    if (!ast_has_branch(node))
        return strlen(ast_text(node)) + 2;
    size_t width = 2;
    AST_FOR_CHILDREN (child, node)
        width += width_of(child);
    return width;
}

static bool has_long_lists(struct nodes operands)
{
    size_t width = 0;
    AST_FOR_NODES (operand, operands)
        if (is_list(operand) && ast_child_count(operand) > 1)
            width += width_of(operand);
    return width > MAX_LIST_COLUMNS;
}

static void print_wrapped_list(struct printer *printer, const ptxfe_node *list)
{
    struct nodes rest = ast_children(list);
    ptx_put(printer, list->kind == PTXFE_NODE_VECTOR ? "{" : "(");
    while (rest.count) {
        size_t count = rest.count < ELEMENTS_PER_LINE ? rest.count : ELEMENTS_PER_LINE;
        ptx_parts(printer, nodes_slice(rest, 0, count), ", ");
        rest = nodes_slice(rest, count, rest.count - count);
        if (!rest.count)
            break;
        ptx_put(printer, ",");
        ptx_break(printer, printer->depth + 2, nodes_at(rest, 0)->start);
    }
    ptx_put(printer, list->kind == PTXFE_NODE_VECTOR ? "}" : ")");
}

/* Each list starts a line, and so does each run of other operands. */
static void print_wrapped_operands(struct printer *printer, struct nodes rest)
{
    while (rest.count) {
        const ptxfe_node *first = nodes_at(rest, 0);
        size_t count = 1;
        while (count < rest.count && !is_list(first) && !is_list(nodes_at(rest, count)))
            count++;
        ptx_break(printer, printer->depth + 1, first->start);
        if (is_list(first))
            print_wrapped_list(printer, first);
        else
            ptx_parts(printer, nodes_slice(rest, 0, count), ", ");
        rest = nodes_slice(rest, count, rest.count - count);
        ptx_put(printer, rest.count ? "," : ";");
    }
}

static void print_instruction(struct printer *printer, const ptxfe_node *instruction)
{
    const ptxfe_node *guard = ast_guard(instruction);
    const ptxfe_node *mnemonic = ast_mnemonic(instruction);
    struct nodes operands = ast_operands(instruction);
    size_t width = mnemonic->variant->spelling->length;
    if (guard) {
        bool is_negated = guard->kind == PTXFE_NODE_UNARY;
        const ptxfe_node *name = is_negated ? ast_child(guard, 0) : guard;
        ptx_put(printer, is_negated ? "@!" : "@");
        ptx_name(printer, name);
        ptx_gap_before(printer, mnemonic->start);
        ptx_space(printer);
        width += 2U + is_negated + ast_atom(name)->length;
    }
    output_bytes(printer->out, mnemonic->variant->spelling->text,
                 mnemonic->variant->spelling->length);
    printer->has_space = false;
    if (!printer->is_one_line && !printer->style && has_long_lists(operands)) {
        print_wrapped_operands(printer, operands);
        return;
    }
    if (operands.count)
        ptx_gap_before(printer, nodes_at(operands, 0)->start);
    if (operands.count && !printer->has_space) {
        bool is_aligned = width < OPERAND_COLUMN && !printer->is_one_line && !printer->style;
        output_spaces(printer->out, is_aligned ? OPERAND_COLUMN - width : 1);
    }
    ptx_parts(printer, operands, ", ");
    ptx_put(printer, ";");
}

static void print_parameters(struct printer *printer, const ptxfe_node *parameters)
{
    if (!ast_child_count(parameters) || printer->is_one_line) {
        ptx_part(printer, parameters);
        return;
    }
    AST_FOR_CHILDREN (parameter, parameters) {
        if (parameter == ast_child(parameters, 0)) {
            ptx_put(printer, "(");
            ptx_break_at_bracket(printer, printer->depth + 1, parameter->start);
        } else {
            ptx_put(printer, ",");
            ptx_break(printer, printer->depth + 1, parameter->start);
        }
        ptx_part(printer, parameter);
    }
    ptx_break_at_bracket(printer, printer->depth, ast_span(parameters).end);
    ptx_put(printer, ")");
}

bool ptx_precedes_block(const ptxfe_node *statement)
{
    if (statement->flags & NODE_REMOVED)
        return false;
    do
        statement = ast_next(statement);
    while (statement && ast_is_one_of(statement, AST_COMMENT_KINDS));
    return statement && statement->kind == PTXFE_NODE_BLOCK;
}

static void print_function(struct printer *printer, const ptxfe_node *function)
{
    const ptxfe_node *linkage = ast_field(function, PTXFE_FIELD_LINKAGE);
    const ptxfe_node *parameters = ast_field(function, PTXFE_FIELD_PARAMETERS);
    const ptxfe_node *body = ast_field(function, PTXFE_FIELD_BODY);
    if (linkage) {
        ptx_part(printer, linkage);
        ptx_space(printer);
    }
    ptx_put(printer, word_spelling(function->word));
    print_field(printer, "", function, PTXFE_FIELD_ATTRIBUTES);
    print_field(printer, "", function, PTXFE_FIELD_RESULTS);
    print_field(printer, "", function, PTXFE_FIELD_NAME);
    if (parameters)
        print_parameters(printer, parameters);
    AST_FOR_FIELD (directive, function, PTXFE_FIELD_DIRECTIVES) {
        ptx_break(printer, printer->depth, directive->start);
        ptx_part(printer, directive);
    }
    if (body)
        print_block(printer, body);
    else if (!(function->flags & NODE_NO_SEMICOLON) || ptx_precedes_block(function))
        ptx_put(printer, ";");
}

static void print_call_prototype(struct printer *printer, const ptxfe_node *prototype)
{
    ptx_put(printer, " .callprototype");
    print_field(printer, "", prototype, PTXFE_FIELD_RESULTS);
    print_field(printer, "", prototype, PTXFE_FIELD_CALLEE);
    print_field(printer, "", prototype, PTXFE_FIELD_PARAMETERS);
    AST_FOR_FIELD (directive, prototype, PTXFE_FIELD_DIRECTIVES) {
        ptx_gap_before(printer, directive->start);
        ptx_space(printer);
        ptx_part(printer, directive);
    }
}

static void print_labelled(struct printer *printer, const ptxfe_node *statement)
{
    ptx_part(printer, ast_child(statement, 0));
    ptx_put(printer, ":");
    if (statement->kind == PTXFE_NODE_LABEL)
        return;
    if (statement->kind == PTXFE_NODE_CALL_PROTOTYPE)
        print_call_prototype(printer, statement);
    else
        print_field(printer,
                    statement->kind == PTXFE_NODE_CALL_TARGETS ? " .calltargets"
                                                               : " .branchtargets",
                    statement, PTXFE_FIELD_TARGETS);
    ptx_put(printer, ";");
}

static void print_ir_section(struct printer *printer, const ptxfe_node *section)
{
    ptx_put(printer, ".nv_intermediate_source_section {");
    AST_FOR_FIELD (block, section, PTXFE_FIELD_ELEMENTS) {
        ptx_break(printer, printer->depth + 1, block->start);
        ptx_part(printer, block);
    }
    ptx_break(printer, printer->depth, ast_span(section).end);
    ptx_put(printer, "}");
}

/* Most directives are their fields in order, each after a keyword or a comma. NULL stands for the
 * statement's own word. */
static const char *text_before(ptxfe_kind kind, ptxfe_field field)
{
    switch (kind) {
    case PTXFE_NODE_VERSION:
        return ".version";
    case PTXFE_NODE_TARGET:
        return ".target";
    case PTXFE_NODE_ADDRESS_SIZE:
        return ".address_size";
    case PTXFE_NODE_PRAGMA:
        return ".pragma";
    case PTXFE_NODE_SECTION:
        return ".section";
    case PTXFE_NODE_ALIAS:
        return field == PTXFE_FIELD_NAME ? ".alias" : ",";
    case PTXFE_NODE_FILE:
        if (field == PTXFE_FIELD_INDEX)
            return ".file";
        return field == PTXFE_FIELD_TIMESTAMP || field == PTXFE_FIELD_SIZE ? "," : "";
    case PTXFE_NODE_LOC:
        if (field == PTXFE_FIELD_FUNCTION_NAME || field == PTXFE_FIELD_INLINED_AT)
            return field == PTXFE_FIELD_INLINED_AT ? "," : ", function_name";
        return field == PTXFE_FIELD_FILE ? NULL : "";
    default:
        return NULL;
    }
}

static void print_directive(struct printer *printer, const ptxfe_node *directive)
{
    if (directive->kind == PTXFE_NODE_DWARF)
        ptx_put(printer, "@@DWARF ");
    for (struct nodes rest = ast_before_comments(directive); rest.count;) {
        ptxfe_field field = rest.slots->field;
        size_t count = 1;
        while (count < rest.count && rest.slots[count].field == field)
            count++;
        if (field == PTXFE_FIELD_BODY) {
            print_block(printer, nodes_at(rest, 0));
        } else {
            const char *before = text_before(directive->kind, field);
            ptx_put(printer, before ? before : word_spelling(directive->word));
            print_list(printer, nodes_slice(rest, 0, count));
        }
        rest = nodes_slice(rest, count, rest.count - count);
    }
    if (ast_is_one_of(directive, KIND_BIT(PRAGMA) | KIND_BIT(ALIAS)))
        ptx_put(printer, ";");
}

static void print_content(struct printer *printer, const ptxfe_node *statement)
{
    switch (statement->kind) {
    case PTXFE_NODE_INSTRUCTION:
        print_instruction(printer, statement);
        break;
    case PTXFE_NODE_DECLARATION:
        ptx_declaration(printer, statement);
        ptx_put(printer, ";");
        break;
    case PTXFE_NODE_FUNCTION:
        print_function(printer, statement);
        break;
    case PTXFE_NODE_LABEL:
    case PTXFE_NODE_BRANCH_TARGETS:
    case PTXFE_NODE_CALL_TARGETS:
    case PTXFE_NODE_CALL_PROTOTYPE:
        print_labelled(printer, statement);
        break;
    case PTXFE_NODE_DATA: /* most lines of a debug build: print_directive takes twice as long */
        ptx_put(printer, word_spelling(statement->word));
        print_list(printer, ast_before_comments(statement));
        break;
    case PTXFE_NODE_IR_SECTION:
        print_ir_section(printer, statement);
        break;
    case PTXFE_NODE_ERROR:
        ptx_text(printer, ast_text(ast_child(statement, 0)));
        break;
    default:
        print_directive(printer, statement);
    }
}

static void print_statement(struct printer *printer, const ptxfe_node *statement)
{
    if (statement->flags & NODE_BLANK_BEFORE)
        printer->wants_blank = true;
    if (ast_is_one_of(statement, AST_COMMENT_KINDS)) {
        ptx_comment(printer, statement, printer->depth);
        return;
    }
    if (statement->kind == PTXFE_NODE_BLOCK) {
        print_block(printer, statement);
        return;
    }
    if (!printer->is_one_line)
        printer->inner = ast_comments(statement);
    bool is_outdented = statement->kind == PTXFE_NODE_LABEL && printer->depth;
    ptx_new_line(printer, printer->depth - is_outdented, statement->start);
    print_content(printer, statement);
    if (printer->inner.count)
        ptx_inner_comments(printer, PTXFE_NO_OFFSET, printer->depth);
}

void ptx_print_node(struct printer *printer, const ptxfe_node *node)
{
    printer->has_space = printer->is_first = true;
    if (node->kind == PTXFE_NODE_MODULE)
        print_statements(printer, node);
    else if (ast_is_statement(node) || ast_is_one_of(node, AST_COMMENT_KINDS | KIND_BIT(BLOCK)))
        print_statement(printer, node);
    else
        ptx_part(printer, node);
}

void ptx_print_line(struct output *out, const ptxfe_node *node)
{
    ptx_print_node(&(struct printer){.out = out, .is_one_line = true}, node);
}

struct excerpt {
    const ptxfe_node *node;
    char *next;
    size_t room;
};

static void print_excerpt(struct output *out, void *excerpt)
{
    ptx_print_line(out, ((struct excerpt *)excerpt)->node);
}

static bool keep_start(void *context, const char *bytes, size_t length)
{
    struct excerpt *excerpt = context;
    size_t kept = length < excerpt->room ? length : excerpt->room;
    excerpt->next = (char *)memcpy(excerpt->next, bytes, kept) + kept;
    excerpt->room -= kept;
    return true;
}

const char *ptx_excerpt(struct arena *arena, const ptxfe_node *node, size_t most)
{
    char *text = arena_calloc(arena, most + 1, 1);
    struct excerpt excerpt = {node, text, most};
    if (output_run(keep_start, &excerpt, print_excerpt, &excerpt) != PTXFE_OK)
        arena_out_of_memory(arena);
    return text;
}

void ptx_print_head(struct printer *printer, const ptxfe_node *statement, bool with_comments)
{
    printer->has_space = printer->has_started = printer->omits_bodies = true;
    if (ast_is_one_of(statement, AST_COMMENT_KINDS)) {
        ptx_comment_text(printer, statement);
        return;
    }
    if (with_comments)
        printer->inner = ast_comments(statement);
    print_content(printer, statement);
    ptx_inner_comments(printer, PTXFE_NO_OFFSET, printer->depth);
}
