#include "sema/checker.h"

void sema_end_body(struct checker *checker)
{
    struct body_state *body = &checker->body;
    pointer_map_release(&body->faults);
    pointer_map_release(&body->call_targets);
    pointer_map_release(&body->used);
    location_map_release(&body->locations);
    VECTOR_RELEASE(&body->callee_lists);
    *body = (struct body_state){0};
    checker->has_faults = checker->memory->faults.count > 0;
}
