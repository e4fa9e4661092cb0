/* Finds the functions that reach themselves by direct calls. */
#include "support/components.h"
#include "transform/inline/inliner.h"

struct ordering {
    struct inliner *inliner;
    struct function **order;
    size_t count;
};

static struct node_numbers callees_of(void *context, uint32_t number)
{
    struct inliner *inliner = ((struct ordering *)context)->inliner;
    struct function *function = inliner->functions.items[number];
    uint32_t *callees = arena_calloc(&inliner->plan.scratch, function->site_count, sizeof *callees);
    size_t count = 0;
    for (size_t i = 0; i < function->site_count; i++) {
        const struct function *callee = function->sites[i].callee;
        function->is_recursive |= callee == function;
        if (callee)
            callees[count++] = (uint32_t)callee->number;
    }
    return (struct node_numbers){callees, count};
}

static void list_component(void *context, struct node_numbers members)
{
    struct ordering *ordering = context;
    for (size_t i = 0; i < members.count; i++) {
        struct function *function = ordering->inliner->functions.items[members.items[i]];
        function->is_recursive |= members.count > 1;
        ordering->order[ordering->count++] = function;
    }
}

struct function **order_bottom_up(struct inliner *inliner)
{
    struct arena *scratch = &inliner->plan.scratch;
    size_t count = inliner->functions.count;
    struct ordering ordering = {inliner, arena_calloc(scratch, count, sizeof(struct function *)),
                                0};
    find_components(scratch, &(struct graph){count, &ordering, callees_of, list_component});
    return ordering.order;
}
