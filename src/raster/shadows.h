// A frame's shadow passes. Their geometry runs first, and their tiles when they are sampled.
#ifndef PLUMB_RASTER_SHADOWS_H
#define PLUMB_RASTER_SHADOWS_H

#include "plumbline/shadow.h"
#include "raster/renderer.h"

// A renderer's memory for them, which it gets with its first shadow.
typedef struct plumb_shadows plumb_shadows;

bool plumb_frame_has_shadows(const plumb_frame *frame);

// Godot's defaults for a light of this type, all but `transform`.
plumb_shadow_settings plumb_default_shadow(plumb_light_type type);

// Points the frame at lights whose `shadow` is set. They last until the next call.
plumb_status plumb_shadows_begin(plumb_renderer *renderer, plumb_frame *frame, plumb_error *err);

// How many of the last frame's maps were drawn at once, to free their geometry.
size_t plumb_shadows_drawn_whole(const plumb_shadows *shadows);

// Call after the passes that sample them. Fails if a caster's shader did meanwhile.
plumb_status plumb_shadows_end(const plumb_shadows *shadows, plumb_error *err);

// For a delegate: the maps of the suns' or the lamps' atlas, one by one. Returns false past the
// last. Otherwise sets *place, and writes the map's 16-bit depths in rows as wide as it to `out`,
// which has room for a whole atlas.
bool plumb_shadows_copy_map(const plumb_shadows *shadows, plumb_atlas atlas, size_t index,
                            plumb_region *place, uint16_t *out);

// Accepts NULL.
void plumb_shadows_destroy(plumb_shadows *shadows);

#endif
