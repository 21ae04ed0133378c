// Woven things that a scene can recolour.
#ifndef PLUMB_REF_RECOLOR_FABRICS_H
#define PLUMB_REF_RECOLOR_FABRICS_H

#include "world/pieces.h"

// The mesh needs normals, and UVs from 0 to 1 across its top.
extern const plumb_finish plumb_rug_finish, plumb_quilt_finish;

// Adds the pictures NAME, NAME_sections, NAME_delta and NAME_delta_fine of each.
plumb_status plumb_register_fabrics(plumb_registry *registry, plumb_error *err);

// Checks a building's `colors`, which may be absent, and gives its JSON.
const json_t *plumb_read_fabric_colors(const plumb_node *node);

#endif
