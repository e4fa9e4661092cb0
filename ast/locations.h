/* What .loc and .file say: where in a program's source its PTX came from. */
#ifndef AST_LOCATIONS_H
#define AST_LOCATIONS_H

#include "ast/change.h"

struct location {
    uint32_t file, line, column;
};

/* Of a LOC, or of the PLACE after its `inlined_at`. */
struct location ast_location_of(const ptxfe_node *node);

/* A number for each of some locations. It starts zeroed, and works as a pointer_map does. */
struct location_map {
    struct location_slot *slots;
    size_t count, capacity;
};

uint32_t *location_map_at(struct arena *arena, struct location_map *map, struct location location);
uint32_t location_map_find(const struct location_map *map, struct location location);
void location_map_release(struct location_map *map);

/* A .loc without its `function_name` and `inlined_at`. */
struct rearrangement ast_without_inlining(ptxfe_node *loc);

/* The rest allocate an index, when they are first called after an edit that outdates it. */

/* The first .file with this index, or NULL. */
const ptxfe_node *ast_find_file(ptxfe_module *module, uint32_t index);

/* The first .file that has the name of this one, which may be another module's; or NULL. */
const ptxfe_node *ast_find_same_file(ptxfe_module *module, const ptxfe_node *file);

/* The .loc that is in force at a statement: the latest in its function that is not after it. */
const ptxfe_node *ast_loc_in_force(const ptxfe_node *statement);

/* The latest earlier .loc of the function that has the location at which this one is inlined. */
const ptxfe_node *ast_inlining_loc(const ptxfe_node *loc);

#endif
