// The table of the values that every frame has: how each is measured, painted and explained.
#ifndef PLUMB_VIEWS_BUILT_IN_H
#define PLUMB_VIEWS_BUILT_IN_H

#include "raster/observer.h"
#include "views/views.h"

// Gives the number of components, or 0 if the fragment has no such value.
typedef int plumb_read_value(const plumb_sighting *sighting, plumb_vec4 *out);

enum {
    PLUMB_PALETTE_SIZE = 16
};

// A frame's first distinct names of objects, which get colours that are far apart.
typedef struct plumb_palette {
    const char *names[PLUMB_PALETTE_SIZE];
    size_t count;
} plumb_palette;

plumb_palette plumb_palette_of(const plumb_frame *frame);

typedef struct plumb_painted {
    const char *name;
    const plumb_palette *palette;
} plumb_painted;

// An object's value as a colour from 0 to 1, with no curve left to apply.
typedef plumb_vec3 plumb_paint_value(plumb_painted object, plumb_vec3 value);

typedef struct plumb_stop {
    const char *label; // NULL ends a list
    plumb_vec3 value;
} plumb_stop;

typedef struct plumb_built_in {
    plumb_value_info info;
    // Either a fragment has the value, or a pixel has, and `measure` fills it into a field whose
    // `parts` are set.
    plumb_read_value *read;
    plumb_status (*measure)(const plumb_subject *subject, const plumb_debug_view *view,
                            plumb_field *field, plumb_error *err);
    plumb_paint_value *paint;
    const plumb_stop *stops; // NULL to list the objects
    uint32_t reads;          // the inputs that `read` needs
    bool watches_mip;
    bool is_color; // it gets the sRGB curve, in place of `paint`
    bool continuous;
} plumb_built_in;

// Gives NULL past the last.
const plumb_built_in *plumb_built_in_at(size_t index);

// What is to be said of a shader's own value, by its number of components.
const plumb_built_in *plumb_own_value_style(int components);

#define PLUMB_LIGHT_PREFIX "light:"

// readers.c
plumb_read_value plumb_read_watched, plumb_read_albedo, plumb_read_normal, plumb_read_depth,
    plumb_read_uv, plumb_read_uv2, plumb_read_part, plumb_read_triangle, plumb_read_light_count,
    plumb_read_decal_count, plumb_read_decal_cover;

// pictures.c
plumb_status plumb_measure_color(const plumb_subject *subject, const plumb_debug_view *view,
                                 plumb_field *field, plumb_error *err);
plumb_status plumb_measure_brightness(const plumb_subject *subject, const plumb_debug_view *view,
                                      plumb_field *field, plumb_error *err);
plumb_status plumb_measure_light(const plumb_subject *subject, const plumb_debug_view *view,
                                 plumb_field *field, plumb_error *err);
plumb_status plumb_measure_leak(const plumb_subject *subject, const plumb_debug_view *view,
                                plumb_field *field, plumb_error *err);
plumb_status plumb_measure_overdraw(const plumb_subject *subject, const plumb_debug_view *view,
                                    plumb_field *field, plumb_error *err);

// render.c: a pixel of a field in 8 bits.
void plumb_paint_pixel(const plumb_built_in *style, plumb_painted object, plumb_vec3 value,
                       uint8_t out[3]);

#endif
