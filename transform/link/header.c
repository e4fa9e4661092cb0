/* The result has the latest version, the latest target, and all the options of the inputs. */
#include "ast/header.h"
#include "ast/constant.h"
#include "ast/copy.h"
#include "transform/link/linker.h"

enum target_part { ARCHITECTURE, TEXTURE_MODE, OTHER_OPTION, TARGET_PARTS };

/* Nodes of any input, or NULL. */
struct header {
    const ptxfe_node *version, *address_size, *target[TARGET_PARTS];
};

static unsigned version_of(const ptxfe_node *statement)
{
    return ast_read_version(ast_text(ast_child(statement, 0)));
}

/* Whether code for `lower` can be compiled for `higher`. An "a" target has the features of one
 * chip, and an "f" target those of a family. */
static bool includes(const struct isa_target *higher, const struct isa_target *lower)
{
    if (!higher || !lower || higher->number < lower->number)
        return false;
    if (lower->suffix == 'f')
        return higher->suffix && higher->number / 10 == lower->number / 10;
    return !lower->suffix || higher == lower;
}

static void merge_target_part(struct linker *linker, struct header *header, const ptxfe_node *name)
{
    const char *text = ast_text(name);
    enum target_part part = strncmp(text, "texmode_", strlen("texmode_")) == 0 ? TEXTURE_MODE
                            : ast_is_architecture(text)                        ? ARCHITECTURE
                                                                               : OTHER_OPTION;
    const ptxfe_node *known = header->target[part];
    if (strcmp(text, "debug") == 0 || (known && strcmp(ast_text(known), text) == 0))
        return;
    const struct isa_target *ours = known ? isa_find_target(ast_text(known)) : NULL;
    if (!known || includes(isa_find_target(text), ours))
        header->target[part] = name;
    else if (!includes(ours, isa_find_target(text)))
        report_conflict(linker, name, known, "no one target has both '%.80s' and '%.80s'", text,
                        ast_text(known));
}

static void merge_statement(struct linker *linker, struct header *header,
                            const ptxfe_node *statement)
{
    if (statement->kind == PTXFE_NODE_TARGET) {
        AST_FOR_FIELD (name, statement, PTXFE_FIELD_NAMES)
            merge_target_part(linker, header, name);
    } else if (statement->kind == PTXFE_NODE_VERSION) {
        if (!header->version || version_of(header->version) < version_of(statement))
            header->version = statement;
    } else if (!header->address_size) {
        header->address_size = statement;
    } else if (ast_value_of(ast_child(statement, 0)) !=
               ast_value_of(ast_child(header->address_size, 0))) {
        report_conflict(linker, statement, header->address_size,
                        "the inputs have different sizes of address");
    }
}

static void write_header(struct linker *linker, const struct header *header,
                         struct statement *place)
{
    ptxfe_module *module = linker->plan.module;
    ptxfe_node names[TARGET_PARTS];
    size_t count = 0;
    for (size_t i = 0; i < TARGET_PARTS; i++)
        if (header->target[i])
            names[count++] = ast_copy_part(module, header->target[i], COPY_OFFSETS);
    if (header->version)
        ast_link_before(place, ast_copy_statement(module, header->version, COPY_OFFSETS));
    if (count)
        ast_link_before(place, make_statement(module, PTXFE_NODE_TARGET, WORD_NONE, names, count));
    if (header->address_size)
        ast_link_before(place, ast_copy_statement(module, header->address_size, COPY_OFFSETS));
}

void merge_headers(struct linker *linker)
{
    struct plan *plan = &linker->plan;
    struct header header = {0};
    for (size_t i = 0; i < linker->input_count; i++)
        AST_FOR_STATEMENTS (statement, &linker->inputs[i].module->root)
            if (ast_is_one_of(statement, AST_HEADER_KINDS))
                merge_statement(linker, &header, statement);

    struct statement *first = plan->module->statements.head.next;
    while (ast_is_one_of(&first->node, AST_COMMENT_KINDS))
        first = first->next;
    write_header(linker, &header, plan_insertion(plan, first));
    AST_FOR_STATEMENTS (statement, &plan->module->root)
        if (ast_is_one_of(statement, AST_HEADER_KINDS))
            removal_add_line(&plan->removal, statement);
}
