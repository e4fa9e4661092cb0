/* Makes the objects and arrays of a document into a draft tree, as ast/kinds.h describes them. */
#include "json/reader.h"

#include "ast/build.h"

/* The members of an object, sorted by what they are for. */
struct members {
    json_t *fields[MAX_FIELDS]; /* in the order of the schema */
    const json_t *word, *text;
    uint8_t flags;
};

static inline bool is_key(const char *key, const char *name)
{
    return key[0] == name[0] && strcmp(key, name) == 0;
}

/* Those that are read by name, or only inform. */
static bool is_other_key(const char *key, ptxfe_kind kind)
{
    if (is_key(key, "kind") || is_key(key, "span"))
        return true;
    if (is_key(key, "lines"))
        return AST_STATEMENT_KINDS >> kind & 1;
    if (is_key(key, "closing_line"))
        return BRACED_KINDS >> kind & 1;
    if (kind == PTXFE_NODE_INSTRUCTION)
        return is_key(key, "opcode") || is_key(key, "modifiers") || is_key(key, "form");
    if (kind == PTXFE_NODE_MODULE)
        return is_key(key, "format_version");
    if (kind == PTXFE_NODE_QUALIFIER)
        return is_key(key, "slot");
    if (AST_COMMENT_KINDS >> kind & 1)
        return is_key(key, "place");
    return AST_OPERAND_ROLE_KINDS >> kind & 1 && is_key(key, "operand");
}

static json_t **field_for(struct members *members, const char *key, ptxfe_kind kind)
{
    const struct field_schema *fields = ast_schema[kind].fields;
    for (size_t i = 0; fields[i].field; i++)
        if (is_key(key, ast_field_names[fields[i].field]))
            return fields[i].field == PTXFE_FIELD_MNEMONIC ? NULL : &members->fields[i];
    return NULL;
}

static uint8_t read_layout(struct reader *reader, const char *key, const json_t *value,
                           ptxfe_kind kind, const struct step *path)
{
    for (const struct layout_key *layout = layout_keys;
         layout < layout_keys + COUNT_OF(layout_keys); layout++) {
        if (!is_key(key, layout->key) || !(layout->kinds >> kind & 1))
            continue;
        if (!json_is_boolean(value))
            reader_refuse(reader, &(struct step){path, layout->key, NO_INDEX},
                          "expected true or false, found %s", type_of_value(value));
        return json_is_true(value) ? layout->flag : 0;
    }
    reader_refuse(reader, path, "'%s' has no key '%.80s'", ast_schema[kind].name, key);
}

static void sort_members(struct reader *reader, json_t *object, ptxfe_kind kind,
                         struct members *members, const struct step *path)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        if (is_other_key(key, kind))
            continue;
        json_t **field = field_for(members, key, kind);
        if (field)
            *field = value;
        else if (AST_LEAF_KINDS >> kind & 1 && is_key(key, "text"))
            members->text = value;
        else if (*key && is_key(key, ast_schema[kind].word_key))
            members->word = value;
        else
            members->flags |= read_layout(reader, key, value, kind, path);
    }
}

/* The printer puts a comment before the first part whose offset is not less than its own. */
static uint32_t next_position(struct reader *reader)
{
    return reader->position++;
}

static ptxfe_node read_object(struct reader *reader, json_t *object, uint64_t kinds,
                              const struct step *path);

void read_statement(struct reader *reader, json_t *value, struct statement_list *list,
                    const struct step *path)
{
    unsigned branches = reader->branches;
    uint32_t position = reader->position;
    reader->branches = reader->position = 0;
    ptxfe_node node = read_object(reader, value, AST_STATEMENT_KINDS, path);
    read_lines(reader, value, &node, path);
    ast_link_before(&list->head, ast_new_statement(reader->arena, reader->draft, node));
    reader->branches = branches;
    reader->position = position;
}

static ptxfe_node read_block(struct reader *reader, const json_t *array, const struct step *path)
{
    if (array && array == reader->body_array)
        return reader->body;
    ptxfe_node block = ast_block(reader->arena, reader->draft, 0);
    if (++reader->blocks > AST_MAX_DEPTH)
        reader_refuse_depth(reader, path);
    if (array)
        expect_array(reader, array, path);
    for (struct step step = {path, NULL, 0}; step.index < json_array_size(array); step.index++)
        read_statement(reader, json_array_get(array, step.index), block.list, &step);
    reader->blocks--;
    return block;
}

/* Makes a node of the parts from `first` on. They keep the fields that they were read from. */
static ptxfe_node wrap_parts(struct reader *reader, ptxfe_kind kind, size_t first)
{
    size_t count = reader->parts.count - first;
    const ptxfe_node *parts = count ? &reader->parts.items[first] : NULL;
    ptxfe_node node =
        ast_branch(reader->arena, kind, (ptxfe_span){0, next_position(reader)}, parts, count);
    for (size_t i = 0; i < count; i++)
        ast_set_field(ast_child(&node, i), parts[i].field);
    reader->parts.count = first;
    return node;
}

static void push_list(struct reader *reader, const json_t *array, const struct field_schema *field,
                      const struct step *path);

static ptxfe_node read_part(struct reader *reader, json_t *value, const struct field_schema *field,
                            const struct step *path)
{
    if (field->kinds == KIND_BIT(BLOCK))
        return read_block(reader, value, path);
    if (is_bare_array(field)) {
        size_t first = reader->parts.count;
        push_list(reader, value, ast_schema[PTXFE_NODE_PARAMETERS].fields, path);
        return wrap_parts(reader, PTXFE_NODE_PARAMETERS, first);
    }
    if (bare_string_kinds(field) && (json_is_string(value) || json_is_number(value)))
        return read_leaf(reader, value, bare_string_kinds(field), path);
    return read_object(reader, value, field->kinds, path);
}

static uint32_t read_place(struct reader *reader, const json_t *comment, const struct step *path)
{
    const json_t *place = json_object_get(comment, "place");
    return place ? read_count(reader, place, &(struct step){path, "place", NO_INDEX})
                 : PTXFE_NO_OFFSET;
}

static void push_part(struct reader *reader, ptxfe_node part, ptxfe_field field, uint32_t start)
{
    ast_set_field(&part, field);
    part.start = start;
    VECTOR_PUSH(reader->arena, &reader->parts, part);
}

static void push_value(struct reader *reader, json_t *value, const struct field_schema *field,
                       const struct step *path)
{
    uint32_t start = field->field == PTXFE_FIELD_COMMENTS ? read_place(reader, value, path)
                                                          : next_position(reader);
    ptxfe_node part = read_part(reader, value, field, path);
    part.flags &= (uint8_t)~NODE_BLANK_BEFORE;
    if (part.kind == PTXFE_NODE_STRING && field->field != PTXFE_FIELD_SOURCE &&
        strchr(ast_text(&part), '"'))
        reader_refuse(reader, path, "a PTX string cannot hold a '\"'");
    if (field->field == PTXFE_FIELD_GUARD && part.kind == PTXFE_NODE_UNARY &&
        (part.word != WORD_BANG || ast_child(&part, 0)->kind != PTXFE_NODE_NAME))
        reader_refuse(reader, path, "a guard is a name, or the operator '!' on a name");
    push_part(reader, part, field->field, start);
}

static void push_list(struct reader *reader, const json_t *array, const struct field_schema *field,
                      const struct step *path)
{
    expect_array(reader, array, path);
    for (struct step step = {path, NULL, 0}; step.index < json_array_size(array); step.index++)
        push_value(reader, json_array_get(array, step.index), field, &step);
}

static ptxfe_node read_branch(struct reader *reader, const json_t *object, ptxfe_kind kind,
                              const struct members *members, const struct step *path)
{
    size_t first = reader->parts.count;
    json_t *const *value = members->fields;
    if (reader->branches++ > AST_MAX_DEPTH)
        reader_refuse_depth(reader, path);
    for (const struct field_schema *field = ast_schema[kind].fields; field->field;
         field++, value++) {
        struct step step = {path, ast_field_names[field->field], NO_INDEX};
        if (needs_items(kind, field) && (!*value || json_is_array(*value)) &&
            !json_array_size(*value))
            reader_refuse(reader, &step, "expected an array of at least one item");
        if (*value && field->field == PTXFE_FIELD_COMMENTS && reader->branches > 1)
            reader_refuse(reader, &step, "only a whole statement has comments");

        if (field->field == PTXFE_FIELD_MNEMONIC)
            push_part(reader, read_mnemonic(reader, object, path), field->field,
                      next_position(reader));
        else if (*value && field->arity == ARITY_LIST)
            push_list(reader, *value, field, &step);
        else if (*value)
            push_value(reader, *value, field, &step);
        else if (field->arity == ARITY_ONE)
            reader_refuse(reader, path, "'%s' needs the key '%s'", ast_schema[kind].name, step.key);
    }
    reader->branches--;
    return wrap_parts(reader, kind, first);
}

static ptxfe_node read_object(struct reader *reader, json_t *object, uint64_t kinds,
                              const struct step *path)
{
    if (!json_is_object(object))
        reader_refuse(reader, path, "expected %s, found %s", names_of_kinds(reader->arena, kinds),
                      type_of_value(object));
    ptxfe_kind kind = read_kind(reader, object, kinds, path);
    struct members members = {0};
    sort_members(reader, object, kind, &members, path);

    ptxfe_node node;
    struct step step = {path, kind == PTXFE_NODE_BLOCK ? "body" : "text", NO_INDEX};
    if (AST_LEAF_KINDS >> kind & 1)
        node = read_leaf(reader, members.text, (uint64_t)1 << kind, &step);
    else if (kind == PTXFE_NODE_BLOCK)
        node = read_block(reader, members.fields[0], &step);
    else
        node = read_branch(reader, object, kind, &members, path);

    if (members.word || (*ast_schema[kind].word_key && kind != PTXFE_NODE_ADDRESS))
        node.word = (uint8_t)read_word(reader, members.word, kind, path);
    if (kind == PTXFE_NODE_INSTRUCTION)
        resolve_instruction(reader, &node, object, path);
    if (kind == PTXFE_NODE_LINE_MARKER)
        *ast_lines_of(&node) = &reader->lines;
    node.flags |= members.flags;
    return node;
}

void check_module(struct reader *reader, json_t *object)
{
    struct members members = {0};
    ptxfe_kind kind = read_kind(reader, object, KIND_BIT(MODULE), NULL);
    sort_members(reader, object, kind, &members, NULL);
    if (members.fields[0])
        expect_array(reader, members.fields[0],
                     &(struct step){NULL, ast_field_names[PTXFE_FIELD_DIRECTIVES], NO_INDEX});
}
