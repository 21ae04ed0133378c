#include "raster/shadow_layout.h"

#include "plumbline/latitude.h"
#include "raster/view.h"

plumb_shadow *plumb_shadow_layout_begin(plumb_shadow_layout *layout, plumb_light *light)
{
    plumb_shadow *shadow = PLUMB_NEW(layout->arena, plumb_shadow, 1);
    if (shadow) {
        shadow->opacity = light->shadow_settings->opacity;
        shadow->split_count = 1;
    }
    light->shadow = shadow;
    return shadow;
}

static plumb_mat4 lookup_of(const plumb_view *view, plumb_region place)
{
    const plumb_vec2 half = {(float)place.width / 2, (float)place.height / 2};
    const plumb_mat4 to_atlas = {{{half.x, 0, 0, 0},
                                  {0, half.y, 0, 0},
                                  {0, 0, 1, 0},
                                  {(float)place.x + half.x, (float)place.y + half.y, 0, 1}}};
    const plumb_mat4 to_light = plumb_mat4_mul(&view->view_matrix, &view->main_cam_inv_view_matrix);
    const plumb_mat4 to_clip = plumb_mat4_mul(&view->projection_matrix, &to_light);
    return plumb_mat4_mul(&to_atlas, &to_clip);
}

static void nudge_casters(plumb_view *view, plumb_vec2 texels)
{
    for (int i = 2; i < 4; i++) {
        plumb_vec4 *column = &view->projection_matrix.columns[i];
        column->x += column->w * (2 * texels.x / view->viewport_size.x);
        column->y += column->w * (2 * texels.y / view->viewport_size.y);
    }
}

// A caster's shader errs as it does in the picture. Its triangles move by the shadow nudge alone.
static bool take_latitude(const plumb_shadow_layout *layout, plumb_view *view)
{
    const plumb_latitude *whole = layout->frame->latitude;
    if (!whole || (!whole->sampling && !whole->error_side && !whole->chaos)) {
        return true;
    }
    plumb_latitude *own = PLUMB_NEW(layout->arena, plumb_latitude, 1);
    if (own) {
        *own = (plumb_latitude){.sampling = whole->sampling,
                                .error_side = whole->error_side,
                                .seed = whole->seed,
                                .chaos = whole->chaos,
                                .met = whole->met};
    }
    view->latitude = own;
    return own != NULL;
}

bool plumb_shadow_layout_add_map(plumb_shadow_layout *layout, plumb_atlas atlas, plumb_region place,
                                 const plumb_camera *camera, float stretch, plumb_mat4 *lookup)
{
    const plumb_frame seen = {.width = place.width,
                              .height = place.height,
                              .samples = 1,
                              .time = layout->frame->time,
                              .camera = *camera};
    plumb_pass pass = {.kind = PLUMB_PASS_SHADOW,
                       .opaque_only = true,
                       // Godot negates y for a cube's faces only.
                       .mirrored = atlas != PLUMB_ATLAS_CUBES,
                       .view = plumb_view_of_frame(&seen),
                       .width = place.width,
                       .height = place.height};
    plumb_view *view = &pass.view;
    plumb_vec4 *columns = view->projection_matrix.columns;
    columns[0].x = -columns[1].y * stretch;
    columns[1].y = pass.mirrored ? -columns[1].y : columns[1].y;
    view->inv_projection_matrix = plumb_mat4_inverse(&view->projection_matrix);
    view->main_cam_inv_view_matrix = layout->view.inv_view_matrix;
    view->in_shadow_pass = -1;
    view->pancaked = atlas == PLUMB_ATLAS_SUNS;
    if (lookup) {
        *lookup = lookup_of(view, place);
    }
    pass.caster_projection = plumb_mat4_mul(&view->projection_matrix, &view->view_matrix);
    nudge_casters(view, layout->frame->shadow_nudge.casters);
    if (!take_latitude(layout, view)) {
        return false;
    }

    plumb_shadow_map *map = PLUMB_APPEND(layout->arena, &layout->maps);
    if (map) {
        *map = (plumb_shadow_map){.atlas = atlas, .place = place, .pass = pass};
    }
    return map != NULL;
}
