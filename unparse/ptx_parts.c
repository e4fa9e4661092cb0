/* Prints the parts of statements as PTX. */
#include "lexer/scanner.h"
#include "unparse/ptx.h"

void ptx_text(struct printer *printer, const char *text)
{
    if (printer->is_one_line)
        output_escaped(printer->out, text, strlen(text));
    else
        output_text(printer->out, text);
    for (const char *at = text; printer->lines && (at = strchr(at, '\n')); at++)
        printer->line++;
    printer->has_space = false;
}

/* A separator's last space waits for any comment, which may end the line instead. */
static inline void separate(struct printer *printer, const char *separator, const ptxfe_node *next)
{
    for (; *separator && (separator[1] || *separator != ' '); separator++)
        output_char(printer->out, *separator);
    printer->has_space = false;
    ptx_gap_before(printer, next->start);
    if (*separator)
        ptx_space(printer);
}

__attribute__((noinline)) static void print_branch(struct printer *printer, const ptxfe_node *node);

/* Most parts are leaves in a list, and a call for each costs a tenth of the printer's time. */
__attribute__((always_inline)) static inline void print_part(struct printer *printer,
                                                             const ptxfe_node *node)
{
    ptx_gap_before(printer, node->start);
    if (ast_is_one_of(node, AST_ATOM_KINDS)) {
        ptx_name(printer, node);
    } else if (node->kind == PTXFE_NODE_INTEGER) {
        ptx_write_number(printer->out, node);
        printer->has_space = false;
    } else if (node->kind == PTXFE_NODE_STRING) {
        ptx_put(printer, "\"");
        ptx_text(printer, ast_text(node));
        ptx_put(printer, "\"");
    } else if (ast_is_one_of(node, AST_LEAF_KINDS)) {
        ptx_put(printer, ast_text(node));
    } else {
        print_branch(printer, node);
    }
}

void ptx_parts(struct printer *printer, struct nodes nodes, const char *separator)
{
    for (size_t i = 0; i < nodes.count; i++) {
        const ptxfe_node *node = nodes_at(nodes, i);
        if (i)
            separate(printer, separator, node);
        print_part(printer, node);
    }
}

static void print_around(struct printer *printer, const char *opener, const ptxfe_node *node,
                         const char *separator, const char *closer)
{
    ptx_put(printer, opener);
    ptx_parts(printer, ast_children(node), separator);
    ptx_put(printer, closer);
}

static void print_qualifier(struct printer *printer, const ptxfe_node *qualifier)
{
    enum word_class class = word_class(qualifier->word);
    ptx_put(printer, word_spelling(qualifier->word));
    if (!ast_child_count(qualifier))
        return;
    if (class == CLASS_SPACE)
        print_around(printer, "[", qualifier, ", ", "]");
    else if (class == CLASS_ATTRIBUTE)
        print_around(printer, "(", qualifier, ", ", ")");
    else {
        separate(printer, " ", ast_child(qualifier, 0));
        ptx_parts(printer, ast_children(qualifier), ", ");
    }
}

void ptx_declaration(struct printer *printer, const ptxfe_node *declaration)
{
    struct nodes declarators = ast_field_list(declaration, PTXFE_FIELD_DECLARATORS);
    ptx_parts(printer, ast_field_list(declaration, PTXFE_FIELD_QUALIFIERS), " ");
    if (declarators.count)
        separate(printer, " ", nodes_at(declarators, 0));
    ptx_parts(printer, declarators, ", ");
}

static void print_declarator(struct printer *printer, const ptxfe_node *declarator)
{
    AST_FOR_CHILDREN (child, declarator) {
        if (child->field == PTXFE_FIELD_INITIALIZER)
            separate(printer, " = ", child);
        ptx_part(printer, child);
    }
}

static size_t elements_per_line(const ptxfe_node *first)
{
    if (first->kind == PTXFE_NODE_INITIALIZER)
        return ast_child_count(first) > 4 ? 1 : 4;
    if (first->kind == PTXFE_NODE_INTEGER && strlen(ast_text(first)) <= 4)
        return 16;
    return first->kind == PTXFE_NODE_FLOAT && strlen(ast_text(first)) <= 10 ? 8 : 4;
}

static void print_initializer(struct printer *printer, const ptxfe_node *initializer)
{
    struct nodes all = ast_children(initializer);
    size_t per_line = all.count ? elements_per_line(nodes_at(all, 0)) : 1;
    if (all.count <= per_line || printer->is_one_line) {
        print_around(printer, "{", initializer, ", ", "}");
        return;
    }
    ptx_put(printer, "{");
    ptx_break_at_bracket(printer, printer->depth + 1, nodes_at(all, 0)->start);
    for (size_t i = 0, in_row = 0; i < all.count; i++, in_row++) {
        if (in_row == per_line) {
            ptx_put(printer, ",");
            ptx_break(printer, printer->depth + 1, nodes_at(all, i)->start);
            in_row = 0;
        } else if (i) {
            separate(printer, ", ", nodes_at(all, i));
        }
        printer->depth++;
        ptx_part(printer, nodes_at(all, i));
        printer->depth--;
    }
    ptx_break_at_bracket(printer, printer->depth, ast_span(initializer).end);
    ptx_put(printer, "}");
}

static void print_binary(struct printer *printer, const ptxfe_node *binary)
{
    ptx_part(printer, ast_child(binary, 0));
    ptx_space(printer);
    ptx_put(printer, word_spelling(binary->word));
    separate(printer, " ", ast_child(binary, 1));
    ptx_part(printer, ast_child(binary, 1));
}

static void print_conditional(struct printer *printer, const ptxfe_node *conditional)
{
    ptx_parts(printer, nodes_slice(ast_children(conditional), 0, 2), " ? ");
    separate(printer, " : ", ast_child(conditional, 2));
    ptx_part(printer, ast_child(conditional, 2));
}

static void print_code_block(struct printer *printer, const ptxfe_node *block)
{
    const ptxfe_node *parts[] = {ast_child(block, 0), ast_child(block, 1), ast_child(block, 2)};
    unsigned depth = printer->depth + 1;
    ptx_put(printer, ".code_block {");
    ptx_break(printer, depth + 1, parts[0]->start);
    ptx_put(printer, ".ir_name: ");
    ptx_part(printer, parts[0]);
    ptx_break(printer, depth + 1, parts[1]->start);
    ptx_put(printer, ".sourceFileName: ");
    ptx_part(printer, parts[1]);
    ptx_break(printer, depth + 1, parts[2]->start);
    ptx_put(printer, RAW_SOURCE_OPENER);
    ptx_text(printer, ast_text(parts[2]));
    ptx_put(printer, RAW_SOURCE_CLOSER);
    ptx_break(printer, depth, ast_span(block).end);
    ptx_put(printer, "}");
}

static const char *offset_sign(const ptxfe_node *node)
{
    bool is_sum = ast_child_count(node) == 2 && ast_child(node, 1)->kind == PTXFE_NODE_BINARY;
    return is_sum ? " + " : "+";
}

/* Most kinds are just their children with some punctuation. */
static const struct {
    char opener[12], separator[4], closer[2];
} punctuation[] = {
    [PTXFE_NODE_ATTRIBUTE] = {".attribute(", ", ", ")"},
    [PTXFE_NODE_RANGE] = {"", "<", ">"},
    [PTXFE_NODE_DIMENSION] = {"[", "", "]"},
    [PTXFE_NODE_PARAMETERS] = {"(", ", ", ")"},
    [PTXFE_NODE_PLACE] = {"inlined_at ", " ", ""},
    [PTXFE_NODE_PROPERTY] = {"", " = ", ""},
    [PTXFE_NODE_GENERIC] = {"generic(", "", ")"},
    [PTXFE_NODE_MASK] = {"", "(", ")"},
    [PTXFE_NODE_ELEMENT] = {"", "[", "]"},
    [PTXFE_NODE_GROUP] = {"[", ", ", "]"},
    [PTXFE_NODE_VECTOR] = {"{", ", ", "}"},
    [PTXFE_NODE_PAIR] = {"", "|", ""},
    [PTXFE_NODE_LIST] = {"(", ", ", ")"},
    [PTXFE_NODE_PAREN] = {"(", "", ")"},
};

static void print_branch(struct printer *printer, const ptxfe_node *node)
{
    switch (node->kind) {
    case PTXFE_NODE_QUALIFIER:
        print_qualifier(printer, node);
        break;
    case PTXFE_NODE_DECLARATION:
        ptx_declaration(printer, node);
        break;
    case PTXFE_NODE_DECLARATOR:
        print_declarator(printer, node);
        break;
    case PTXFE_NODE_INITIALIZER:
        print_initializer(printer, node);
        break;
    case PTXFE_NODE_CODE_BLOCK:
        print_code_block(printer, node);
        break;
    case PTXFE_NODE_PRAGMA:
        print_around(printer, ".pragma ", node, ", ", ";");
        break;
    case PTXFE_NODE_SELECT: /* no comment may follow the dot */
        ptx_part(printer, ast_child(node, 0));
        ptx_put(printer, ".");
        ptx_put(printer, ast_text(ast_child(node, 1)));
        break;
    case PTXFE_NODE_OFFSET:
        ptx_parts(printer, ast_children(node), offset_sign(node));
        break;
    case PTXFE_NODE_ADDRESS:
        print_around(printer, "[", node, offset_sign(node), node->word ? "].unified" : "]");
        break;
    case PTXFE_NODE_UNARY:
        print_around(printer, word_spelling(node->word), node, "", "");
        break;
    case PTXFE_NODE_BINARY:
        print_binary(printer, node);
        break;
    case PTXFE_NODE_CAST:
        ptx_put(printer, "(");
        ptx_put(printer, word_spelling(node->word));
        print_around(printer, ")", node, "", "");
        break;
    case PTXFE_NODE_CONDITIONAL:
        print_conditional(printer, node);
        break;
    default:
        print_around(printer, punctuation[node->kind].opener, node,
                     punctuation[node->kind].separator, punctuation[node->kind].closer);
    }
}

void ptx_part(struct printer *printer, const ptxfe_node *node)
{
    print_part(printer, node);
}
