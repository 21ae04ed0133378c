// The pictures of decals, as another GPU may have halved them.
#ifndef PLUMB_IMAGE_ATLAS_CELL_H
#define PLUMB_IMAGE_ATLAS_CELL_H

#include "plumbline/texture.h"

// A copy of an `atlas_cell` in whose mip levels every mean that lies half-way goes up, or down. On
// PLUMB_OK the caller owns *out.
plumb_status plumb_texture_break_ties(const plumb_texture *cell, bool up, plumb_texture **out,
                                      plumb_error *err);

// As plumb_texture_create, but it checks nothing, and gives an `atlas_cell` no border.
plumb_status plumb_texture_create_as_is(const plumb_image *const *layers, int layer_count,
                                        const plumb_texture_options *options, plumb_texture **out,
                                        plumb_error *err);

#endif
