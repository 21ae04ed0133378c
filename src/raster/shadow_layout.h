// Which shadow maps a frame has, where they lie and what they see, as Godot 4.6 decides it with
// default project settings.
#ifndef PLUMB_RASTER_SHADOW_LAYOUT_H
#define PLUMB_RASTER_SHADOW_LAYOUT_H

#include "plumbline/shadow.h"
#include "raster/pass.h"

// What the default filter, Soft Low, multiplies a light's blur by.
#define PLUMB_SHADOW_QUALITY_RADIUS 2.0f
#define PLUMB_LAMP_NEAR 0.025f

typedef struct plumb_shadow_map {
    plumb_atlas atlas;
    plumb_region place; // whole pages
    // A paraboloid is not drawn but made from a cube, about -Z if this is -1 and about +Z if 1.
    int paraboloid_side;
    const plumb_light *light;
    plumb_pass pass;
} plumb_shadow_map;

typedef struct plumb_shadow_layout {
    const plumb_frame *frame;
    plumb_view view; // the frame's
    plumb_arena *arena;
    // A copy of the frame's lights and of those it leaves out. The first kind get their `shadow`.
    plumb_light *lights;
    size_t light_count;
    PLUMB_LIST(plumb_shadow_map) maps;
} plumb_shadow_layout;

static inline bool plumb_shadow_layout_is_left_out(const plumb_shadow_layout *layout,
                                                   const plumb_light *light)
{
    const plumb_light *first = layout->lights + layout->frame->lights_before;
    return light < first || light >= first + layout->frame->light_count;
}

// These return false or NULL when memory runs out.
bool plumb_shadow_layout_add_suns(plumb_shadow_layout *layout);
bool plumb_shadow_layout_add_lamps(plumb_shadow_layout *layout);

// Gives the light a shadow with its opacity set.
plumb_shadow *plumb_shadow_layout_begin(plumb_shadow_layout *layout, plumb_light *light);

// Adds a map that `camera` draws, stretched across by `stretch`. Sets *lookup, if given, as
// plumb_shadow_split.matrix.
bool plumb_shadow_layout_add_map(plumb_shadow_layout *layout, plumb_atlas atlas, plumb_region place,
                                 const plumb_camera *camera, float stretch, plumb_mat4 *lookup);

// The faces of an omni light's cube are +X, -X, -Y, +Y, +Z and -Z. Three lie in the place that each
// paraboloid has in the lamps' atlas, at this many half sizes from its corner.
#define PLUMB_FACE_ACROSS(third) ((third)&1)
#define PLUMB_FACE_DOWN(third) ((third) >> 1)

#endif
