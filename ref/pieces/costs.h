// What pieces cost, and how far a builder gets with the materials that have come.
#ifndef PLUMB_REF_PIECES_COSTS_H
#define PLUMB_REF_PIECES_COSTS_H

#include "world/building.h"

typedef enum plumb_resource {
    PLUMB_TIMBER,
    PLUMB_BRICK,
    PLUMB_PLASTER,
    PLUMB_ROOFING,
    PLUMB_GLASS,
    PLUMB_IRON,
    PLUMB_CLOTH,
    PLUMB_RESOURCE_COUNT,
} plumb_resource;

extern const char *const plumb_resource_names[]; // ends at NULL

typedef struct plumb_cost {
    int64_t units[PLUMB_RESOURCE_COUNT];
} plumb_cost;

plumb_cost plumb_piece_cost(const plumb_piece *piece);

// The indices of all pieces, each after one that holds it up. It is in the building's arena, and
// NULL when memory runs out.
size_t *plumb_building_order(const plumb_building *building);

typedef struct plumb_progress {
    size_t built; // of the pieces
    plumb_cost used;
    const char *waiting_for; // a resource, or NULL
} plumb_progress;

// Applies an entry's `delivered`, if it has one: hides what is not built, and drops its sconces.
void plumb_build_from_deliveries(const plumb_node *delivered, plumb_building *building);

// Adds `cost`, `cost_by_kind` and `progress` to a description, which it takes and gives back.
json_t *plumb_describe_costs(const plumb_building *building, json_t *description);

#endif
