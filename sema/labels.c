/* Labels and .branchtargets. A label is the only thing that may be used before it is declared. */
#include "sema/declarations.h"

#include <string.h>

/* The most labels that the ranges in a module's .branchtargets may stand for, all together. */
enum { MAX_EXPANDED_LABELS = 1 << 22 };

struct entity *sema_declare_label(struct checker *checker, enum entity_kind kind,
                                  ptxfe_node *statement)
{
    struct ptxfe_symbol *symbol =
        sema_new_symbol(checker, kind, statement, ast_children(statement));
    sema_declare(checker, symbol);
    return symbol->entity;
}

static void bind_use(struct checker *checker, struct forward_use use, struct ptxfe_symbol *symbol)
{
    if (symbol->entity->kind == ENTITY_BROKEN)
        return;
    ast_bind(use.name, symbol);
    if (symbol->entity->kind != ENTITY_LABEL && use.must_be_label)
        sema_refuse_name(checker, use.name, "a branch needs a label");
}

/* As in ptxas, what is visible already wins over a label later in the same block. */
static void use_name(struct checker *checker, struct forward_use use)
{
    struct ptxfe_symbol *symbol = sema_lookup(checker, ast_atom(use.name));
    if (symbol)
        bind_use(checker, use, symbol);
    else
        VECTOR_PUSH(&checker->scratch, &checker->scopes->forward_uses, use);
}

void sema_use_label(struct checker *checker, ptxfe_node *name)
{
    use_name(checker, (struct forward_use){name, true});
}

void sema_try_resolve(struct checker *checker, ptxfe_node *name)
{
    use_name(checker, (struct forward_use){name, false});
}

void sema_settle_forward_uses(struct checker *checker, size_t first)
{
    struct scopes *scopes = checker->scopes;
    size_t kept = first;
    for (size_t i = first; i < scopes->forward_uses.count; i++) {
        struct forward_use use = scopes->forward_uses.items[i];
        struct ptxfe_symbol *symbol = ast_atom(use.name)->binding;
        if (!symbol || symbol->entity->is_closed)
            symbol = sema_lookup(checker, ast_atom(use.name));
        if (symbol)
            bind_use(checker, use, symbol);
        else if (checker->depth > 1)
            scopes->forward_uses.items[kept++] = use;
        else if (use.must_be_label)
            sema_report_undeclared(checker, use.name, "label");
    }
    scopes->forward_uses.count = kept;
}

/* Makes a NAME for each label that L<9> stands for. It stops after one that is nowhere in the
 * module, so a huge count costs nothing. */
static void use_label_range(struct checker *checker, ptxfe_node *statement, ptxfe_node *range)
{
    ptxfe_node *prefix = ast_children(range);
    struct atom_table *atoms = &checker->module->atoms;
    uint32_t count;
    if (!sema_evaluate_count(checker, ast_field(range, PTXFE_FIELD_COUNT), &count))
        return;
    if (count == 0) {
        sema_error(checker, range, "'%.80s<0>' names no label", ast_text(prefix));
        return;
    }
    struct entity *entity = sema_new_symbol(checker, ENTITY_LABEL, statement, prefix)->entity;
    VECTOR(ptxfe_node) members = {0};
    while (members.count < count) {
        if (checker->expanded_labels++ >= MAX_EXPANDED_LABELS) {
            sema_error(checker, range, "the ranges in .branchtargets exceed the limit of %d labels",
                       MAX_EXPANDED_LABELS);
            return;
        }
        const char *text = sema_member_name(checker, ast_atom(prefix), (uint32_t)members.count);
        struct atom *name = atom_find(atoms, text, strlen(text));
        if (!name) {
            sema_error(checker, range, "this range includes '%.80s', but no label has that name",
                       text);
            break;
        }
        VECTOR_PUSH(&checker->module->arena, &members,
                    (ptxfe_node){.kind = PTXFE_NODE_NAME, .start = prefix->start, .atom = name});
    }
    entity->is_range = true;
    entity->members = members.items;
    entity->member_count = (uint32_t)members.count;
    for (size_t i = 0; i < members.count; i++)
        sema_use_label(checker, &members.items[i]);
}

void sema_check_branch_targets(struct checker *checker, ptxfe_node *statement)
{
    sema_require_word(checker, statement, WORD_BRANCHTARGETS, 60, 30);
    sema_declare_label(checker, ENTITY_BRANCH_TARGETS, statement);
    AST_FOR_FIELD (target, statement, PTXFE_FIELD_TARGETS) {
        if (target->kind == PTXFE_NODE_RANGE)
            use_label_range(checker, statement, target);
        else
            sema_use_label(checker, target);
    }
}
