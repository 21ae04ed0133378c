// Resources, in one file or several, and their properties.
#ifndef PLUMB_ASSETS_TRES_RESOURCE_H
#define PLUMB_ASSETS_TRES_RESOURCE_H

#include "assets/tres/syntax.h"
#include "assets/tres/tres.h"
#include "plumbline/maths.h"

struct plumb_tres {
    plumb_arena arena;
    json_t *files;  // path to {"sections", "SubResource": {id: section}, "ExtResource": {...}}
    json_t *params; // a list that owns each pass's
    PLUMB_LIST(plumb_image *) baked;
    size_t baked_texels;
    const plumb_material_spec *material;
};

// With no `section`, it is a file of another kind, such as an image. With no `path`, it is null.
typedef struct plumb_resource {
    plumb_tres *owner;
    const char *path;
    const char *type;
    const json_t *section;
} plumb_resource;

// The main resource of a .tres file.
plumb_status plumb_resource_open(plumb_tres *owner, const char *path, plumb_resource *out,
                                 plumb_error *err);

// Whether the value is an ExtResource or a SubResource.
bool plumb_is_reference(const json_t *value);

// What `value`, which stands in the property `key` and may be absent or null, refers to.
plumb_status plumb_resource_follow(const plumb_resource *from, const char *key, const json_t *value,
                                   plumb_resource *out, plumb_error *err);

// The same for a property's whole value, which must be null or a text resource of `type`.
plumb_status plumb_resource_child(const plumb_resource *from, const char *key, const char *type,
                                  plumb_resource *out, plumb_error *err);

// Puts the file, line and name of the property before the message, unless `status` is PLUMB_OK.
plumb_status plumb_resource_blame(const plumb_resource *resource, const char *key,
                                  plumb_status status, plumb_error *err);

#define PLUMB_RESOURCE_FAIL(resource, key, err, status, ...)                                       \
    ((void)plumb_resource_blame(resource, key, PLUMB_FAIL(err, status, __VA_ARGS__), err), (status))

// Each leaves *inout alone if the property is absent. A boolean reads as 0 or 1.
plumb_status plumb_resource_int(const plumb_resource *resource, const char *key, int low, int high,
                                int *inout, plumb_error *err);
plumb_status plumb_resource_vec2(const plumb_resource *resource, const char *key, plumb_vec2 *inout,
                                 plumb_error *err);

// Whether it is a list, and all its items are numbers that a float can hold.
bool plumb_all_floats(const json_t *list);
float plumb_float_at(const json_t *list, size_t index);

// An image that the resource's owner will free. Its pixels start undefined.
plumb_status plumb_resource_new_image(const plumb_resource *resource, int width, int height,
                                      plumb_pixel_format format, plumb_image **out,
                                      plumb_error *err);

// GradientTexture1D and 2D; CurveTexture and CurveXYZTexture. *out is NULL for a gradient texture
// with no gradient, which Godot takes as no texture.
plumb_status plumb_bake_gradient(const plumb_resource *texture, plumb_image **out,
                                 plumb_error *err);
plumb_status plumb_bake_curves(const plumb_resource *texture, plumb_image **out, plumb_error *err);

// The parameter of `standard` that a StandardMaterial3D's property sets, or NULL. *value is the
// property's, and may be replaced by a constant. What `standard` lacks is refused.
plumb_status plumb_standard_param_of(const plumb_resource *material, const char *key,
                                     const char **param, json_t **value, plumb_error *err);

// A number, vector, matrix, colour or list of them, as plumb_material_spec.params has it. On
// PLUMB_OK the caller owns *out.
plumb_status plumb_param_from_variant(json_t *value, json_t **out, plumb_error *err);

// The same for an image file, with the settings of the .import file beside it.
plumb_status plumb_param_from_image(plumb_arena *arena, const char *path, json_t **out,
                                    plumb_error *err);

#endif
