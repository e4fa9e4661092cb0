#include "sema/directives/labels.h"

#include "bind/bind.h"
#include "sema/gates.h"
#include "sema/names.h"
#include "sema/report.h"

static void check_label_range(struct checker *checker, const ptxfe_node *range)
{
    const ptxfe_symbol *prefix = ast_symbol_in(range);
    const struct label_list *list = prefix->entity->range;
    uint32_t count;
    if (!sema_evaluate_count(checker, ast_field(range, PTXFE_FIELD_COUNT), &count))
        return;
    checker->body.ranged_labels += list->labels.count;
    if (count == 0)
        sema_error(checker, CODE_LABEL_RANGE, range, "'%.80s<0>' names no label",
                   prefix->name->text);
    else if (list->labels.count < count && checker->body.ranged_labels >= BIND_MAX_RANGED_LABELS)
        sema_error(checker, CODE_TOO_MANY_LABELS, range,
                   "the ranges in .branchtargets exceed the limit of %d labels",
                   BIND_MAX_RANGED_LABELS);
    else if (list->labels.count < count)
        sema_error(checker, CODE_LABEL_RANGE, range,
                   "this range includes '%.80s%zu', but no label has that name", prefix->name->text,
                   list->labels.count);

    for (size_t i = 0; i < list->labels.count; i++) {
        const ptxfe_symbol *target = list->labels.items[i];
        if (target->entity->kind == ENTITY_LABEL || sema_is_faulty(checker, target->entity))
            continue;
        sema_error(checker, CODE_NOT_A_LABEL, range, "a branch needs a label, but '%.80s' is %s",
                   target->name->text, sema_describe_symbol(checker, target));
        sema_note_declaration(checker, target);
        return;
    }
}

void sema_check_branch_targets(struct checker *checker, const ptxfe_node *statement)
{
    sema_require(checker, statement, FEATURE_BRANCHTARGETS);
    sema_check_unique(checker, ast_child(statement, 0));
    AST_FOR_FIELD (target, statement, PTXFE_FIELD_TARGETS) {
        if (target->kind == PTXFE_NODE_RANGE)
            check_label_range(checker, target);
        else
            sema_check_label_use(checker, target);
    }
}
