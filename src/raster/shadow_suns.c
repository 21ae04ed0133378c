// A directional light's maps: each covers the sphere around one slice of the camera's view.
#include "raster/shadow_layout.h"

#include <math.h>

enum {
    MAX_SUNS = 8
};

// Metres of room towards the light. Casters beyond it are flattened onto the map's near plane.
#define PANCAKE_SIZE 20.0f
#define FADE_START 0.8f

// From the camera, along its axis.
typedef struct depths {
    float near, far;
} depths;

// Godot reads the planes back from a projection matrix. Its rounding moves the far plane enough to
// move a map by part of a texel.
static depths read_back(const plumb_camera *camera, depths given)
{
    if (camera->ortho_size > 0) {
        return given;
    }
    const float span = given.far - given.near;
    const float scale = -(given.far + given.near) / span;
    const float offset = -2 * given.near * given.far / span;
    return (depths){offset / (scale - 1), scale < -1 ? offset / (scale + 1) : INFINITY};
}

static depths shadowed_depths(const plumb_camera *camera, float max_distance)
{
    depths all = read_back(camera, (depths){camera->near, camera->far});
    all.far = isinf(all.far) ? camera->far : all.far;
    if (max_distance > 0 && camera->ortho_size == 0 && max_distance < all.far) {
        all.far = max_distance;
    }
    all.far = all.far > all.near + 0.001f ? all.far : all.near + 0.001f;
    return all;
}

// One of its eight corners, in view space. The first is a far one.
static plumb_vec3 slice_corner(const plumb_view *view, depths slice, int index)
{
    const plumb_vec4 *columns = view->projection_matrix.columns;
    const float depth = index & 4 ? slice.near : slice.far;
    const float scale = view->orthographic ? 1 : depth;
    return (plumb_vec3){(index & 1 ? -scale : scale) / columns[0].x,
                        (index & 2 ? -scale : scale) / columns[1].y, -depth};
}

// Of the corners, from the middle of the slice's axis.
static float slice_radius(const plumb_view *view, depths slice)
{
    plumb_vec3 corner = slice_corner(view, slice, 0);
    corner.z = (slice.far - slice.near) / 2;
    return plumb_vec3_length(corner);
}

// Godot measures a slice in world space. Far from the origin that rounds the radius, and with it
// the step of a grid that starts at the origin, so the texels lie elsewhere. Zero without a nudge.
static float radius_rounding(const plumb_shadow_layout *layout)
{
    const plumb_vec4 eye = layout->view.inv_view_matrix.columns[3];
    const plumb_vec3 nudge = layout->frame->shadow_nudge.lookup;
    const float roundings = 64 * nudge.x + 24 * nudge.y; // up to 1.4, and unlike for each nudge
    return roundings * 0x1p-23f * plumb_vec3_length((plumb_vec3){eye.x, eye.y, eye.z});
}

// A map holds only the nodes that meet the slice's box in the light's axes, or lie before it.
static void narrow_casters(plumb_pass *pass, const plumb_view *view, depths slice)
{
    const plumb_mat4 to_light = plumb_mat4_mul(&pass->view.view_matrix, &view->inv_view_matrix);
    plumb_vec3 low = {INFINITY, INFINITY, INFINITY};
    plumb_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        const plumb_vec3 at = plumb_mat4_point(&to_light, slice_corner(view, slice, i));
        low = plumb_vec3_lesser(at, low);
        high = plumb_vec3_greater(at, high);
    }
    const plumb_vec2 size = {high.x - low.x, high.y - low.y};
    const plumb_mat4 box = {{{2 / size.x, 0, 0, 0},
                             {0, 2 / size.y, 0, 0},
                             {0, 0, 1, 0},
                             {-(low.x + high.x) / size.x, -(low.y + high.y) / size.y, -low.z, 1}}};
    pass->caster_projection = plumb_mat4_mul(&box, &pass->view.view_matrix);
}

// The middle and the length of a sphere's extent along an axis, with both ends on a grid that is
// fixed in the world, so that shadows keep still while the camera moves.
static plumb_vec2 snapped_extent(float center, float radius, float step)
{
    const float low = floorf((center - radius) / step + 0.5f) * step;
    const float high = floorf((center + radius) / step + 0.5f) * step;
    return (plumb_vec2){low + (high - low) / 2, high - low};
}

static bool add_split(plumb_shadow_layout *layout, const plumb_shadow_settings *settings,
                      depths slice, plumb_region place, plumb_shadow_split *out)
{
    const depths fitted = read_back(&layout->frame->camera, slice);
    const float size = (float)plumb_greater(place.width, place.height);
    const float radius =
        (slice_radius(&layout->view, fitted) + radius_rounding(layout)) * (size / (size - 2));
    const plumb_vec3 center = plumb_mat4_point(&layout->view.inv_view_matrix,
                                               (plumb_vec3){0, 0, -(fitted.near + fitted.far) / 2});
    const plumb_mat3 axes = plumb_mat4_basis(&settings->transform);
    const float texel = 2 * radius / size;
    const plumb_vec2 x = snapped_extent(plumb_vec3_dot(axes.columns[0], center), radius, 2 * texel);
    const plumb_vec2 y = snapped_extent(plumb_vec3_dot(axes.columns[1], center), radius, 2 * texel);
    const float z = plumb_vec3_dot(axes.columns[2], center) + radius + PANCAKE_SIZE;

    plumb_camera camera = {
        .transform = settings->transform, .ortho_size = y.y, .far = 2 * radius + PANCAKE_SIZE};
    camera.transform.columns[3] = (plumb_vec4){0, 0, 0, 1};
    const plumb_vec3 eye = plumb_mat4_point(&camera.transform, (plumb_vec3){x.x, y.x, z});
    camera.transform.columns[3] = (plumb_vec4){eye.x, eye.y, eye.z, 1};

    out->end = slice.far;
    out->radius = settings->blur * PLUMB_SHADOW_QUALITY_RADIUS;
    out->bias = settings->bias / 100 * camera.far * out->radius;
    out->normal_bias = settings->normal_bias * texel;
    if (!plumb_shadow_layout_add_map(layout, PLUMB_ATLAS_SUNS, place, &camera, y.y / x.y,
                                     &out->matrix)) {
        return false;
    }
    narrow_casters(&layout->maps.items[layout->maps.count - 1].pass, &layout->view, fitted);
    return true;
}

// The part at `index` of a grid over `whole`, counted in rows.
static plumb_region part_of(plumb_region whole, int across, int down, int index)
{
    const int width = whole.width / across;
    const int height = whole.height / down;
    return (plumb_region){whole.x + index % across * width, whole.y + index / across * height,
                          width, height};
}

static bool add_sun(plumb_shadow_layout *layout, plumb_light *light, plumb_region place)
{
    static const float split_shares[PLUMB_MAX_SPLITS - 1] = {0.1f, 0.2f, 0.5f};
    const plumb_shadow_settings *settings = light->shadow_settings;
    plumb_shadow *shadow = plumb_shadow_layout_begin(layout, light);
    if (!shadow) {
        return false;
    }
    const depths all = shadowed_depths(&layout->frame->camera, settings->max_distance);
    const int count = settings->splits;
    shadow->split_count = count;
    shadow->fade_start = FADE_START * all.far;
    depths slice = {0, all.near};
    for (int i = 0; i < count; i++) {
        const bool last = i + 1 == count || i + 1 == PLUMB_MAX_SPLITS;
        slice.near = slice.far;
        slice.far = last ? all.far : all.near + split_shares[i] * (all.far - all.near);
        plumb_shadow_split *split = &shadow->splits[i];
        if (!add_split(layout, settings, slice,
                       part_of(place, count == 4 ? 2 : 1, count == 1 ? 1 : 2, i), split)) {
            return false;
        }
        // Coarser maps get a smaller filter, so that edges look alike across splits.
        split->radius *= shadow->splits[0].end / split->end;
    }
    return true;
}

bool plumb_shadow_layout_add_suns(plumb_shadow_layout *layout)
{
    plumb_light *casting[MAX_SUNS];
    int count = 0;
    int suns = 0;
    for (size_t i = 0; i < layout->light_count && suns < MAX_SUNS; i++) {
        plumb_light *light = &layout->lights[i];
        suns += light->type == PLUMB_LIGHT_DIRECTIONAL;
        if (light->type == PLUMB_LIGHT_DIRECTIONAL && light->shadow_settings) {
            casting[count++] = light;
        }
    }
    int across = 1;
    int down = 1;
    while (across * down < count) {
        *(across == down ? &across : &down) *= 2;
    }
    const plumb_region atlas = {0, 0, PLUMB_ATLAS_SIZE, PLUMB_ATLAS_SIZE};
    for (int i = 0; i < count; i++) {
        if (!plumb_shadow_layout_is_left_out(layout, casting[i]) &&
            !add_sun(layout, casting[i], part_of(atlas, across, down, i))) {
            return false;
        }
    }
    return true;
}
