// What is behind a shot's pixels: who drew them, and what their shaders computed.
//
// Every call draws the loaded shot again, and reads no file. Strings belong to the shot. Whatever
// comes back in *out is one block, which the caller frees with free(); it is NULL after a failure.
// Results for a region are the region's size, and have the bits that its pixels have in the whole.
#ifndef PLUMBLINE_INSPECT_H
#define PLUMBLINE_INSPECT_H

#include "plumbline/image.h"
#include "plumbline/scene.h"

plumb_region plumb_shot_bounds(const plumb_shot *shot);

// The shot as it was resolved, as the JSON text of `plumbline inspect --json`.
plumb_status plumb_shot_describe(const plumb_shot *shot, char **out, plumb_error *err);

// Whether it shows a debug view in place of its picture.
bool plumb_shot_has_view(const plumb_shot *shot);

// PLUMB_RGBA8 is the picture as plumb_shot_render gives it. PLUMB_RGBA_FLOAT is linear light,
// before exposure, tonemapping and `passes`; for a shot with a view it is the value itself, with
// alpha 0 where there is none. PLUMB_RGBA16 is the float picture from 0 to 1. The caller frees *out
// with plumb_image_destroy.
plumb_status plumb_shot_render_region(plumb_context *context, const plumb_shot *shot,
                                      plumb_region region, plumb_pixel_format format,
                                      plumb_image **out, plumb_error *err);

// ---- Who drew each pixel

// One mesh with one material, or one of `passes`. An object may have several parts.
typedef struct plumb_part {
    const char *object, *material, *shader;
    bool transparent;
} plumb_part;

#define PLUMB_NO_PART (-1)

size_t plumb_shot_part_count(const plumb_shot *shot);

// PLUMB_NO_PART gives "(background)" for each name.
plumb_part plumb_shot_part(const plumb_shot *shot, int32_t index);

typedef struct plumb_pixel_id {
    int32_t part;
    uint32_t instance, triangle;
} plumb_pixel_id;

// With MSAA a pixel names the surface of its first sample that has one. `passes` are left out.
typedef struct plumb_ids {
    plumb_region region;
    plumb_pixel_id *top;    // the last surface that added to the colour, transparent or not
    plumb_pixel_id *opaque; // the same with no transparent surface counted
} plumb_ids;

plumb_status plumb_shot_ids(plumb_context *context, const plumb_shot *shot, plumb_region region,
                            plumb_ids **out, plumb_error *err);

// ---- Values, each of which is also a debug view

typedef struct plumb_value_info {
    const char *name;
    const char *key; // what to ask for: the name, or "value:NAME" if a built-in has that name
    const char *doc;
    int components;     // 1 to 4
    int number;         // as a numbered view, or 0
    const char *shader; // NULL for a built-in
    const char *file;   // with `line`, its last assignment in a .gdshader; else NULL
    int line;
} plumb_value_info;

typedef struct plumb_value_list {
    size_t count;
    plumb_value_info values[];
} plumb_value_list;

// The values of one part's shader, in the order in which it finishes them, so that each follows
// those it is made from. PLUMB_NO_PART gives those of all parts, each name once.
plumb_status plumb_shot_values(const plumb_shot *shot, int32_t part, plumb_value_list **out,
                               plumb_error *err);

// The values that every shot has. Gives NULL past the last. "light:0" stands for every light.
const plumb_value_info *plumb_built_in_value(size_t index);

// A value at each pixel. It is that of the topmost surface that has it, unless an opaque surface
// hides that one.
typedef struct plumb_field {
    plumb_region region;
    plumb_vec4 *values;  // 0 in the components that a pixel lacks
    int32_t *parts;      // whose value it is; where there is none, the opaque part
    uint8_t *components; // 0 where a pixel has no such value
} plumb_field;

typedef struct plumb_field_options {
    plumb_region region;
    // Ignore MSAA, as views and statistics do. Otherwise surfaces are chosen as in plumb_ids, and
    // at an edge a value may be extrapolated, just as the colour was.
    bool at_centers;
} plumb_field_options;

// `key` is anything that a view can be. If no shader of the shot has it, the status is
// PLUMB_ERROR_NOT_FOUND. `options` may be NULL.
plumb_status plumb_shot_field(plumb_context *context, const plumb_shot *shot, const char *key,
                              const plumb_field_options *options, plumb_field **out,
                              plumb_error *err);

// What the colours of a view mean.
typedef struct plumb_legend {
    const char *name, *doc; // of the value
    bool continuous;        // the entries are stops on a scale, not a list of cases
    size_t count;
    struct plumb_legend_entry {
        char label[64];
        uint8_t color[3];
    } entries[];
} plumb_legend;

plumb_status plumb_shot_legend(const plumb_shot *shot, const char *key, plumb_legend **out,
                               plumb_error *err);

#endif
