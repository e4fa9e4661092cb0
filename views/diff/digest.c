/* Turns a module into the lines that a diff compares. Layout, comments and debug data are left out,
 * and so are the declarations of registers: a register's type goes with each of its uses. */
#include "ast/header.h"
#include "bind/entity.h"
#include "unparse/ptx.h"
#include "views/diff/diff.h"

struct digester {
    struct arena *arena, *scratch;
    item_list *items;
    const char *module, *target;
    struct source_cursor cursor;
    struct line_style style;
    struct capture text;
    const char *types[3][WORD_COUNT]; /* by half the vector length, and by type */

    /* Of the current item. */
    VECTOR(struct line) lines;
    VECTOR(uint32_t) slots;
    VECTOR(struct local) locals;
    struct pointer_map local_numbers; /* by symbol: 1 + its place in `locals` */
    struct pointer_map used_labels;   /* by symbol */
    size_t next_slot;                 /* the first that is in no line yet */
    bool has_label_range;             /* which names labels by their numbers */
};

static bool is_local_name(const struct digester *digester, const struct entity *entity)
{
    if (!entity || !entity->is_local || entity->linkage || entity->kind == ENTITY_FUNCTION ||
        entity->kind == ENTITY_LABEL_RANGE)
        return false;
    if (entity->kind == ENTITY_LABEL)
        return !digester->has_label_range;
    return entity->kind == ENTITY_REGISTER || !entity->is_range;
}

static struct local describe(struct digester *digester, const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    struct local local = {
        arena_copy_text(digester->arena, symbol->name->text, symbol->name->length), "",
        entity->kind};
    if (entity->kind != ENTITY_REGISTER)
        return local;
    const char **type = &digester->types[entity->vector / 2][entity->type];
    if (!*type)
        *type = arena_format(digester->arena, "%s%s",
                             entity->vector > 1 ? entity->vector == 2 ? ".v2" : ".v4" : "",
                             word_spelling(entity->type));
    local.type = *type;
    local.sort = hash_step(hash_step(local.sort, entity->type), entity->size);
    return local;
}

static bool take_name(void *context, const ptxfe_node *name)
{
    struct digester *digester = context;
    if (!is_local_name(digester, entity_of(name)))
        return false;
    uint32_t *number =
        pointer_map_at(digester->scratch, &digester->local_numbers, ast_symbol(name));
    if (!*number) {
        VECTOR_PUSH(digester->scratch, &digester->locals, describe(digester, ast_symbol(name)));
        *number = (uint32_t)digester->locals.count;
    }
    VECTOR_PUSH(digester->scratch, &digester->slots, *number - 1);
    output_char(&digester->text.out, '\0');
    return true;
}

static struct printer start_text(struct digester *digester, const char *indent)
{
    digester->style.margin = stretch_of(indent);
    struct printer printer = {.out = capture_start(&digester->text, digester->scratch),
                              .style = &digester->style,
                              .writes_name = take_name,
                              .context = digester};
    output_text(printer.out, indent);
    return printer;
}

static void add_line(struct digester *digester, struct stretch text, size_t slot_count)
{
    size_t length = stretch_length(text);
    struct line line = {arena_copy_text(digester->arena, text.start, length),
                        (uint32_t)length,
                        digester->cursor.line,
                        (uint32_t)digester->next_slot,
                        (uint32_t)slot_count,
                        hash_bytes(0, text.start, length)};
    for (; slot_count; slot_count--) {
        uint32_t local = digester->slots.items[digester->next_slot++];
        line.shape = hash_step(line.shape, digester->locals.items[local].sort);
    }
    VECTOR_PUSH(digester->scratch, &digester->lines, line);
}

/* Adds what has been printed, as lines that stand at this offset. */
static void finish_text(struct digester *digester, uint32_t offset)
{
    if (offset >= digester->cursor.offset && offset <= digester->cursor.source->length)
        source_cursor_move(&digester->cursor, offset);
    struct stretch text = capture_finish(&digester->text);
    for (const char *end; (end = memchr(text.start, '\n', stretch_length(text)));) {
        size_t slot_count = 0;
        for (const char *at = text.start; at < end; at++)
            slot_count += !*at;
        add_line(digester, (struct stretch){text.start, end}, slot_count);
        text.start = end + 1;
    }
    add_line(digester, text, digester->slots.count - digester->next_slot);
}

static void add_text(struct digester *digester, const char *text, uint32_t offset)
{
    start_text(digester, text);
    finish_text(digester, offset);
}

static void add_head(struct digester *digester, const ptxfe_node *statement, const char *indent)
{
    struct printer printer = start_text(digester, indent);
    ptx_print_head(&printer, statement, false);
    finish_text(digester, statement->start);
}

static void *kept_copy_of(struct digester *digester, const void *items, size_t size)
{
    return size ? memcpy(arena_alloc(digester->arena, size), items, size) : NULL;
}

static void finish_item(struct digester *digester, enum item_kind kind, const char *name)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < digester->lines.count; i++)
        hash = hash_step(hash, digester->lines.items[i].shape);
    for (size_t i = 0; i < digester->slots.count; i++)
        hash = hash_step(hash, digester->slots.items[i]);
    struct item item = {
        kind,
        arena_copy_text(digester->arena, name, strlen(name)),
        digester->module,
        digester->target,
        hash,
        kept_copy_of(digester, digester->lines.items, digester->lines.count * sizeof(struct line)),
        kept_copy_of(digester, digester->slots.items, digester->slots.count * sizeof(uint32_t)),
        kept_copy_of(digester, digester->locals.items,
                     digester->locals.count * sizeof(struct local)),
        (uint32_t)digester->lines.count,
        .local_count = (uint32_t)digester->locals.count};
    VECTOR_PUSH(digester->arena, digester->items, item);
    digester->lines.count = digester->slots.count = digester->locals.count = 0;
    digester->next_slot = 0;
    digester->has_label_range = false;
    pointer_map_release(&digester->local_numbers);
    pointer_map_release(&digester->used_labels);
}

/* ---- Functions ---- */

static void note_label(struct digester *digester, const ptxfe_node *node)
{
    digester->has_label_range |= node->kind == PTXFE_NODE_RANGE;
    if (names_a(node, ENTITY_LABEL))
        *pointer_map_at(digester->scratch, &digester->used_labels, ast_symbol(node)) = 1;
    else if (ast_has_branch(node))
        AST_FOR_CHILDREN (child, node)
            note_label(digester, child);
}

/* A label that no code names is there for the debug data. */
static void find_used_labels(struct digester *digester, const ptxfe_node *block)
{
    AST_FOR_STATEMENTS (statement, block) {
        if (statement->kind == PTXFE_NODE_BLOCK)
            find_used_labels(digester, statement);
        else if (ast_is_one_of(statement, KIND_BIT(INSTRUCTION) | KIND_BIT(BRANCH_TARGETS)))
            note_label(digester, statement);
        else if (statement->kind == PTXFE_NODE_DECLARATION)
            AST_FOR_FIELD (declarator, statement, PTXFE_FIELD_DECLARATORS)
                if (ast_field(declarator, PTXFE_FIELD_INITIALIZER))
                    note_label(digester, declarator);
    }
}

static bool is_compared(const struct digester *digester, const ptxfe_node *statement)
{
    if (statement->kind == PTXFE_NODE_LABEL)
        return digester->has_label_range ||
               pointer_map_find(&digester->used_labels, ast_symbol_in(statement));
    if (statement->kind == PTXFE_NODE_DECLARATION)
        return entity_of_qualifiers(statement).space != WORD_REG;
    return !ast_is_one_of(statement, AST_DEBUG_KINDS | AST_COMMENT_KINDS);
}

static void add_block(struct digester *digester, const ptxfe_node *block, bool is_body)
{
    add_text(digester, is_body ? "{" : "    {", block->start);
    AST_FOR_STATEMENTS (statement, block) {
        if (statement->kind == PTXFE_NODE_BLOCK)
            add_block(digester, statement, false);
        else if (is_compared(digester, statement))
            add_head(digester, statement, statement->kind == PTXFE_NODE_LABEL ? "" : "    ");
    }
    add_text(digester, is_body ? "}" : "    }", ast_span(block).end);
}

static void add_function(struct digester *digester, const ptxfe_node *function)
{
    const ptxfe_node *name = ast_name_in(function);
    const ptxfe_node *body = ast_body(function);
    if (!body && entity_of(name) && entity_declaration(entity_of(name)) != function)
        return;
    add_head(digester, function, "");
    if (body) {
        find_used_labels(digester, body);
        add_block(digester, body, true);
    }
    finish_item(digester, ITEM_FUNCTION, ast_text(name));
}

/* ---- Module scope ---- */

static void add_variables(struct digester *digester, const ptxfe_node *declaration)
{
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS) {
        struct printer printer = start_text(digester, "");
        printer.has_started = true;
        ptx_parts(&printer, ast_field_list(declaration, PTXFE_FIELD_QUALIFIERS), " ");
        ptx_space(&printer);
        ptx_part(&printer, declarator);
        ptx_put(&printer, ";");
        finish_text(digester, declarator->start);
        finish_item(digester, ITEM_VARIABLE, ast_text(ast_name_in(declarator)));
    }
}

static void add_target(struct digester *digester, const ptxfe_node *directive)
{
    struct output *out = start_text(digester, "").out;
    const char *before = ".target ";
    AST_FOR_FIELD (name, directive, PTXFE_FIELD_NAMES) {
        if (strcmp(ast_text(name), "debug") == 0)
            continue;
        output_text(out, before);
        output_text(out, ast_text(name));
        before = ", ";
    }
    if (*before == ',')
        finish_text(digester, directive->start);
}

/* The header takes in all that has no name, such as a pragma or the code of a fragment. */
static void add_header(struct digester *digester, const ptxfe_node *root)
{
    const uint64_t named = KIND_BIT(FUNCTION) | KIND_BIT(DECLARATION) | KIND_BIT(ALIAS);
    digester->has_label_range = true;
    AST_FOR_STATEMENTS (statement, root) {
        if (statement->kind == PTXFE_NODE_TARGET)
            add_target(digester, statement);
        else if (statement->kind == PTXFE_NODE_BLOCK)
            add_block(digester, statement, true);
        else if (!ast_is_one_of(statement, named | AST_DEBUG_KINDS | AST_COMMENT_KINDS))
            add_head(digester, statement, "");
    }
    finish_item(digester, ITEM_HEADER, "");
}

void digest_module(struct arena *arena, struct arena *scratch, const ptxfe_module *module,
                   item_list *items)
{
    const char *name = module->source.name;
    struct digester digester = {arena,
                                scratch,
                                items,
                                arena_copy_text(arena, name, strlen(name)),
                                isa_string(ast_read_header(module).target->name),
                                source_cursor_at_start(&module->source),
                                .style = {stretch_of("\n"), stretch_of(""), stretch_of("    ")}};
    add_header(&digester, &module->root);
    digester.cursor = source_cursor_at_start(&module->source);
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (statement->kind == PTXFE_NODE_FUNCTION) {
            add_function(&digester, statement);
        } else if (statement->kind == PTXFE_NODE_DECLARATION) {
            add_variables(&digester, statement);
        } else if (statement->kind == PTXFE_NODE_ALIAS) {
            add_head(&digester, statement, "");
            finish_item(&digester, ITEM_ALIAS, ast_text(ast_name_in(statement)));
        }
    }
}
