// Passes that draw a canvas_item material over a whole target.
#ifndef PLUMB_RASTER_CANVAS_H
#define PLUMB_RASTER_CANVAS_H

#include "raster/renderer.h"

// Draws the frame's overlays over the finished 8-bit picture.
plumb_status plumb_canvas_draw_overlays(plumb_renderer *renderer, const plumb_frame *frame,
                                        plumb_image *target, plumb_error *err);

// Fills an 8-bit image with the material's COLOR, unblended and with its alpha. TEXTURE is
// white, and the time is the frame's.
plumb_status plumb_canvas_paint(plumb_renderer *renderer, const plumb_frame *frame,
                                const plumb_material *material, plumb_image *target,
                                plumb_error *err);

#endif
