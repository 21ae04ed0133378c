// Offices, hotels, apartments, hospitals and whole cities, as steps of the world's generator.
#ifndef PLUMB_REF_CITY_CITY_H
#define PLUMB_REF_CITY_CITY_H

#include "city/plan.h"
#include "world/world.h"

enum {
    PLUMB_MOST_IN_CITIES = 100000,
};

// An item of `buildings` that is a city, or one large building.
typedef struct plumb_district {
    plumb_building site; // what the item says; it has no pieces
    bool is_city, furnished;
    const plumb_plan *plans;
    size_t count;
    size_t building; // the world's, if it is no city
} plumb_district;

// The first phase. A single building joins the world, with its size and no pieces.
void plumb_plan_district(plumb_world *world, const plumb_node *entry, const plumb_building *site);

// One of a district's buildings, named and in its place, with no pieces.
plumb_building plumb_district_site(const plumb_district *district, size_t index);

// The second phase, once the world has its viewpoint. Near buildings join the world, and the others
// and the streets are staged.
void plumb_build_districts(plumb_making *making, const plumb_node *scene, plumb_world *world);

// Streets, and the buildings that are not `near`, which has a flag for each.
void plumb_stage_skyline(plumb_making *making, const plumb_node *scene,
                         const plumb_district *district, const bool *near, plumb_vec3 camera);

// These add to what `inspect` says of a world, and of one of its buildings. Each takes its JSON and
// gives it back, or NULL when memory runs out.
json_t *plumb_describe_cities(const plumb_world *world, json_t *description);
json_t *plumb_describe_plan(const plumb_building *building, json_t *description);

// ---- The scene's `visit` and `overhead`. Each list of keys ends at NULL.

extern const char *const plumb_visit_keys[], *const plumb_overhead_keys[];

// Puts the camera where `visit` says, or in the street of a city if nothing says where it is.
void plumb_visit(plumb_making *making, const plumb_node *scene, plumb_world *world);

// The storey that a node's `building` and `storey` name, built alone; or that of the
// scene's `visit` if the node is `true`. False after a failure.
bool plumb_find_storey(const plumb_node *scene, const plumb_node *node, const plumb_world *world,
                       plumb_building *building, int *storey);

bool plumb_is_overhead(const plumb_node *scene);

// Stages a map in place of the buildings, with its own camera and environment.
void plumb_stage_overhead(plumb_making *making, const plumb_node *scene, const plumb_world *world);

#endif
