/* Tarjan's strongly connected components over the direct calls. It keeps its own stack, since a
 * chain of calls may be very long. */
#include "transform/inline/inliner.h"

struct visit {
    size_t rank; /* from 1; 0 until it is found, and SIZE_MAX once it is listed */
    size_t lowest;
    size_t next_site, caller;
};

struct tarjan {
    struct function **functions, **order;
    struct visit *visits;
    size_t *open; /* those that are found but not yet listed */
    size_t found_count, open_count, order_count;
};

static void enter(struct tarjan *tarjan, size_t function, size_t caller)
{
    tarjan->found_count++;
    tarjan->visits[function] = (struct visit){tarjan->found_count, tarjan->found_count, 0, caller};
    tarjan->open[tarjan->open_count++] = function;
}

static void list_component(struct tarjan *tarjan, size_t first)
{
    bool is_cycle = tarjan->open[tarjan->open_count - 1] != first;
    for (size_t member = SIZE_MAX; member != first;) {
        member = tarjan->open[--tarjan->open_count];
        tarjan->visits[member].rank = tarjan->visits[member].lowest = SIZE_MAX;
        tarjan->functions[member]->is_recursive |= is_cycle;
        tarjan->order[tarjan->order_count++] = tarjan->functions[member];
    }
}

/* Follows one call or returns from the function, and gives the function to go on with. */
static size_t step(struct tarjan *tarjan, size_t current)
{
    struct visit *visit = &tarjan->visits[current];
    struct function *function = tarjan->functions[current];
    if (visit->next_site == function->site_count) {
        if (visit->lowest == visit->rank)
            list_component(tarjan, current);
        return visit->caller;
    }
    const struct function *callee = function->sites[visit->next_site].callee;
    size_t next = callee ? callee->number : current;
    if (!tarjan->visits[next].rank) { /* this site is looked at again afterwards */
        enter(tarjan, next, current);
        return next;
    }
    function->is_recursive |= callee == function;
    if (tarjan->visits[next].lowest < visit->lowest)
        visit->lowest = tarjan->visits[next].lowest;
    visit->next_site++;
    return current;
}

struct function **order_bottom_up(struct inliner *inliner)
{
    struct arena *scratch = &inliner->plan.scratch;
    size_t count = inliner->functions.count;
    struct tarjan tarjan = {.functions = inliner->functions.items,
                            .order = arena_calloc(scratch, count, sizeof(struct function *)),
                            .visits = arena_calloc(scratch, count, sizeof(struct visit)),
                            .open = arena_calloc(scratch, count, sizeof(size_t))};
    for (size_t i = 0; i < count; i++) {
        if (tarjan.visits[i].rank)
            continue;
        enter(&tarjan, i, SIZE_MAX);
        for (size_t current = i; current != SIZE_MAX;)
            current = step(&tarjan, current);
    }
    return tarjan.order;
}
