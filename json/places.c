#include "json/places.h"

#include "ast/build.h"

struct walk {
    place_visitor *visit;
    void *context;
    struct nodes comments; /* those still to come */
};

static void visit_comments_before(struct walk *walk, uint32_t offset)
{
    struct nodes *comments = &walk->comments;
    while (comments->count && nodes_at(*comments, 0)->start <= offset) {
        ptxfe_node *comment = nodes_take(comments);
        walk->visit(walk->context, &comment->start, comment);
    }
}

static void visit_boundary(struct walk *walk, uint32_t *offset)
{
    if (*offset != PTXFE_NO_OFFSET)
        visit_comments_before(walk, *offset);
    walk->visit(walk->context, offset, NULL);
}

static void visit_parts(struct walk *walk, const ptxfe_node *node)
{
    AST_FOR_CHILDREN (part, node) {
        if (part->field == PTXFE_FIELD_COMMENTS)
            return;
        visit_boundary(walk, &part->start);
        if (!ast_has_branch(part))
            continue;
        visit_parts(walk, part);
        uint32_t no_end = PTXFE_NO_OFFSET;
        visit_boundary(walk, part->start == PTXFE_NO_OFFSET ? &no_end : ast_end_of(part));
    }
}

void visit_places(const ptxfe_node *statement, place_visitor *visit, void *context)
{
    if (!ast_has_branch(statement))
        return;
    struct walk walk = {visit, context, ast_comments(statement)};
    visit_parts(&walk, statement);
    visit_comments_before(&walk, PTXFE_NO_OFFSET);
}
